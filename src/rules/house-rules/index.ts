import "./tags.ts";
import type { RuleSet } from "../engine/rule-set.ts";
import { CALLED_SHOT_RULES } from "./called-shots/index.ts";
import { FUSED_GRENADE_RULES } from "./fused-grenades/index.ts";
import { HIT_LOCATION_RULES } from "./hit-locations/index.ts";
import { MERCURY_RULES } from "./mercury/index.ts";

/** The house-rule sets, in the order in which they go on top of the Core rules. */
export const HOUSE_RULES: RuleSet[] = [
  ...MERCURY_RULES,
  ...CALLED_SHOT_RULES,
  ...HIT_LOCATION_RULES,
  ...FUSED_GRENADE_RULES,
];
