/** A spread that repeats a hit's points does so only on parts that have points of their own. */
import { hasTag } from "../../attack/tags.ts";
import type { Fighter } from "../../fighter.ts";
import { isMachine } from "../../machines/crew.ts";
import { isDestroyed, locationsOf } from "../../machines/locations.ts";
import { powerFieldOf } from "../../powers/power-fields.ts";
import { armorAt, wearsParts } from "../../protection/armor.ts";
import { amountIn, megaDamageRatio, sdcHarmsMdc, type Damage } from "../../protection/damage.ts";
import { BODY_PARTS } from "../../protection/fields.ts";
import { raisedForcefield } from "../../protection/forcefields.ts";

/** A bare body, a suit with one pool and a machine with only a main body are each one pool. */
export function isOnePool(victim: Fighter): boolean {
  if (isMachine(victim)) return locationsOf(victim).every(isDestroyed);
  return !wearsParts(victim) || !BODY_PARTS.some((part) => armorAt(victim, part));
}

/** The points of a hit that the victim's forcefields will take before it can spread. */
export function heldByForcefields(damage: Damage): number {
  const { play, victim, scale } = damage;
  const { options } = play.book;
  if (hasTag(damage, "bypassField")) return 0;
  const worn = raisedForcefield(victim)?.system;
  let held = 0;
  for (const field of [worn && { ...worn.capacity, scale: worn.scale }, powerFieldOf(victim)]) {
    if (!field) continue;
    if (scale === "md" || field.scale === "sdc")
      held += amountIn({ play, damage, amount: field.value, scale: field.scale }, scale);
    else held += sdcHarmsMdc.of(options) ? field.value * megaDamageRatio.of(options) : Infinity;
  }
  return held;
}
