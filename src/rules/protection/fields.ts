import { SCALES, supply } from "../shapes/common.ts";
import { byKey } from "../shapes/fill.ts";
import { choice, count, flag, group } from "../shapes/shape.ts";

export const BODY_PARTS = ["body", "head", "leftArm", "rightArm", "leftLeg", "rightLeg"] as const;
export type BodyPart = (typeof BODY_PARTS)[number];

export const ARMOR_FIELDS = {
  scale: choice(SCALES, "md"),
  /** Armor Rating, for S.D.C. armour that leaves gaps; 0 when it has none. */
  rating: count(0, 30),
  /** Environmental: shut off from the air outside. */
  sealed: flag(),
  /** It is worn under the suit, and so is not the one suit that counts. */
  underneath: flag(),
  /** Armour that lists its main body alone covers every part with that one pool. */
  locations: group(byKey(BODY_PARTS, () => group(supply()))),
};

export const FORCEFIELD_FIELDS = {
  tech: choice(["low", "medium", "high"], "medium"),
  scale: choice(SCALES, "md"),
  capacity: group(supply(40)),
  /** Points regained each melee. */
  recharge: count(),
  /** Melees until a failed forcefield comes back. */
  downFor: count(),
};
