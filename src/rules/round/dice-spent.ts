/**
 * The GM's action dice belong to no fighter. Each die is recorded on the one whose attack it was spent on, so that undo
 * gives it back, and whatever keeps the fight tells each fighter the rest of the sum in `diceElsewhere`.
 */
import type { Melee, MeleeRecord } from "../fighter.ts";
import { addMark, markValue, removeMark } from "../marks.ts";

export function diceSpentOn(now: Pick<MeleeRecord, "marks">): number {
  return markValue({ melee: { now } }, "actionDice") ?? 0;
}

/** The dice spent in the whole fight. */
export function diceSpentIn(melee: Melee | undefined): number {
  return melee ? diceSpentOn(melee.now) + (melee.diceElsewhere ?? 0) : 0;
}

export function recordDiceSpent(melee: Melee | undefined, count: number): void {
  if (!melee || !count) return;
  const before = diceSpentOn(melee.now);
  removeMark({ melee }, "actionDice", before);
  addMark({ melee }, "actionDice", before + count);
}

/** Does the sum for fighters that are plain data, whose records carry their dice from melee to melee. */
export function shareDiceSpent(fighters: readonly { melee?: Melee }[]): void {
  const melees = [...new Set(fighters.flatMap(({ melee }) => melee ?? []))];
  const spent = melees.reduce((sum, { now }) => sum + diceSpentOn(now), 0);
  for (const melee of melees) if (spent || melee.diceElsewhere) melee.diceElsewhere = spent - diceSpentOn(melee.now);
}
