import type { When } from "../../engine/options.ts";
import type { RuleSet } from "../../engine/rule-set.ts";
import { phrase } from "../../message.ts";
import { armorRating } from "../../protection/armor.ts";
import { dodgeShots } from "../../shooting/defences.ts";
import { aimedShot } from "../../shooting/fire-modes.ts";
import { aimsByDefault } from "./aiming.ts";
import { ratingAsNumber } from "./armor-rating.ts";
import { dodgeByRange } from "./dodging.ts";

const CONFLICTS: Record<string, When> = {
  defaultAimNeeds12: (options) => aimsByDefault(options) && aimedShot.of(options) === "always",
  dodgeByRangeWithoutDodge: (options) => dodgeByRange.of(options) && !dodgeShots.of(options),
  numberWithoutRating: (options) => ratingAsNumber.of(options) && !armorRating.of(options),
};

export const calledShotsPreset: RuleSet = {
  id: "calledShots",
  conflicts: Object.entries(CONFLICTS).map(([id, holds]) => ({ holds, reason: phrase(`Conflict.${id}`) })),
  presets: [
    {
      id: "calledShots",
      options: {
        everymanSkills: true,
        alertness: true,
        freeMovement: true,
        naturalMisses: true,
        dodgeByRange: true,
        aiming: "default",
        aimedShot: "called",
        coverRule: "threshold",
        coverBraces: true,
        calledLocations: "detailed",
        ratingAsNumber: true,
      },
    },
  ],
};
