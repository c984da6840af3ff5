import type { DefenceRule } from "../attack/defence.ts";
import { addCondition } from "../character/conditions.ts";
import type { CommandRule } from "../engine/command-rule.ts";
import type { Play } from "../engine/play.ts";
import { RuleError } from "../errors.ts";
import { phrase, who } from "../message.ts";
import { hasCondition, hasTrait, type Fighter } from "../fighter.ts";
import { spendActions } from "../round/actions.ts";
import { wastesAction } from "../machines/control.ts";
import { refuseIfCrippled } from "../machines/limbs.ts";
import { ordinaryDodge, isPlainStrike, runDodge } from "./defences.ts";
import { letGo, setFree } from "./holds.ts";
import { spendLockTry } from "./lock-contest.ts";
import { activeLockOf, endLock, isFreshLock } from "./lock-state.ts";

/** Springs clear of a lock or an entanglement, and out of easy reach. */
export function disengage(play: Play, fighter: Fighter): void {
  endLock(play, fighter);
  letGo(play, fighter);
  if (hasCondition(fighter, "entangled")) setFree(play, fighter);
  addCondition(play, fighter, "disengaged");
  play.conclude("Outcome.Disengages", { who: who(fighter) });
}

export const backflip: DefenceRule = {
  id: "backflip",
  evasive: true,
  offers(landing, defender) {
    if (!isPlainStrike(landing) || !hasTrait(defender, "backflipDefence")) return [];
    return [{ ...ordinaryDodge(landing, defender), label: phrase("Defence.backflip"), worth: 0.99 }];
  },
  run(landing, defender, defence) {
    runDodge(landing, defender, defence);
    // In a lock's first melee it is only a dodge.
    const stuck = activeLockOf(landing.play.book, defender) && isFreshLock(defender);
    if (landing.stopped && !stuck) disengage(landing.play, defender);
  },
};

export const backflipCommand: CommandRule = {
  id: "backflip",
  icon: "fa-solid fa-person-running",
  quick: true,
  offered: (fighter, item) => !item && hasTrait(fighter, "backflipEscape") && !hasCondition(fighter, "held"),
  open(play, command) {
    const fighter = play.fighter(command.actor);
    if (!hasTrait(fighter, "backflipEscape") || hasCondition(fighter, "held")) {
      throw new RuleError("Refusal.CannotFlip", { who: who(fighter) });
    }
    if (activeLockOf(play.book, fighter)) spendLockTry(fighter);
    refuseIfCrippled(fighter);
    spendActions(play, fighter, 1);
    if (wastesAction(play, fighter)) return undefined;
    disengage(play, fighter);
    return undefined;
  },
};
