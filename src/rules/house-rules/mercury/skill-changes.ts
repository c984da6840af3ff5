import type { Derivation } from "../../engine/derive.ts";
import { toggleOption, type RuleOptions } from "../../engine/options.ts";
import type { RuleSet } from "../../engine/rule-set.ts";
import { phrase } from "../../message.ts";
import { itemsOf, termsOf, type ItemData } from "../../fighter.ts";
import { skillOf, type Rating } from "../../skills/rating.ts";
import { mergedSkills } from "./options.ts";

export const fightersAttack = toggleOption({ id: "fightersAttack", group: "mercuryCombat" }, false);

const DEMOLITIONS = ["demolitions", "demolitionsDisposal", "underseaDemolitions", "underseaDemolitionsDisposal"];
const DEMOLITIONS_BASE = 60;
const MARKSMAN_BONUS = 2;

/** Any of the demolition skills stands for them all, so a sheet needs no change. */
export function isMergedDemolitions({ system }: ItemData<"skill">, options: RuleOptions): boolean {
  return mergedSkills.of(options) && DEMOLITIONS.includes(system.key);
}

function raiseDemolitions({ options, skill, second, add }: Rating): void {
  if (second || !isMergedDemolitions(skill, options)) return;
  add(phrase("Term.MergedDemolitions"), Math.max(0, DEMOLITIONS_BASE - skill.system.base));
}

function addMarksman({ fighter, flat, add }: Derivation): void {
  const known = skillOf(fighter, "sniper") ?? skillOf(fighter, "marksman");
  if (known && !flat) add("shoot", phrase("Term.Marksman"), MARKSMAN_BONUS);
}

function moveExtraAttack({ fighter, add }: Derivation): void {
  if (fighter.type !== "character") return;
  const boxing = skillOf(fighter, "boxing");
  if (boxing) fighter.derived.stats.actions = termsOf(fighter, "actions").filter(({ label }) => label !== boxing.name);
  const fights = itemsOf(fighter, "class").some(({ system }) => system.calling === "menAtArms");
  if (fights) add("actions", phrase("Term.FightingClass"), 1);
}

export const skillChangeRules: RuleSet = {
  id: "skillChanges",
  options: [mergedSkills, fightersAttack],
  rating: [{ id: "mergedDemolitions", stage: "base", when: mergedSkills.of, run: raiseDemolitions }],
  derive: [
    { id: "marksman", stage: "totals", when: mergedSkills.of, run: addMarksman },
    { id: "fightersAttack", stage: "totals", when: fightersAttack.of, run: moveExtraAttack },
  ],
  attack: [{ id: "sniper", override: true, stage: "modifiers", when: mergedSkills.of, run: () => undefined }],
};
