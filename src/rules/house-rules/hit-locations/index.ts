import type { When } from "../../engine/options.ts";
import type { RuleSet } from "../../engine/rule-set.ts";
import { phrase } from "../../message.ts";
import { blasts } from "../../shooting/explosives.ts";
import { callsInDetail } from "../shared-options.ts";
import { burningRules } from "./burning.ts";
import { concussionRules } from "./concussion.ts";
import { guidanceRules } from "./guidance.ts";
import { highExplosiveRules } from "./high-explosive.ts";
import { machineScaleRules } from "./machine-scale.ts";
import { miniGunRules } from "./mini-guns.ts";
import { firesInPatterns } from "./options.ts";
import { patternRules } from "./patterns.ts";
import { freeCalls, locationRollRules } from "./location-roll.ts";
import { powerPackRules } from "./power-packs.ts";
import { powerPlantRules } from "./power-plants.ts";
import { spacecraftRules } from "./spacecraft.ts";
import { flechetteRules, typeDamageRules } from "./type-damage.ts";
import { typeFiringRules } from "./type-firing.ts";
import { weaponKindRules } from "./weapon-kinds.ts";

const CONFLICTS: Record<string, When> = {
  freeAndDetailedCalls: (options) => freeCalls.of(options) && callsInDetail(options),
  patternsWithoutBlasts: (options) => firesInPatterns(options) && !blasts.of(options),
};

export const HIT_LOCATION_RULES: RuleSet[] = [
  {
    id: "hitLocations",
    conflicts: Object.entries(CONFLICTS).map(([id, holds]) => ({ holds, reason: phrase(`Conflict.${id}`) })),
    presets: [
      {
        id: "hitLocations",
        addOn: true,
        options: { locationRoll: true, locationShift: true, firePatterns: true, damageTraits: true, spacecraft: true },
      },
    ],
  },
  weaponKindRules,
  locationRollRules,
  patternRules,
  miniGunRules,
  highExplosiveRules,
  concussionRules,
  flechetteRules,
  typeFiringRules,
  powerPackRules,
  typeDamageRules,
  burningRules,
  spacecraftRules,
  guidanceRules,
  powerPlantRules,
  machineScaleRules,
];
