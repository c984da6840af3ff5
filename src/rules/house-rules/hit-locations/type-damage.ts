import type { Landing } from "../../attack/landing-context.ts";
import { hasTag } from "../../attack/tags.ts";
import { numberOption } from "../../engine/options.ts";
import type { RuleSet } from "../../engine/rule-set.ts";
import { phrase, who, type Localizable } from "../../message.ts";
import { hasTrait } from "../../fighter.ts";
import { armorAt, armorMet } from "../../protection/armor.ts";
import { amountIn, dealDamage, points, restate, type Damage, type LocationDamage } from "../../protection/damage.ts";
import { knockdown } from "../../protection/knockdown.ts";
import { layersMet } from "../../protection/plates.ts";
import { damageTraits, firesInPatterns } from "./options.ts";
import { spreadIn, typeIn } from "./weapon-kinds.ts";
import * as typeOptions from "./type-options.ts";

const flechetteOnArmor = numberOption(
  { id: "flechetteOnArmor", group: "hitLocations", ours: true, shown: firesInPatterns },
  50,
  0,
  100,
);

const STRESS_STEP = 0.25;

function percentOf(amount: number, percent: number): number {
  return percent > 0 && amount > 0 ? Math.max(1, Math.floor((amount * percent) / 100)) : 0;
}

function scaleDamage(landing: Landing, percent: number, cause: Localizable): void {
  if (percent === 100) return;
  landing.amount = percentOf(landing.amount, percent);
  landing.play.say("Line.TypeShare", { cause, percent, points: points(landing.amount, landing.blow.scale) });
}

function scaleByDamageType(landing: Landing): void {
  const { play, blow, target } = landing;
  const { options } = play.book;
  const type = typeIn(blow);
  if (!type || !blow.dice) return;
  scaleDamage(landing, typeOptions.valueForType(typeOptions.typeDamage, type, options), phrase(`DamageType.${type}`));
  if (hasTag(blow, "dispersed"))
    scaleDamage(landing, typeOptions.beamsInSmoke.of(options), phrase("Pattern.Dispersed"));
  if (type === "ion" && target && (target.type === "machine" || hasTrait(target, "electronic"))) {
    scaleDamage(landing, typeOptions.ionOnElectronics.of(options), phrase("Pattern.Electronics"));
  }
}

/** The extra damage that a sonic hit does for the unbroken run of hits before it. */
export function stressBonus(first: number, earlier: number, compounds: boolean): number {
  return first * (compounds ? (1 + STRESS_STEP) ** Math.min(earlier, 40) - 1 : STRESS_STEP * earlier);
}

function addStress(landing: Landing): void {
  const { play, blow, attacker } = landing;
  if (typeIn(blow) !== "sonic" || !attacker || !blow.target || hasTag(blow, "blast")) return;
  const { stress } = attacker.system;
  if (stress.target !== blow.target) Object.assign(stress, { target: blow.target, hits: 0, first: landing.amount });
  const bonus = Math.floor(stressBonus(stress.first, stress.hits, typeOptions.compoundStress.of(play.book.options)));
  stress.hits += 1;
  landing.amount += bonus;
  if (bonus) play.say("Line.Stress", { hits: stress.hits, bonus, points: points(landing.amount, blow.scale) });
}

function breakStress({ blow, attacker, stopped, damage }: Landing): void {
  if (typeIn(blow) !== "sonic" || !attacker || !(stopped || damage?.harmless) || hasTag(blow, "blast")) return;
  Object.assign(attacker.system.stress, { target: "", hits: 0, first: 0 });
}

function backwash({ play, blow, attacker, amount }: Landing): void {
  const { options } = play.book;
  const close = typeIn(blow) === "particle" && blow.feet <= typeOptions.backwashFeet.of(options);
  const felt = close && !hasTag(blow, "blast") ? percentOf(amount, typeOptions.backwashShare.of(options)) : 0;
  if (!attacker || !felt) return;
  const lead = phrase("Outcome.Backwash", { who: who(attacker) });
  const harm = { victim: attacker, amount: felt, scale: blow.scale, kinds: "particle" };
  dealDamage(play, { ...harm, tags: ["splash", "noKnockdown"], lead });
}

function applyPiercing(damage: Damage): void {
  // What comes through a hull brings its potential with it.
  if (!hasTag(damage, "piercing") || damage.from) return;
  damage.potential = Math.floor((damage.potential * typeOptions.piercingPotential.of(damage.play.book.options)) / 100);
}

function rollKnockback(damage: Damage): void {
  const { play, victim, force } = damage;
  if (typeIn(damage) !== "particle" || victim.type === "machine" || !force || hasTag(damage, "knockdown")) return;
  const percent = typeOptions.particleKnockback.of(play.book.options);
  if (play.chance("knockback", victim, percent)) damage.tags.push("knockdown");
}

function meetsArmor(locationDamage: LocationDamage): boolean {
  if (locationDamage.victim.type === "machine" || armorMet(locationDamage)) return true;
  return layersMet(locationDamage).some(({ place }) => place !== "body");
}

function setAmount(locationDamage: LocationDamage, amount: number, key: string): void {
  restate(locationDamage, amount);
  locationDamage.play.say(key, { points: points(amount, locationDamage.scale) });
}

function landPulse(locationDamage: LocationDamage): void {
  const { play, damage, victim, location, share, amount, scale, skipsArmor } = locationDamage;
  if (typeIn(damage) !== "pulse") return;
  // One point of S.D.C. is nothing to M.D.C. armour, whatever a forcefield took first.
  if (!skipsArmor && armorAt(victim, location)?.armor.system.scale === "md") locationDamage.turned = true;
  if (layersMet(locationDamage).some((plate) => plate.scale === "md" && plate.place !== "body"))
    locationDamage.turned = true;
  if (!amount) return;
  if (meetsArmor(locationDamage)) return setAmount(locationDamage, 1, "Line.PulseOnArmor");
  const percent = typeOptions.pulseOnFlesh.of(play.book.options);
  // Counted in S.D.C. after an S.D.C. field, it could round to more than the whole pulse would do.
  const most = amountIn({ play, damage, amount: percentOf(share.amount, percent), scale: damage.scale }, scale);
  setAmount(locationDamage, Math.min(most, percentOf(amount, percent)), "Line.PulseOnFlesh");
}

function landFlechettes(locationDamage: LocationDamage): void {
  if (spreadIn(locationDamage.damage) !== "flechette" || !locationDamage.amount || !meetsArmor(locationDamage)) return;
  setAmount(
    locationDamage,
    percentOf(locationDamage.amount, flechetteOnArmor.of(locationDamage.play.book.options)),
    "Line.FlechetteOnArmor",
  );
}

export const typeDamageRules: RuleSet = {
  id: "typeDamage",
  when: damageTraits.of,
  traits: [{ id: "electronic", group: "body" }],
  landing: [
    { id: "typeDamage", stage: "damage", run: scaleByDamageType },
    { id: "stress", stage: "damage", run: addStress },
    { id: "stressBroken", stage: "effects", always: true, run: breakStress },
    { id: "backwash", stage: "effects", run: backwash },
  ],
  damage: [
    { id: "typeEffects", stage: "amount", run: applyPiercing },
    { id: "lf-knockback", stage: "effects", before: "knockdown", when: knockdown.of, run: rollKnockback },
  ],
  // This runs once the strike has found a gap or not, and before any armour rule reads the amount.
  protection: [{ id: "pulse", stage: "rating", after: "armorRating", run: landPulse }],
};

export const flechetteRules: RuleSet = {
  id: "flechettes",
  when: firesInPatterns,
  options: [flechetteOnArmor],
  protection: [{ id: "flechettes", stage: "rating", after: "armorRating", run: landFlechettes }],
};
