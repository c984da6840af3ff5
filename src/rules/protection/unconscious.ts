import { addCondition, meleesLeft, type ConditionRule } from "../character/conditions.ts";
import type { Play } from "../engine/play.ts";
import type { Fighter } from "../fighter.ts";
import { actionsLeft, loseActions } from "../round/actions.ts";

export const UNCONSCIOUS: ConditionRule = { id: "unconscious", icon: "night-sleep", helpless: true };

/** Knocks a fighter out for some melees or, with 0, until somebody rouses them. */
export function knockOut(play: Play, victim: Fighter, melees = 0): void {
  loseActions(victim, actionsLeft(victim));
  addCondition(play, victim, "unconscious", melees && Math.max(melees, meleesLeft(victim, "unconscious")));
  play.conclude(melees ? "Outcome.UnconsciousFor" : "Outcome.Unconscious", { count: melees });
}
