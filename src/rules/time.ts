import { phrase, type Message } from "./message.ts";

export const TIME_UNITS = ["melee", "minute", "hour", "day"] as const;

export type TimeUnit = (typeof TIME_UNITS)[number];

export const MELEES_IN: Record<TimeUnit, number> = { melee: 1, minute: 4, hour: 240, day: 5760 };

export const MELEE_SECONDS = 15;

/** A stretch of time in the largest unit that divides it. */
export function timeOf(melees: number): Message {
  const unit = TIME_UNITS.findLast((each) => melees >= MELEES_IN[each] && melees % MELEES_IN[each] === 0) ?? "melee";
  return phrase(`Time.${unit}`, { count: melees / MELEES_IN[unit] });
}

/** A stretch of time as a clock would give it, in its two largest units: "7 hours 59 minutes". */
export function clockTime(melees: number): Message {
  const index = TIME_UNITS.findLastIndex((unit) => melees >= MELEES_IN[unit]);
  const [large = "melee", small] = [TIME_UNITS[index], TIME_UNITS[index - 1]];
  const first = phrase(`Time.${large}`, { count: Math.floor(melees / MELEES_IN[large]) });
  const count = small ? Math.floor((melees % MELEES_IN[large]) / MELEES_IN[small]) : 0;
  return count ? phrase("Time.both", { first, second: phrase(`Time.${small}`, { count }) }) : first;
}

/** How many periods end within some melees that begin at melee `since` of a clock, so that short stretches add up. */
export function periodsIn(melees: number, unit: TimeUnit, since = 0): number {
  return Math.floor((since + melees) / MELEES_IN[unit]) - Math.floor(since / MELEES_IN[unit]);
}

/** No period is longer than a day, and a calendar's own count can be negative, or too large to store. */
export function meleeOfDay(melee: number): number {
  return ((melee % MELEES_IN.day) + MELEES_IN.day) % MELEES_IN.day;
}
