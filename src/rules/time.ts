import { phrase, type Message } from "./message.ts";

export const TIME_UNITS = ["melee", "minute", "hour", "day"] as const;

export type TimeUnit = (typeof TIME_UNITS)[number];

export const MELEES_IN: Record<TimeUnit, number> = { melee: 1, minute: 4, hour: 240, day: 5760 };

/** A stretch of time in the largest unit that divides it. */
export function timeOf(melees: number): Message {
  const unit = TIME_UNITS.findLast((each) => melees >= MELEES_IN[each] && melees % MELEES_IN[each] === 0) ?? "melee";
  return phrase(`Time.${unit}`, { count: melees / MELEES_IN[unit] });
}
