/** Everything that a rule set can add. The engine learns of the game's areas from this file alone. */
import { ATTACK_STAGES, type Attack, type AttackStage } from "./attack/attack-context.ts";
import type { DefenceRule } from "./attack/defence.ts";
import { LANDING_STAGES, type Landing, type LandingStage } from "./attack/landing-context.ts";
import type { AttributeScale } from "./character/attribute-scale.ts";
import type { ConditionRule } from "./character/conditions.ts";
import type { TraitRule } from "./character/traits.ts";
import type { Manoeuvre } from "./close-combat/manoeuvres.ts";
import type { CommandRule } from "./engine/command-rule.ts";
import type { EntryKinds } from "./engine/compile.ts";
import { DERIVE_STAGES, type Derivation, type DeriveStage } from "./engine/derive.ts";
import {
  DAMAGE_STAGES,
  PROTECTION_STAGES,
  type Damage,
  type DamageStage,
  type LocationDamage,
  type ProtectionStage,
} from "./protection/damage.ts";
import { UPKEEP_STAGES, type Upkeep, type UpkeepStage } from "./round/upkeep.ts";
import type { FireMode } from "./shooting/fire-modes.ts";
import type { Modifier } from "./situation/modifier.ts";
import { RATING_STAGES, type Rating, type RatingStage } from "./skills/rating.ts";

declare module "./engine/rule-set.ts" {
  interface Pipelines {
    /** An actor's stats, from its data and items. */
    derive: { context: Derivation; stage: DeriveStage };
    /** A skill's percentage. */
    rating: { context: Rating; stage: RatingStage };
    /** An attack, up to its strike rolls. */
    attack: { context: Attack; stage: AttackStage };
    /** One strike of an attack, at one target. */
    landing: { context: Landing; stage: LandingStage };
    /** Damage from any cause, and what follows from it. */
    damage: { context: Damage; stage: DamageStage };
    /** Damage at one location, on its way through forcefield, armour and body. */
    protection: { context: LocationDamage; stage: ProtectionStage };
    /** One fighter, between one melee and the next. */
    upkeep: { context: Upkeep; stage: UpkeepStage };
  }

  interface Lists {
    commands: CommandRule[];
    defences: DefenceRule[];
    modifiers: Modifier[];
    fireModes: FireMode[];
    manoeuvres: Manoeuvre[];
    conditions: ConditionRule[];
    traits: TraitRule[];
    attributeScales: AttributeScale[];
  }
}

export const ENTRY_KINDS: EntryKinds = {
  stages: {
    derive: DERIVE_STAGES,
    rating: RATING_STAGES,
    attack: ATTACK_STAGES,
    landing: LANDING_STAGES,
    damage: DAMAGE_STAGES,
    protection: PROTECTION_STAGES,
    upkeep: UPKEEP_STAGES,
  },
  lists: ["commands", "defences", "modifiers", "fireModes", "manoeuvres", "conditions", "traits", "attributeScales"],
};
