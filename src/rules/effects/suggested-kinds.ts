/** Damage kinds are open words. These are the ones that sheets suggest. */
// prettier-ignore
export const DAMAGE_KINDS = [
  "acid", "ballistic", "cold", "electricity", "energy", "explosion", "fire", "holy", "ion", "iron", "kinetic", "laser",
  "magic", "particle", "plasma", "poison", "psionic", "rail", "silver", "sonic", "sunlight", "water", "wood",
  "bleeding", "all",
] as const;
