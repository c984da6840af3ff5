/** A strike is rolled before it lands, and its maker can be put out of the fight in between. */
import { REELING } from "../character/conditions.ts";
import { isWielded, whyUnusable } from "../close-combat/wielding.ts";
import type { Play } from "../engine/play.ts";
import { hasCondition, itemById, type Fighter } from "../fighter.ts";
import { whyHelpless } from "../round/actions.ts";
import type { Attack } from "./attack-context.ts";
import type { Strike } from "./strike.ts";
import { hasTag } from "./tags.ts";

/** Being knocked down, knocked out or sent reeling. Each spoils a strike that was begun without it. */
const SETBACKS = ["prone", "dazed", REELING];

export function setbacksOf(fighter: Fighter): number {
  return SETBACKS.reduce((bits, condition, index) => bits | (Number(hasCondition(fighter, condition)) << index), 0);
}

/** Whether a fighter has had a setback since `before`, or has lost the use of a weapon. */
export function isSetBack(fighter: Fighter, before: number, itemId: string): boolean {
  const item = itemById(fighter, itemId);
  return (setbacksOf(fighter) & ~before) !== 0 || (isWielded(item) && whyUnusable(item) !== undefined);
}

/** Notes who makes each strike. A blast or a spray is on its way, as is a shot that has felled its own maker. */
export function noteStriker({ play, attacker, blows, counter }: Attack): void {
  if (counter || whyHelpless(play, attacker)) return;
  for (const blow of blows) {
    if (!blow.target || hasTag(blow, "area")) continue;
    blow.notes.striker = attacker.derived.operator?.id ?? attacker.id;
    if (blows.length > 1) blow.notes.setbacks = setbacksOf(play.fighter(attacker.id));
  }
}

/** Whether a strike is lost before it lands. One of several is also lost to a setback, such as a strike back's. */
export function isInterrupted(play: Play, { attacker: id, item, ranged, notes }: Strike): boolean {
  const attacker = notes.striker ? play.find(id) : undefined;
  if (!attacker) return false;
  if (whyHelpless(play, attacker, notes.striker)) return true;
  return notes.setbacks !== undefined && isSetBack(attacker, notes.setbacks, ranged ? "" : item);
}
