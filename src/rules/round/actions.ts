import { helplessCondition } from "../character/conditions.ts";
import { toggleOption } from "../engine/options.ts";
import type { Play } from "../engine/play.ts";
import { RuleError } from "../errors.ts";
import { phrase, who } from "../message.ts";
import { statOf, type Fighter } from "../fighter.ts";
import { addMark } from "../marks.ts";

export const borrowActions = toggleOption({ id: "borrowActions", group: "round" });

/** Outside a tracked fight nothing is counted, so every action is always left. */
export function actionsLeft(fighter: Fighter): number {
  const used = fighter.melee ? fighter.melee.now.spent + fighter.melee.now.lost : 0;
  return Math.max(0, statOf(fighter, "actions") - used);
}

export function refuseIfHelpless(play: Play, fighter: Fighter): void {
  const condition = helplessCondition(play.book, fighter);
  if (!condition) return;
  throw new RuleError("Refusal.Helpless", { who: who(fighter), condition: phrase(`Condition.${condition}`) });
}

/** Pays for something done on the fighter's own turn. The dialog lets a table waive the cost. */
export function spendActions(play: Play, fighter: Fighter, count: number): void {
  const { melee } = fighter;
  const waived = melee !== undefined && play.form.toggle("free", false, { fold: "more" });
  if (waived) return play.say("Line.CostWaived");
  refuseIfHelpless(play, fighter);
  if (count <= 0) return;
  play.say("Line.Costs", { count });
  if (!melee) return;
  const left = actionsLeft(fighter);
  if (count > left) throw new RuleError("Refusal.TooFewActions", { who: who(fighter), count, left });
  melee.now.spent += count;
  // A fighter who held an action has spent fewer than the pass number even after acting, so a mark records it.
  if (melee.now.spent < melee.pass) addMark(fighter, "acted", melee.pass);
}

/** Takes actions from the end of the melee. A loss beyond the actions left does not carry over. */
export function loseActions(fighter: Fighter, count: number): void {
  if (fighter.melee) fighter.melee.now.lost += Math.min(count, actionsLeft(fighter));
}

/** Whether the fighter can pay an action to defend, from this melee or, by borrowing, the next. */
export function canReact(play: Play, fighter: Fighter): boolean {
  if (!fighter.melee || actionsLeft(fighter) > 0) return true;
  return borrowActions.of(play.book.options) && fighter.melee.next.lost < statOf(fighter, "actions");
}

export function payToReact(play: Play, fighter: Fighter): void {
  if (!fighter.melee || actionsLeft(fighter) > 0) return loseActions(fighter, 1);
  fighter.melee.next.lost += 1;
  play.say("Line.Borrows", { who: who(fighter) });
}
