/** Damage kinds are open words. These are the ones that sheets suggest. */
// prettier-ignore
export const DAMAGE_KINDS = [
  "energy", "laser", "ion", "plasma", "particle", "fire", "cold", "electricity", "kinetic", "explosion",
  "magic", "psionic", "silver", "wood", "water", "sunlight",
] as const;
