import { LEVEL } from "../../shapes/common.ts";
import { byKey } from "../../shapes/fill.ts";
import { choice, count, flag, group, list, optionalCount, text } from "../../shapes/shape.ts";

/** Every attribute but Speed, which is derived from three of these and so has no cap and no linked skills. */
export const BASE_ATTRIBUTES = ["iq", "me", "ma", "ps", "pp", "pe", "pb"] as const;
export type BaseAttribute = (typeof BASE_ATTRIBUTES)[number];

export const MERCURY_ACTOR_FIELDS = {
  /** The most that each attribute can be without augmentation; blank uses the race's cap. */
  naturalCaps: group(byKey(BASE_ATTRIBUTES, () => optionalCount(100))),
  /** Each specialty belongs to the skill or proficiency whose id is `item`. */
  specialties: list(group({ item: text(), name: text(), paid: choice(["free", "points", "granted"], "free") })),
};

export const MERCURY_SKILL_FIELDS = {
  linkedAttribute: choice(["usual", ...BASE_ATTRIBUTES], "usual"),
  practice: group({
    /** Skill experience that has not been reconciled yet. */
    points: count(0, 10_000),
    /** The percent that reconciling has added. */
    gained: count(0, 1000),
    /** The skill has already earned points in this encounter. */
    awarded: flag(),
    /** The character's levels during which the skill was rolled. */
    usedAt: list(LEVEL),
  }),
};
