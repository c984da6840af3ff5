import type { Landing } from "../attack/landing-context.ts";
import { hasTag } from "../attack/tags.ts";
import { damageScale } from "../dice/parse.ts";
import { phrase, total } from "../message.ts";
import { isItem, itemById, type Fighter, type ItemData } from "../fighter.ts";
import { dealDamage, points } from "../protection/damage.ts";
import { damageItem, isWielded } from "./wielding.ts";

/** Rolls the damage that a stopped strike would have done. */
export function rollStrikeDamage({ play, blow }: Landing): number {
  const terms = [play.roll("damage", { id: blow.attacker }, blow.dice), ...blow.damageTerms];
  const amount = Math.max(1, total(terms)) * blow.multiplier;
  play.show({ key: "Line.DamageRoll", data: { points: points(amount, blow.scale) }, terms });
  return amount;
}

/** The parrying item or arm takes a third of the damage. An arm or a soft item takes all of an edged strike's. */
export function parryWear(landing: Landing, defender: Fighter, parryItem: ItemData | undefined): void {
  const { play, blow } = landing;
  if (isItem(parryItem, "weapon") && parryItem.system.durability.max === 0) return;
  const soft = !isItem(parryItem, "weapon") || parryItem.system.soft;
  const full = rollStrikeDamage(landing);
  const amount = soft && hasTag(blow, "edged") ? full : Math.floor(full / 3);
  const harm = { victim: defender, amount, scale: blow.scale };
  if (isWielded(parryItem)) return damageItem(play, parryItem, harm);
  if (amount)
    dealDamage(play, { ...harm, location: "leftArm", tags: ["noKnockdown"], lead: phrase("Outcome.ArmsTake") });
}

/** In a block, each weapon takes the other's damage roll. */
export function blockWear(landing: Landing, defender: Fighter, parryItem: ItemData<"weapon">): void {
  const { play, blow, attacker } = landing;
  if (blow.dice)
    damageItem(play, parryItem, { victim: defender, amount: rollStrikeDamage(landing), scale: blow.scale });
  const weapon = attacker && itemById(attacker, blow.item);
  if (!attacker || !isWielded(weapon)) return;
  const back = play.roll("blockDamage", defender, parryItem.system.damage);
  const scale = damageScale(parryItem.system);
  play.show({
    key: "Line.BlockDamage",
    data: { name: parryItem.name, points: points(back.value, scale) },
    terms: [back],
  });
  damageItem(play, weapon, { victim: attacker, amount: Math.max(0, back.value), scale });
}
