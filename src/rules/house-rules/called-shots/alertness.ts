import { scaledScore } from "../../character/attribute-scale.ts";
import type { Derivation } from "../../engine/derive.ts";
import type { RuleSet } from "../../engine/rule-set.ts";
import { phrase } from "../../message.ts";
import { statOf } from "../../fighter.ts";
import { alertness } from "../shared-options.ts";

const LEVELS = { perception: [4, 8, 14], horror: [3, 6, 10, 15] };
const MENTAL_MEANS = [18, 23];

/** Only characters get these bonuses, because an NPC's printed bonuses already count its level. */
function addAlertnessBonuses({ book, fighter, add }: Derivation): void {
  if (fighter.type !== "character") return;
  const { level } = fighter.system;
  for (const stat of ["perception", "horror"] as const)
    add(stat, phrase("Term.Seasoned", { level }), LEVELS[stat].filter((step) => step <= level).length);
  const mean = (statOf(fighter, "iq") + statOf(fighter, "me") + statOf(fighter, "ma")) / 3;
  add("perception", phrase("Term.KeenMind"), MENTAL_MEANS.filter((step) => mean >= scaledScore(book, step)).length);
}

export const alertnessRules: RuleSet = {
  id: "alertness",
  when: alertness.of,
  options: [alertness],
  derive: [{ id: "alertness", stage: "totals", run: addAlertnessBonuses }],
};
