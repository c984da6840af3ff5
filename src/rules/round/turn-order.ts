import { helplessCondition, hasActiveCondition } from "../character/conditions.ts";
import { lockPass } from "../close-combat/lock-state.ts";
import type { Rulebook } from "../engine/rule-set.ts";
import { statOf, type Fighter } from "../fighter.ts";
import { hasMark } from "../marks.ts";
import { actionsLeft } from "./actions.ts";

/** Whose turn it is: a place in the initiative order, in one pass through it. */
export interface Turn {
  pass: number;
  index: number;
}

/** Before the first turn of a melee. */
export const MELEE_START: Turn = { pass: 1, index: -1 };

/** The last pass on which a lock's tries can fall. */
const LAST_LOCK_PASS = 4;

/** Each fighter has one action a pass, so one who spent several at once sits out until the rest catch up. */
function actsInPass(book: Rulebook, fighter: Fighter, pass: number, order: readonly (Fighter | undefined)[]) {
  if (!fighter.melee || helplessCondition(book, fighter)) return false;
  const onlyPass = hasActiveCondition(book, fighter, "locked") ? lockPass(fighter, order) : undefined;
  if (onlyPass !== undefined) return pass === onlyPass;
  return fighter.melee.now.spent < pass && actionsLeft(fighter) > 0;
}

/** The turn after this one, or undefined when the melee is over. A gap in the order is somebody who takes no turns. */
export function nextTurn(book: Rulebook, order: readonly (Fighter | undefined)[], after: Turn): Turn | undefined {
  let lastPass: number | undefined;
  for (let { pass, index } = after; ; pass += 1, index = -1) {
    for (index += 1; index < order.length; index += 1) {
      const fighter = order[index];
      if (fighter && actsInPass(book, fighter, pass, order)) return { pass, index };
    }
    lastPass ??= order.reduce((most, each) => Math.max(most, each ? statOf(each, "actions") : 0), LAST_LOCK_PASS);
    if (pass >= lastPass) return undefined;
  }
}

/** A turn that ends with no action taken still uses one: the fighter moved, talked or waited. Holding does not. */
export function endTurn(fighter: Fighter, pass: number): void {
  if (!fighter.melee || hasMark(fighter, "acted", pass)) return;
  if (fighter.melee.now.spent < pass && actionsLeft(fighter) > 0) fighter.melee.now.spent += 1;
}

/** A latecomer has missed the passes before this one. */
export function joinLate(fighter: Fighter, pass: number): void {
  if (fighter.melee) fighter.melee.now.spent += Math.min(Math.max(0, pass - 1), actionsLeft(fighter));
}
