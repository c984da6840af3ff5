import { hasTag } from "../../attack/tags.ts";
import { strengthClass } from "../../close-combat/strength.ts";
import type { Scale } from "../../dice/parse.ts";
import { numberOption, toggleOption } from "../../engine/options.ts";
import type { RuleSet } from "../../engine/rule-set.ts";
import { phrase, who, type Localizable } from "../../message.ts";
import { hasTrait, itemsOf, termsOf, type Fighter } from "../../fighter.ts";
import { isMachine, type Machine } from "../../machines/crew.ts";
import { wearerAt } from "../../machines/hull.ts";
import { partAt } from "../../machines/locations.ts";
import { armorAt } from "../../protection/armor.ts";
import { bodyScale } from "../../protection/body.ts";
import { amountIn, convertScale, dealDamage, points, type LocationDamage } from "../../protection/damage.ts";

export const resistance = toggleOption({ id: "resistance", group: "damage" }, false);
const optionInfo = { group: "damage", shown: resistance.of };
const piercingResistance = numberOption({ id: "piercingResistance", ours: true, ...optionInfo }, 50, 0, 100);
const hidesResist = toggleOption({ id: "hidesResist", ...optionInfo }, false);
export const mortalsAreSdc = toggleOption({ id: "mortalsAreSdc", group: "damage" }, false);

/** The percent of an armour's loss that its wearer feels. */
const SPILL = { md: 10, sdc: 20 };

/** Resistance is a tenth of the armour's remaining points, so it drops as the armour wears. */
export function resistanceOf(capacity: number): number {
  return Math.floor(Math.max(0, capacity) / 10);
}

function isPiercing({ damage }: LocationDamage): boolean {
  const warhead = damage.landing?.blow.warhead;
  return !hasTag(damage, "splash") && (warhead === "piercing" || warhead === "sabot" || hasTag(damage, "piercing"));
}

/** Converts the damage to the armour's scale and subtracts its resistance. S.D.C. armour resists no mega-damage. */
function resist(locationDamage: LocationDamage, name: Localizable, capacity: number, scale: Scale): void {
  const { play, victim } = locationDamage;
  const { options } = play.book;
  const incoming = amountIn(locationDamage, scale);
  if (!incoming || (scale === "sdc" && locationDamage.damage.scale === "md")) return;
  const share = isPiercing(locationDamage) ? piercingResistance.of(options) : 100;
  const resisted = Math.min(incoming, Math.floor((resistanceOf(capacity) * share) / 100));
  if (!resisted) return;
  Object.assign(locationDamage, { amount: incoming - resisted, scale });
  const data = { name, resisted, points: points(incoming, scale), capacity };
  play.show({ key: share === 100 ? "Line.Resists" : "Line.ResistsPiercing", data, privateTo: victim.id });
  if (!locationDamage.amount && locationDamage.damage.shares.length === 1) play.conclude("Outcome.ResistedByArmor");
}

/** The bruising that the wearer feels. It is S.D.C. damage, so it seldom troubles a mega-damage wearer. */
function spillFrom(locationDamage: LocationDamage, capacity: number, scale: Scale, wearer: Fighter): number {
  const { play } = locationDamage;
  const lost = Math.min(capacity, amountIn(locationDamage, scale));
  const spill = Math.floor((lost * SPILL[scale]) / 100);
  const data = { who: who(wearer), percent: SPILL[scale], points: points(spill, "sdc") };
  if (spill) play.show({ key: "Line.Spills", data, privateTo: wearer.id });
  return spill;
}

function resistWithArmor(locationDamage: LocationDamage): void {
  const { play, victim, damage } = locationDamage;
  const piece =
    locationDamage.skipsArmor || !locationDamage.amount ? undefined : armorAt(victim, locationDamage.location);
  if (!piece) return;
  const { name, system } = piece.armor;
  resist(locationDamage, name, piece.pool.value, system.scale);
  const spill = spillFrom(locationDamage, piece.pool.value, system.scale, victim);
  const scale = isMortal(victim) && mortalsAreSdc.of(play.book.options) ? "sdc" : bodyScale(victim);
  const felt = convertScale(spill, "sdc", scale, play.book.options);
  locationDamage.leak += felt;
  damage.penetrated += felt;
}

/** A machine's hull resists like armour. Only power armour is worn closely enough to bruise its pilot. */
function resistWithHull(locationDamage: LocationDamage, machine: Machine): void {
  const { play } = locationDamage;
  const part = partAt(machine, locationDamage.location);
  const { name, pool } = part;
  resist(locationDamage, name, pool.value, bodyScale(machine));
  const wearer = wearerAt(play, machine, part);
  const amount = wearer && spillFrom(locationDamage, Math.max(0, pool.value), bodyScale(machine), wearer);
  if (!wearer || !amount) return;
  const lead = phrase("Outcome.HurtInside", { who: who(wearer) });
  dealDamage(play, { victim: wearer, amount, scale: "sdc", tags: ["bypassField", "bypassArmor", "noKnockdown"], lead });
}

function resistWithBody(locationDamage: LocationDamage): void {
  const { play, victim } = locationDamage;
  const { options } = play.book;
  if (hasTag(locationDamage.damage, "bypassArmor")) return;
  if (isMachine(victim)) {
    resistWithHull(locationDamage, victim);
  } else if (
    hidesResist.of(options) &&
    bodyScale(victim) === "md" &&
    !(mortalsAreSdc.of(options) && isMortal(victim))
  ) {
    resist(locationDamage, who(victim), victim.system.mdc.value, "md");
  }
}

/** A living thing whose M.D.C. comes neither from the supernatural nor from bionics. */
function isMortal(fighter: Fighter): boolean {
  if (fighter.type === "machine" || strengthClass(fighter) !== "ordinary" || hasTrait(fighter, "supernatural"))
    return false;
  const implants = itemsOf(fighter, "implant");
  return !termsOf(fighter, "mdc").some(({ label }) => implants.some(({ name }) => name === label));
}

/** A mortal's M.D.C. stays as it is on the sheet, but loses one point for each point of S.D.C. damage. */
function countAsSdc(locationDamage: LocationDamage): void {
  const { play, victim } = locationDamage;
  if (!locationDamage.amount || bodyScale(victim) !== "md" || !isMortal(victim)) return;
  Object.assign(locationDamage, { amount: amountIn(locationDamage, "sdc"), scale: "md" });
  play.show({ key: "Line.Mortal", data: { who: who(victim) }, privateTo: victim.id });
}

export const resistanceRules: RuleSet = {
  id: "resistance",
  options: [resistance, piercingResistance, hidesResist, mortalsAreSdc],
  traits: [{ id: "supernatural", group: "body", when: mortalsAreSdc.of }],
  protection: [
    { id: "resistance", stage: "rating", when: resistance.of, run: resistWithArmor },
    { id: "bodyResistance", stage: "armor", when: resistance.of, run: resistWithBody },
    { id: "mortalsAreSdc", stage: "location", when: mortalsAreSdc.of, run: countAsSdc },
  ],
};
