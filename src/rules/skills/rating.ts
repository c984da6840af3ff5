import { isCalled } from "../advancement/names.ts";
import type { RuleOptions } from "../engine/options.ts";
import { runSteps } from "../engine/pipeline.ts";
import type { Rulebook } from "../engine/rule-set.ts";
import { total, type Term, type Localizable } from "../message.ts";
import { itemsOf, type Fighter, type ItemData } from "../fighter.ts";

export const RATING_STAGES = ["base", "growth", "bonuses", "limit"] as const;
export type RatingStage = (typeof RATING_STAGES)[number];

export interface Rating {
  options: RuleOptions;
  fighter: Fighter;
  skill: ItemData<"skill">;
  /** True when rating the second percentage of a skill that has two. */
  second: boolean;
  terms: Term[];
  add(label: Localizable, value: number): void;
  stopped?: boolean;
}

/** A skill's percentage, as terms. */
export function ratingTerms(book: Rulebook, fighter: Fighter, skill: ItemData<"skill">, second = false): Term[] {
  const terms: Term[] = [];
  const add = (label: Localizable, value: number) => {
    if (value) terms.push({ label, value });
  };
  runSteps(book.rating, { options: book.options, fighter, skill, second, terms, add });
  return terms;
}

/** A skill by its key or its name, so that one made by hand counts too. */
export function skillOf(fighter: Fighter, key: string): ItemData<"skill"> | undefined {
  const skills = itemsOf(fighter, "skill");
  return skills.find(({ system }) => system.key === key) ?? skills.find((skill) => isCalled(skill, key));
}

/** The percentage in a skill, or undefined when the fighter lacks it. */
export function percentIn(book: Rulebook, fighter: Fighter, key: string): number | undefined {
  const skill = skillOf(fighter, key);
  return skill && total(ratingTerms(book, fighter, skill));
}
