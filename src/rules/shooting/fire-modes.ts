import type { Tag } from "../attack/tags.ts";
import { choiceOption } from "../engine/options.ts";
import type { Entry } from "../engine/pipeline.ts";
import type { ItemSystem } from "../fighter.ts";
import type { ProficiencyBonus } from "../skills/fields.ts";
import type { Profile } from "./fields.ts";
import { isFirearm } from "./guns.ts";

type Gun = ItemSystem<"gun">;

/** A way of firing. Its name is `Mode.<id>`. */
export interface FireMode extends Entry {
  /** Decides which limits on fire forbid the mode. A wild shot is always allowed. */
  kind: "single" | "burst" | "wild";
  fits(gun: Gun, profile: Profile): boolean;
  /** The rounds to fire, before they are capped by the ammunition and the actions left. */
  rounds(gun: Gun, profile: Profile): number;
  /** The cost in actions. If absent, it is worked out from the gun's rate of fire. */
  actions?: number;
  /** Which of the proficiency's bonuses applies. */
  ladder?: ProficiencyBonus;
  /** True for a bow or a throw, which uses the strike bonus in place of the shooting bonus. */
  muscle?: boolean;
  /** The dialog selects this mode by default. */
  usual?: boolean;
  /** The lowest total that hits, at any range. */
  needs?: number;
  /** Added to the strike's tags. */
  tags?: Tag[];
}

export const aimedShot = choiceOption({ id: "aimedShot", group: "shooting" }, ["always", "called"]);

/** For the size of its bursts, a gun with unlimited ammunition counts as holding this many rounds. */
const NOMINAL_CLIP = 20;

export const firesSingly = (gun: Gun, profile: Profile) =>
  gun.frame !== "bow" && gun.frame !== "grenade" && gun.rateOfFire !== "burstOnly" && profile.rounds === 1;
const firesAutomatically = (gun: Gun, profile: Profile) =>
  isFirearm(gun) && gun.rateOfFire !== "aimedOnly" && profile.rounds === 1;
const profileRounds = (_gun: Gun, profile: Profile) => profile.rounds;
export const percentOfClip = (percent: number) => (gun: Gun) =>
  Math.ceil(((gun.ammo.max || NOMINAL_CLIP) * percent) / 100);

const AIMED: FireMode = {
  id: "aimed",
  kind: "single",
  fits: firesSingly,
  rounds: profileRounds,
  actions: 2,
  ladder: "aimed",
  tags: ["aimed", "careful"],
};

export const FIRE_MODES: FireMode[] = [
  { id: "snap", kind: "single", fits: firesSingly, rounds: profileRounds, actions: 1, ladder: "snap" },
  { ...AIMED, needs: 12, when: (options) => aimedShot.of(options) === "always" },
  { ...AIMED, when: (options) => aimedShot.of(options) === "called" },
  {
    id: "called",
    kind: "single",
    fits: firesSingly,
    rounds: profileRounds,
    actions: 1,
    ladder: "snap",
    needs: 12,
    tags: ["careful", "hurried"],
  },
  {
    id: "burst",
    kind: "burst",
    fits: (_gun, { rounds }) => rounds > 1,
    rounds: profileRounds,
    actions: 1,
    ladder: "burst",
  },
  { id: "three", kind: "burst", fits: firesAutomatically, rounds: () => 3, actions: 1, ladder: "burst" },
  { id: "short", kind: "burst", fits: firesAutomatically, rounds: percentOfClip(20), ladder: "burst" },
  { id: "long", kind: "burst", fits: firesAutomatically, rounds: percentOfClip(50), ladder: "burst" },
  { id: "clip", kind: "burst", fits: firesAutomatically, rounds: percentOfClip(100), ladder: "burst" },
  {
    id: "loose",
    kind: "single",
    fits: ({ frame }) => frame === "bow",
    rounds: () => 1,
    actions: 1,
    ladder: "strike",
    muscle: true,
    tags: ["careful"],
  },
  {
    id: "lob",
    kind: "single",
    fits: ({ frame }) => frame === "grenade",
    rounds: () => 1,
    actions: 1,
    ladder: "thrown",
    muscle: true,
  },
  { id: "wild", kind: "wild", fits: () => true, rounds: profileRounds, actions: 1 },
];
