import { blankRecord, type Melee } from "../fighter.ts";
import { diceSpentOn, recordDiceSpent } from "./dice-spent.ts";

/** A fighter's place in the first melee of a fight. */
export function freshMelee(group = "", duel = false): Melee {
  const records = { last: blankRecord(), now: blankRecord(), next: blankRecord() };
  return { number: 1, pass: 1, duel, group, initiative: null, ...records };
}

/** Moves a fighter's records on to the next melee. */
export function advanceMelee(melee: Melee): void {
  Object.assign(melee, { number: melee.number + 1, pass: 1, last: melee.now, now: melee.next, next: blankRecord() });
  recordDiceSpent(melee, diceSpentOn(melee.last));
}
