import { attributeDice } from "../../advancement/options.ts";
import { attributeLimits } from "../../character/attributes.ts";
import { locks } from "../../close-combat/locks.ts";
import { simultaneousStrikes } from "../../close-combat/simultaneous.ts";
import type { When } from "../../engine/options.ts";
import type { RuleSet } from "../../engine/rule-set.ts";
import { phrase } from "../../message.ts";
import { penetration } from "../../protection/armor.ts";
import { dodgeShots, parryShots } from "../../shooting/defences.ts";
import { attackRoll, coverRule, shootsByPercent } from "../shared-options.ts";
import { onMercuryScale } from "./options.ts";
import { resistance } from "./resistance.ts";

const closeByPercent: When = (options) => attackRoll.of(options) === "percentile";

const CONFLICTS: Record<string, When> = {
  percentileDodge: (options) => shootsByPercent(options) && dodgeShots.of(options),
  percentileParry: (options) => shootsByPercent(options) && parryShots.of(options),
  percentileLocks: (options) => closeByPercent(options) && locks.of(options),
  percentileSimultaneous: (options) => closeByPercent(options) && simultaneousStrikes.of(options),
  percentileThresholds: (options) => shootsByPercent(options) && coverRule.of(options) === "threshold",
  percentCover: (options) => !shootsByPercent(options) && coverRule.of(options) === "percent",
  scaleBonusDie: (options) => onMercuryScale(options) && attributeDice.of(options) === "classic",
  scaleLimits: (options) => onMercuryScale(options) && attributeLimits.of(options),
  twoArmorRules: (options) => resistance.of(options) && penetration.of(options),
};

export const mercuryPreset: RuleSet = {
  id: "mercury",
  conflicts: Object.entries(CONFLICTS).map(([id, holds]) => ({ holds, reason: phrase(`Conflict.${id}`) })),
  presets: [
    {
      id: "mercury",
      options: {
        attributeScale: "mercury",
        attributeDice: "plain",
        threeColumns: false,
        attributeLimits: false,
        taskDifficulty: true,
        skillCeiling: false,
        skillGrowth: "points",
        skillAttribute: "linked",
        specialties: true,
        mergedSkills: true,
        fightersAttack: true,
        initiativeRule: "mercury",
        attackRoll: "percentile",
        prowessShoots: true,
        aimedShot: "called",
        dodgeShots: false,
        parryShots: false,
        locks: false,
        simultaneousStrikes: false,
        coverRule: "percent",
        megaDamageRatio: 20,
        sdcHarmsMdc: true,
        mortalsAreSdc: true,
        penetration: false,
        resistance: true,
        reactions: true,
      },
    },
  ],
};
