import type { Derivation } from "../../engine/derive.ts";
import { choiceOption } from "../../engine/options.ts";
import type { RuleSet } from "../../engine/rule-set.ts";
import { isFromAttribute, term } from "../../message.ts";
import { statOf, termsOf } from "../../fighter.ts";

export const initiativeRule = choiceOption({ id: "initiativeRule", group: "mercuryCombat" }, ["standard", "mercury"]);

/** Adds the mean of I.Q. and P.P. to initiative, in place of the bonus for a P.P. over 30. */
function addQuickness({ fighter }: Derivation): void {
  const { derived } = fighter;
  derived.traits.push("quickOnTies");
  // A piloted machine has its pilot's whole bonus already.
  if (derived.operator) return;
  const mean = Math.floor((statOf(fighter, "iq") + statOf(fighter, "pp")) / 2);
  const others = termsOf(fighter, "initiative").filter((each) => !isFromAttribute(each));
  derived.stats.initiative = [term("Term.Quickness", mean), ...others];
}

export const initiativeRules: RuleSet = {
  id: "mercuryInitiative",
  when: (options) => initiativeRule.of(options) === "mercury",
  options: [initiativeRule],
  derive: [{ id: "quickness", stage: "totals", run: addQuickness }],
};
