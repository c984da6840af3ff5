import { choiceOption, numbersOption, type RuleOptions, type When } from "../../engine/options.ts";
import type { RuleSet } from "../../engine/rule-set.ts";
import { isFromAttribute, phrase } from "../../message.ts";
import { statOf, termsOf, type ItemData, type ItemSystem } from "../../fighter.ts";
import type { Rating } from "../../skills/rating.ts";
import type { BaseAttribute } from "./fields.ts";

export const skillAttribute = choiceOption({ id: "skillAttribute", group: "mercurySkills" }, ["iq", "linked"]);
export const linksAttributes: When = (options) => skillAttribute.of(options) === "linked";

const linkedModifiers = numbersOption(
  { id: "linkedModifiers", group: "mercurySkills", ours: true, shown: linksAttributes },
  ["LinkedModifier.above", "LinkedModifier.below"],
  [1, -3],
);

const BY_CATEGORY: Partial<Record<ItemSystem<"skill">["category"], BaseAttribute>> = {
  domestic: "pp",
  espionage: "me",
  military: "me",
  physical: "pp",
  pilot: "pp",
  rogue: "pp",
  wilderness: "me",
  weapon: "pp",
};

/** Skills for which their category's attribute would be plainly wrong. */
const BY_KEY = new Map<string, BaseAttribute>([
  ["climbing", "ps"],
  ["swimming", "pe"],
  ["cook", "iq"],
  ["sing", "ma"],
  ["interrogationTechniques", "ma"],
  ["imitateVoicesImpersonation", "ma"],
  ["streetwise", "ma"],
  ["computerHacking", "iq"],
]);

function usualAttribute({ system }: ItemData<"skill">): BaseAttribute {
  return BY_KEY.get(system.key) ?? BY_CATEGORY[system.category] ?? "iq";
}

export function linkedAttribute(skill: ItemData<"skill">): BaseAttribute {
  return skill.system.linkedAttribute === "usual" ? usualAttribute(skill) : skill.system.linkedAttribute;
}

function linkedModifier(score: number, options: RuleOptions): number {
  const [above = 0, below = 0] = linkedModifiers.of(options);
  if (score < 10) return Math.round((10 - score) * below);
  return score > 11 ? Math.round((score - 10) * above) : 0;
}

function addLinked({ options, fighter, skill, terms, add }: Rating): void {
  terms.push(...termsOf(fighter, "skills").filter((each) => !isFromAttribute(each)));
  const attribute = linkedAttribute(skill);
  const score = statOf(fighter, attribute);
  add(phrase("Term.Attribute", { attribute: phrase(`Stat.${attribute}`), score }), linkedModifier(score, options));
}

export const linkedAttributeRules: RuleSet = {
  id: "linkedAttributes",
  when: linksAttributes,
  options: [skillAttribute, linkedModifiers],
  rating: [{ id: "allSkills", override: true, stage: "bonuses", run: addLinked }],
};
