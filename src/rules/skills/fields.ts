import { LEVEL } from "../shapes/common.ts";
import { byKey } from "../shapes/fill.ts";
import { choice, count, group, int, list, optionalCount, text } from "../shapes/shape.ts";

export const SKILL_CATEGORIES = [
  "communications",
  "domestic",
  "electrical",
  "espionage",
  "mechanical",
  "medical",
  "military",
  "physical",
  "pilot",
  "pilotRelated",
  "rogue",
  "science",
  "technical",
  "wilderness",
  "weapon",
] as const;
export const SKILL_ORIGINS = ["race", "class", "related", "secondary", "other"] as const;

const LEARNED = {
  /** The key by which rules, weapons and classes refer to the item, even after it is renamed. */
  key: text(),
  origin: choice(SKILL_ORIGINS, "other"),
  learnedAt: LEVEL,
};

export const SKILL_FIELDS = {
  ...LEARNED,
  category: choice(SKILL_CATEGORIES, "technical"),
  /** Percent at the level it is learned; 0 for a skill that is never rolled. */
  base: count(30, 1000),
  /** The base of its second rating, for a skill that has two. */
  secondBase: optionalCount(1000),
  perLevel: count(5, 100),
  /** From a class or a race. */
  bonus: int(),
  adjustment: int(),
  /** A printed total that replaces the sum. */
  total: optionalCount(1000),
};

export const PROFICIENCY_BONUSES = ["strike", "parry", "thrown", "aimed", "snap", "burst"] as const;
export type ProficiencyBonus = (typeof PROFICIENCY_BONUSES)[number];

export const PROFICIENCY_FIELDS = {
  ...LEARNED,
  /** Each bonus starts at `start` and gains 1 at each of `levels`. */
  ladders: group(byKey(PROFICIENCY_BONUSES, () => group({ start: int(), levels: list(LEVEL) }))),
};
