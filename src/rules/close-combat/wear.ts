import { isGranted } from "../abilities/granted.ts";
import type { Landing } from "../attack/landing-context.ts";
import { hasTag } from "../attack/tags.ts";
import { damageScale } from "../dice/parse.ts";
import { phrase, total } from "../message.ts";
import { isItem, itemById, type Fighter, type ItemData } from "../fighter.ts";
import { dealDamage, points } from "../protection/damage.ts";
import { kindsOfStrike } from "../protection/kinds.ts";
import { damageItem, isNatural, isWielded, type Wielded } from "./wielding.ts";

/** Rolls the damage that a stopped strike would have done. */
export function rollStrikeDamage({ play, blow }: Landing): number {
  const terms = [play.roll("damage", { id: blow.attacker }, blow.dice), ...blow.damageTerms];
  const amount = Math.max(1, total(terms)) * blow.multiplier;
  play.show({ key: "Line.DamageRoll", data: { points: points(amount, blow.scale) }, terms });
  return amount;
}

/** A weapon that is called up cannot be dropped or broken, but is no part of its owner either. */
function isBodily(item: Wielded): boolean {
  return isNatural(item) && !(isGranted(item) && item.conjured);
}

/** Damages what has met a strike. Bare arms and natural weapons are part of the defender, who takes it. */
function takeWear({ play, blow }: Landing, victim: Fighter, item: ItemData | undefined, amount: number): void {
  const harm = { victim, amount, scale: blow.scale };
  if (isWielded(item) && !isBodily(item)) return damageItem(play, item, harm);
  const lead = item ? phrase("Outcome.NaturalTakes", { name: item.name }) : phrase("Outcome.ArmsTake");
  const [location, kinds] = [item ? "body" : "leftArm", kindsOfStrike(blow)];
  if (amount) dealDamage(play, { ...harm, location, kinds, tags: ["noKnockdown"], lead });
}

/** The parrying item or arm takes a third of the damage. An arm or a soft item takes all of an edged strike's. */
export function parryWear(landing: Landing, defender: Fighter, parryItem: ItemData | undefined): void {
  if (isItem(parryItem, "weapon") && parryItem.system.durability.max === 0 && !isBodily(parryItem)) return;
  const soft = !isItem(parryItem, "weapon") || parryItem.system.soft;
  const full = rollStrikeDamage(landing);
  takeWear(landing, defender, parryItem, soft && hasTag(landing.blow, "edged") ? full : Math.floor(full / 3));
}

/** In a block, each weapon takes the other's damage roll. */
export function blockWear(landing: Landing, defender: Fighter, parryItem: ItemData<"weapon">): void {
  const { play, blow, attacker } = landing;
  if (blow.dice) takeWear(landing, defender, parryItem, rollStrikeDamage(landing));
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
