import { WOUND_FIELDS } from "./called-shots/fields.ts";
import { FUSE_FIELDS, GRENADE_FIELDS } from "./fused-grenades/fields.ts";
import { ARMOR_PATTERN_FIELDS, GUN_PATTERN_FIELDS, HIT_LOCATION_FIELDS } from "./hit-locations/fields.ts";
import { MERCURY_ACTOR_FIELDS, MERCURY_SKILL_FIELDS } from "./mercury/fields.ts";

/** What the house-rule sets store, by the type of document that holds it. */
export const HOUSE_RULE_FIELDS = {
  actor: { ...MERCURY_ACTOR_FIELDS, ...WOUND_FIELDS, ...HIT_LOCATION_FIELDS, ...FUSE_FIELDS },
  gun: { ...GUN_PATTERN_FIELDS, ...GRENADE_FIELDS },
  armor: ARMOR_PATTERN_FIELDS,
  skill: MERCURY_SKILL_FIELDS,
};
