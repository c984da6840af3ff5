export const ATTRIBUTES = ["iq", "me", "ma", "ps", "pp", "pe", "pb", "spd"] as const;
export const POOLS = ["hp", "sdc", "mdc", "ppe", "isp"] as const;

export const COMBAT_BONUSES = [
  "actions",
  "initiative",
  "strike",
  "parry",
  "dodge",
  "roll",
  "damage",
  "shoot",
  "pullPunch",
  "disarm",
  "entangle",
] as const;
export const SAVE_BONUSES = [
  "psionics",
  "insanity",
  "magic",
  "poison",
  "horror",
  "coma",
  "perception",
  "mindControl",
  "possession",
  "disease",
  "pain",
] as const;
export const OTHER_BONUSES = ["skills", "trust", "charm", "provoke", "spellStrength"] as const;
export const BONUSES = [...COMBAT_BONUSES, ...SAVE_BONUSES, ...OTHER_BONUSES] as const;

/** Every number that is worked out as a sum of terms. For a pool, that number is its maximum. */
export const STATS = [...ATTRIBUTES, ...POOLS, ...BONUSES] as const;

/** The least natural roll that gives each result in close combat. */
export const THRESHOLDS = ["critical", "knockout", "deathBlow"] as const;

export const STRENGTH_CLASSES = ["ordinary", "augmented", "robotic", "supernatural"] as const;

export type Attribute = (typeof ATTRIBUTES)[number];
export type Pool = (typeof POOLS)[number];
export type Bonus = (typeof BONUSES)[number];
export type Stat = (typeof STATS)[number];
export type Threshold = (typeof THRESHOLDS)[number];
export type StrengthClass = (typeof STRENGTH_CLASSES)[number];

export function isOneOf<Key extends string>(keys: readonly Key[], key: string): key is Key {
  return keys.some((known) => known === key);
}
