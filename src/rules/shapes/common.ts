import { STATS, THRESHOLDS } from "../stats.ts";
import { choice, count, decimal, dice, flag, group, html, int, rows, text } from "./shape.ts";

/** The format of all that Leyfall stores. Raise it, and add a migration, whenever a stored shape changes. */
export const FORMAT = 2;

export const SCALES = ["sdc", "md"] as const;

export const HIGHEST_LEVEL = 100;
export const LEVEL = int(1, { min: 1, max: HIGHEST_LEVEL });

/** Points that run down to nothing: ammunition, armour, a forcefield. */
export function supply(initial = 0) {
  return { value: count(initial), max: count(initial) };
}

export const STORED = { format: count(FORMAT) };

export const DESCRIBED = { ...STORED, description: html() };

export const CARRIED = {
  equipped: flag(true),
  quantity: count(1),
  /** In pounds, each. */
  weight: decimal(),
  cost: count(),
};

/** What an item does for its owner from some level on. A style's progression and a visor's optics are both this. */
export const GRANTING = {
  grants: rows(
    group({
      level: LEVEL,
      stat: choice([...STATS, ...THRESHOLDS], "strike"),
      amount: int(),
      /** Rolled into `amount` once, when the item first reaches an actor. */
      dice: dice(),
      /** Replaces the stat's base value instead of adding to it. */
      sets: flag(),
    }),
  ),
  unlocks: rows(group({ level: LEVEL, trait: text() })),
};

/** Something held in the hand, which can be knocked out of it or broken. */
export const WIELDED = {
  /** The key of the weapon proficiency that covers it; blank when it needs none. */
  proficiency: text(),
  strike: int(),
  dropped: flag(),
  /** With a maximum of 0 it takes no damage. */
  durability: group({ ...supply(), scale: choice(SCALES, "sdc") }),
};
