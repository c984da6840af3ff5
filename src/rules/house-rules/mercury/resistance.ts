import { hasTag } from "../../attack/tags.ts";
import type { Scale } from "../../dice/parse.ts";
import type { Derivation } from "../../engine/derive.ts";
import { numberOption, toggleOption } from "../../engine/options.ts";
import type { RuleSet } from "../../engine/rule-set.ts";
import { who, type Localizable } from "../../message.ts";
import { hasTrait, type Fighter } from "../../fighter.ts";
import { isMachine, type Machine } from "../../machines/crew.ts";
import { wearerAt } from "../../machines/inside.ts";
import { hullScale, partAt } from "../../machines/locations.ts";
import { plateReached, separateHits } from "../../protection/armor.ts";
import { bodyScale, fleshScale } from "../../protection/body.ts";
import { amountIn, convertScale, originOf, points, type LocationDamage } from "../../protection/damage.ts";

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
  const warhead = originOf(damage).landing?.blow.warhead;
  return !hasTag(damage, "splash") && (warhead === "piercing" || warhead === "sabot" || hasTag(damage, "piercing"));
}

/** Converts the damage to the armour's scale and subtracts its resistance. S.D.C. armour resists no mega-damage. */
function resist(locationDamage: LocationDamage, name: Localizable, capacity: number, scale: Scale): void {
  const { play, victim } = locationDamage;
  const { options } = play.book;
  const { damage } = locationDamage;
  if (scale === "sdc" && originOf(damage).scale === "md") return;
  const share = isPiercing(locationDamage) ? piercingResistance.of(options) : 100;
  const most = Math.floor((resistanceOf(capacity) * share) / 100) * separateHits(locationDamage);
  const whole = convertScale(locationDamage.share.amount, damage.scale, scale, options);
  if (scale === "md" && whole <= most) locationDamage.turned = true;
  const incoming = amountIn(locationDamage, scale);
  const resisted = Math.min(incoming, most);
  if (!resisted) return;
  Object.assign(locationDamage, { amount: incoming - resisted, scale });
  const data = { name, resisted, points: points(incoming, scale), capacity };
  play.show({ key: share === 100 ? "Line.Resists" : "Line.ResistsPiercing", data, privateTo: victim.id });
  if (!locationDamage.amount && locationDamage.damage.shares.length === 1) play.conclude("Outcome.ResistedByArmor");
}

/** The wearer is bruised by what the armour absorbs. That is S.D.C. damage, so it seldom troubles a mega-damage being. */
function spill(locationDamage: LocationDamage, capacity: number, scale: Scale, wearer: Fighter): void {
  const { play, toughness = 1 } = locationDamage;
  const lost = Math.min(Math.max(0, capacity), amountIn(locationDamage, scale)) * toughness;
  const bruise = Math.floor((lost * SPILL[scale]) / 100);
  locationDamage.bruise += bruise;
  const data = { who: who(wearer), percent: SPILL[scale], points: points(bruise, "sdc") };
  if (bruise) play.show({ key: "Line.Spills", data, privateTo: wearer.id });
}

function resistWithArmor(locationDamage: LocationDamage): void {
  const { victim, backed } = locationDamage;
  const plate = plateReached(locationDamage);
  if (!plate || plate.pool.value <= 0) return;
  const { name, pool, scale } = plate;
  resist(locationDamage, name, pool.value, scale);
  // Only the armour that is next to the skin bruises.
  if (!isMachine(victim) && !backed) spill(locationDamage, pool.value, scale, victim);
}

/** A machine's hull resists like armour. Only power armour is worn closely enough to bruise its pilot. */
function resistWithHull(locationDamage: LocationDamage, machine: Machine): void {
  const part = partAt(machine, locationDamage.location);
  resist(locationDamage, part.name, part.pool.value, hullScale(machine));
  const wearer = wearerAt(locationDamage.play, machine, part);
  if (wearer) spill(locationDamage, part.pool.value, hullScale(machine), wearer);
}

function resistWithBody(locationDamage: LocationDamage): void {
  const { play, victim } = locationDamage;
  if (hasTag(locationDamage.damage, "bypassArmor")) return;
  if (isMachine(victim)) return resistWithHull(locationDamage, victim);
  if (!hidesResist.of(play.book.options) || fleshScale(victim) !== "md") return;
  // A hide that would have resisted the blow itself is not bruised by it.
  locationDamage.bruise = 0;
  resist(locationDamage, who(victim), victim.system.mdc.value, "md");
}

/** M.D.C. is taken at its word unless its owner is marked mortal. A race may give that mark, and Supernatural lifts it. */
function noteMortal({ fighter }: Derivation): void {
  if (!isMachine(fighter) && hasTrait(fighter, "lf-mortal") && !hasTrait(fighter, "supernatural"))
    fighter.derived.mortal = true;
}

/** A mortal's M.D.C. stays as it is on the sheet, but loses one point for each point of S.D.C. damage. */
function explainMortal({ play, victim, amount, leak, bruise }: LocationDamage): void {
  if (amount + leak + bruise > 0 && bodyScale(victim) !== fleshScale(victim))
    play.show({ key: "Line.Mortal", data: { who: who(victim) }, privateTo: victim.id });
}

export const resistanceRules: RuleSet = {
  id: "resistance",
  options: [resistance, piercingResistance, hidesResist, mortalsAreSdc],
  traits: [
    { id: "lf-mortal", group: "body", when: mortalsAreSdc.of },
    { id: "supernatural", group: "body", when: mortalsAreSdc.of },
  ],
  derive: [{ id: "lf-mortal", stage: "totals", when: mortalsAreSdc.of, run: noteMortal }],
  protection: [
    { id: "resistance", stage: "rating", when: resistance.of, run: resistWithArmor },
    { id: "bodyResistance", stage: "armor", when: resistance.of, run: resistWithBody },
    { id: "mortalsAreSdc", stage: "location", when: mortalsAreSdc.of, run: explainMortal },
  ],
};
