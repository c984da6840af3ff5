import { SCALES } from "../../shapes/common.ts";
import { byKey } from "../../shapes/fill.ts";
import { choice, count, group, list, text } from "../../shapes/shape.ts";

export const WOUNDABLE = ["pe", "pp", "pb", "spd"] as const;
export type Woundable = (typeof WOUNDABLE)[number];

export const WOUND_FIELDS = {
  /** Wounds that last until they are healed, each with what it takes from the attributes. */
  wounds: list(
    group({
      kind: choice(["lungs", "severed", "other"], "other"),
      location: text(),
      spot: text(),
      /** The GM's own words, for a wound added by hand. */
      note: text(),
      losses: group(byKey(WOUNDABLE, () => count(0, 10_000))),
    }),
  ),
  /** The points left in the cover that the actor is behind; 0 when they are not tracked. */
  shelter: group({ value: count(0, 1_000_000), scale: choice(SCALES, "sdc") }),
};
