import { choice, count, decimal, flag, group, html, int, text } from "./shape.ts";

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

/** Something held in the hand, which can be knocked out of it or broken. */
export const WIELDED = {
  /** The key of the weapon proficiency that covers it; blank when it needs none. */
  proficiency: text(),
  strike: int(),
  dropped: flag(),
  /** With a maximum of 0 it takes no damage. */
  durability: group({ ...supply(), scale: choice(SCALES, "sdc") }),
};
