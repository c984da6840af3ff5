import { isClaimed, type Attack } from "../../attack/attack-context.ts";
import type { Strike } from "../../attack/strike.ts";
import { hasTag } from "../../attack/tags.ts";
import { isWielded } from "../../close-combat/wielding.ts";
import type { RuleSet } from "../../engine/rule-set.ts";
import { isItem, type Fighter, type ItemData, type ItemSystem } from "../../fighter.ts";
import type { Technology } from "../../shooting/fields.ts";
import { isProficient, proficiencyFor } from "../../skills/proficiency.ts";
import { DAMAGE_TYPES, SPREADS, type DamageType, type Spread } from "./fields.ts";
import { damageTraits, locationRoll } from "./options.ts";

type Tagged = Pick<Strike, "tags">;

const USUAL_TYPES: Record<Technology, DamageType> = {
  ballistic: "projectile",
  explosive: "projectile",
  rail: "magnetic",
  laser: "laser",
  ion: "ion",
  particle: "particle",
  plasma: "plasma",
};
const LEVELS_PER_POINT = 3;

export function damageTypeOf({ pattern, technology }: ItemSystem<"gun">): DamageType {
  return pattern.damageType === "usual" ? USUAL_TYPES[technology] : pattern.damageType;
}

/** A strike carries its damage type and spread as tags, so that they reach the damage pipeline. */
export function typeIn(blow: Tagged): DamageType | undefined {
  return DAMAGE_TYPES.find((type) => hasTag(blow, `type:${type}`));
}

export function spreadIn(blow: Tagged): Spread | undefined {
  return SPREADS.find((spread) => hasTag(blow, `spread:${spread}`));
}

/** The gun that an attack is about to fire, for steps that run before the `means` stage has set up the shot. */
export function gunInHand(attack: Attack): ItemData<"gun"> | undefined {
  return !isClaimed(attack) && isItem(attack.item, "gun") ? attack.item : undefined;
}

/** Skill with a weapon on a scale of about 1 to 5: a point for each three levels of its proficiency, or part of them. */
export function weaponSkillRank(attacker: Fighter, weapon: ItemData | undefined): number {
  const user = attacker.derived.operator ?? attacker;
  if (!isWielded(weapon) || !isProficient(user, weapon)) return 0;
  const known = proficiencyFor(user, weapon);
  if (!known && user.type === "character" && weapon.type === "gun") return 0;
  const levels = user.system.level - (known?.system.learnedAt ?? 1) + 1;
  return Math.max(0, Math.ceil(levels / LEVELS_PER_POINT));
}

function markType({ shot, blow }: Attack): void {
  if (shot) blow.tags.push(`type:${damageTypeOf(shot.gun.system)}`);
}

export const weaponKindRules: RuleSet = {
  id: "weaponKinds",
  when: (options) => locationRoll.of(options) || damageTraits.of(options),
  attack: [{ id: "damageType", stage: "means", run: markType }],
};
