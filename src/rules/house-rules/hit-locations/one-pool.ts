/** A spread that repeats a hit's points does so only on parts that have points of their own. */
import { hasTag } from "../../attack/tags.ts";
import { isMachine } from "../../machines/crew.ts";
import { isDestroyed, locationsOf } from "../../machines/locations.ts";
import { armorAt, wearsParts } from "../../protection/armor.ts";
import { convertScale, kindsOf, sdcHarmsMdc, type Damage } from "../../protection/damage.ts";
import { BODY_PARTS } from "../../protection/fields.ts";
import { raisedForcefield } from "../../protection/forcefields.ts";
import { hasLayersByPart, layersOver } from "../../protection/plates.ts";

/** A bare body, a suit with one pool and a machine with only a main body are each one pool. */
export function isOnePool(damage: Damage): boolean {
  const { victim } = damage;
  if (isMachine(victim)) return locationsOf(victim).every(isDestroyed);
  if (hasLayersByPart(victim, !hasTag(damage, "bypassArmor"))) return false;
  return hasTag(damage, "bypassArmor") || !wearsParts(victim) || !BODY_PARTS.some((part) => armorAt(victim, part));
}

/** What the victim's forcefields will take of a hit before it can spread. It is in S.D.C., so that no fraction is lost. */
export function heldByForcefields(damage: Damage): number {
  const { play, victim, scale } = damage;
  const { options } = play.book;
  if (hasTag(damage, "bypassField")) return 0;
  const worn = raisedForcefield(victim)?.system;
  let held = 0;
  for (const field of [
    worn && { ...worn.capacity, scale: worn.scale },
    ...layersOver(damage, "field", kindsOf(damage)),
  ]) {
    if (!field?.value) continue;
    const proof = scale === "sdc" && field.scale === "md" && !sdcHarmsMdc.of(options);
    held += proof ? Infinity : convertScale(field.value, field.scale, "sdc", options);
  }
  return held;
}
