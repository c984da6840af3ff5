import peculiar from "../armory/peculiar.ts";
import protection from "../armory/protection.ts";
import weapons from "../armory/weapons.ts";
import type { PackActor, PackItem } from "../entry.ts";
import hardened from "../origins/hardened.ts";
import { full, pick } from "../pick.ts";
import aegis from "../powers/aegis.ts";
import proficiencies from "../training/proficiencies.ts";
import styles from "../training/styles.ts";

const STOCK: PackItem[] = [...peculiar, ...protection, ...weapons, ...hardened, ...aegis, ...proficiencies, ...styles];

export const VAMPIRE: PackActor = {
  name: "The Lodger",
  icon: "vampire-dracula",
  type: "npc",
  system: {
    level: 4,
    attributes: { iq: 11, me: 16, ma: 18, ps: 24, pp: 18, pe: 18, pb: 12, spd: 24 },
    hp: full(70),
    strength: "supernatural",
    horrorFactor: 11,
    bonuses: { actions: 3, initiative: 2, strike: 3, parry: 3, dodge: 3 },
    notes: "<p>A vampire who pays the rent on time, and asks only for a room without windows.</p>",
  },
  items: pick(STOCK, "Cellar Vampire"),
};

export const KNIGHT: PackActor = {
  name: "Dame Orla Finch",
  icon: "visored-helm",
  type: "character",
  system: {
    level: 4,
    attributes: { iq: 12, me: 15, ma: 17, ps: 18, pp: 17, pe: 16, pb: 12, spd: 16 },
    hp: full(30),
    sdc: full(45),
    ppe: full(24),
    notes:
      "<p>A road knight with one spell. A hit meets her Vigil Light, then her suit, then the mail under her skin.</p>",
  },
  // prettier-ignore
  items: pick(STOCK, "Oathmail", "Mirrorback Suit", "Vigil Light", "Hummer Cutlass", "Heirloom Carver", "Sexton's Revolver",
    "Hand to Hand: Expert", "W.P. Sword", "W.P. Knife", "W.P. Revolver"),
};

export const CYBORG: PackActor = {
  name: "Ninepin",
  icon: "cyborg-face",
  type: "character",
  system: {
    level: 3,
    attributes: { iq: 10, me: 14, ma: 9, ps: 12, pp: 11, pe: 15, pb: 6, spd: 10 },
    // The chassis gives the maximum.
    mdc: { value: 160, max: 0 },
    notes: "<p>A full cyborg who has been knocked down more often than anyone living, and is loud about it.</p>",
  },
  items: pick(
    STOCK,
    "Foundling Chassis",
    "Siege Carapace",
    "Belfry Gun",
    "Hand to Hand: Basic",
    "W.P. Heavy Energy Weapons",
  ),
};

export default [VAMPIRE, KNIGHT, CYBORG];
