import type { Preset } from "./engine/options.ts";

// prettier-ignore
const HOUSE_RULES_OFF = [
  "lowAttributes", "attributeLimits", "threeColumns", "mutations",
  "penetration", "knockdown", "fieldFaults", "slowStrikes",
  "itemDamage", "shieldStrength", "locks",
  "proficiencyNeeded", "extraAiming", "parryShots", "mishandling", "overheating", "situationModifiers",
  "sealedArmor", "disruption",
  "pilotingRolls", "launcherLimit", "ammoExplosions", "mountedCookOff", "energyHeat", "internalDamage", "autoEjection",
  "cockpitLife",
];

/** As few house rules as can be played with. What stays on is what the book has too, in the nearest form that we have. */
export const BOOK_PRESET: Preset = {
  id: "lf-book",
  options: {
    ...Object.fromEntries(HOUSE_RULES_OFF.map((id) => [id, false])),
    aimedShot: "called",
    "lf-armorStops": true,
  },
};
