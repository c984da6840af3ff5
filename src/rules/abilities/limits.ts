/** An ability's uses and its hours a day, and how time brings them back. */
import { switchOf } from "../effects/active.ts";
import type { Play } from "../engine/play.ts";
import { itemsOf, type Fighter, type ItemData } from "../fighter.ts";
import { phrase, who, type Message } from "../message.ts";
import type { Upkeep } from "../round/upkeep.ts";
import { clockTime, MELEES_IN } from "../time.ts";
import { suitsForm } from "./forms.ts";

export type Ability = ItemData<"ability">;

/** Uses a melee are counted only in a tracked fight, as actions are. */
function isCounted({ melee }: Fighter, { system: { uses } }: Ability): boolean {
  return uses.max > 0 && (uses.per !== "melee" || melee !== undefined);
}

export function usesLeft(fighter: Fighter, ability: Ability): number {
  const { max, spent } = ability.system.uses;
  return isCounted(fighter, ability) ? Math.max(0, max - spent) : Infinity;
}

export function spendUse(play: Play, fighter: Fighter, ability: Ability): void {
  if (!isCounted(fighter, ability)) return;
  const { uses } = ability.system;
  if (!uses.spent) uses.since = 0;
  uses.spent += 1;
  const data = { name: ability.name, left: usesLeft(fighter, ability), max: uses.max };
  play.show({ key: "Line.UsesLeft", data, privateTo: fighter.id });
}

/** The melees a day that it can be on. */
export function dailyMelees(level: number, { system: { budget } }: Ability): number {
  const melees = Math.ceil(budget.hours * MELEES_IN.hour * (budget.perLevel ? level : 1));
  return melees > 0 && melees < MELEES_IN.day ? melees : Infinity;
}

export function meleesLeftToday(fighter: Fighter, ability: Ability): number {
  return Math.max(0, dailyMelees(fighter.system.level, ability) - ability.system.budget.spent);
}

/** How long it can stay on from now. If the day's time lasts until the next day's comes, it goes on into that. */
export function longestRun(fighter: Fighter, ability: Ability): number {
  const [left, { spent, since }] = [meleesLeftToday(fighter, ability), ability.system.budget];
  const untilRenewed = Math.max(1, MELEES_IN.day - since);
  return spent && left >= untilRenewed ? untilRenewed + dailyMelees(fighter.system.level, ability) : left;
}

/** Why a fighter does not have an ability at all just now. */
export function whyLacking(fighter: Fighter, ability: Ability): Message | undefined {
  const [{ level }, data] = [ability.system, { who: who(fighter), name: ability.name }];
  if (fighter.system.level < level) return phrase("Refusal.NotAtLevel", { ...data, level });
  return suitsForm(fighter, ability) ? undefined : phrase("Refusal.WrongForm", data);
}

/** Why an ability has nothing left to give for now. */
export function whySpent(fighter: Fighter, ability: Ability): Message | undefined {
  const [{ name }, { uses, budget }] = [ability, ability.system];
  const backIn = (period: number, since: number) => ({ name, time: clockTime(Math.max(1, period - since)) });
  if (!usesLeft(fighter, ability)) return phrase("Refusal.NoUsesLeft", backIn(MELEES_IN[uses.per], uses.since));
  if (!meleesLeftToday(fighter, ability)) return phrase("Refusal.NoTimeLeft", backIn(MELEES_IN.day, budget.since));
  return undefined;
}

function restoreUses({ system: { uses } }: Ability, passed: number): void {
  if (!uses.spent) return;
  uses.since += passed;
  if (uses.since >= MELEES_IN[uses.per]) uses.spent = uses.since = 0;
}

/** The day begins when it is first switched on. Time that passes in one step counts as it would in many. */
function runDownBudget(fighter: Fighter, ability: Ability, passed: number): void {
  const { budget } = ability.system;
  const running = dailyMelees(fighter.system.level, ability) < Infinity && switchOf(fighter, ability.id);
  const used = running ? Math.min(passed, running.melees || passed) : 0;
  if (!used && !budget.spent) return;
  const untilRenewed = Math.max(0, MELEES_IN.day - (budget.spent ? budget.since : 0));
  const [usedAfter, passedAfter] = [used - untilRenewed, passed - untilRenewed];
  if (passedAfter < 0) Object.assign(budget, { spent: budget.spent + used, since: MELEES_IN.day + passedAfter });
  else if (usedAfter > 0 && passedAfter < MELEES_IN.day)
    Object.assign(budget, { spent: usedAfter, since: passedAfter });
  else budget.spent = budget.since = 0;
}

/** This runs before the running effects' own timers, which are what switch an ability off. */
export function passTimeForAbilities({ fighter, melees }: Upkeep): void {
  for (const ability of itemsOf(fighter, "ability")) {
    restoreUses(ability, melees);
    runDownBudget(fighter, ability, melees);
  }
}
