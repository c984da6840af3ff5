import type { Tag } from "../attack/tags.ts";
import { toggleOption } from "../engine/options.ts";
import type { Entry } from "../engine/pipeline.ts";
import type { Bonus } from "../stats.ts";

/** A way of attacking at close quarters. Its name is `Move.<id>`. */
export interface Manoeuvre extends Entry {
  /** The S.D.C. damage dice. Absent for a move that only has an effect. */
  dice?: string;
  /** Which mega-damage dice replace `dice` when the fighter is strong enough to have any. */
  limb?: "punch" | "kick";
  /** Only someone with the trait of the same id can make it. */
  taught?: boolean;
  /** The move can also be made with a weapon in hand. */
  armed?: boolean;
  actions?: number;
  multiplier?: number;
  /** Added to the strike bonus. */
  bonus?: Bonus;
  /** Added to the strike's tags. */
  tags?: Tag[];
}

export const specialMoves = toggleOption({ id: "specialMoves", group: "closeCombat" });

const STRIKES: Manoeuvre[] = [
  { id: "punch", dice: "1D4", limb: "punch" },
  { id: "kick", dice: "2D4", limb: "kick" },
  { id: "backhand", dice: "1D6", limb: "punch" },
  { id: "elbow", dice: "1D6", limb: "punch" },
  { id: "knee", dice: "1D6", limb: "kick" },
  { id: "powerPunch", dice: "1D4", limb: "punch", actions: 2, multiplier: 2 },
];

const OPEN_MOVES: Manoeuvre[] = [
  { id: "disarm", armed: true, bonus: "disarm", tags: ["opposed", "disarm"] },
  { id: "entangle", armed: true, bonus: "entangle", tags: ["opposed", "entangle"] },
];

/** The dice of the body block, drop kick and cartwheel are our own. */
const TAUGHT_MOVES: Manoeuvre[] = [
  { id: "knifeHand", dice: "2D4", limb: "punch" },
  { id: "karateStrike", dice: "2D4", limb: "punch" },
  { id: "palmStrike", dice: "2D4", limb: "punch" },
  { id: "karateKick", dice: "2D6", limb: "kick" },
  { id: "roundhouseKick", dice: "3D6", limb: "kick" },
  { id: "snapKick", dice: "1D6", limb: "kick" },
  { id: "wheelKick", dice: "2D6", limb: "kick" },
  { id: "crescentKick", dice: "2D4+2", limb: "kick", tags: ["airborne"] },
  { id: "jumpKick", dice: "6D6", limb: "kick", tags: ["opener"] },
  { id: "axeKick", dice: "2D6", limb: "kick", tags: ["opener"] },
  { id: "dropKick", dice: "2D4", limb: "kick", tags: ["trip", "drop"] },
  { id: "bodyFlip", dice: "1D6", tags: ["trip"] },
  { id: "bodyBlock", dice: "1D4", tags: ["trip"] },
  { id: "backwardSweep", tags: ["trip"] },
  { id: "legHook", tags: ["trip"] },
  { id: "neckHold", tags: ["hold"] },
  { id: "armHold", tags: ["hold"] },
  { id: "legHold", tags: ["hold"] },
  { id: "cartwheel", dice: "1D6", limb: "kick", tags: ["disengage"] },
];

export const MANOEUVRES: Manoeuvre[] = [
  ...STRIKES,
  ...OPEN_MOVES.map((move) => ({ ...move, when: specialMoves.of })),
  ...TAUGHT_MOVES.map((move) => ({ ...move, taught: true, when: specialMoves.of })),
];
