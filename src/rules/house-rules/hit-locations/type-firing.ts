import { attackCount } from "../../attack/attack.ts";
import type { Attack } from "../../attack/attack-context.ts";
import type { RuleSet } from "../../engine/rule-set.ts";
import { RuleError } from "../../errors.ts";
import { phrase, term, who } from "../../message.ts";
import { hasTrait, type ItemSystem } from "../../fighter.ts";
import { knockDown } from "../../protection/knockdown.ts";
import { FIRE_MODES, type FireMode } from "../../shooting/fire-modes.ts";
import { situationModifiers } from "../../situation/situation.ts";
import type { DamageType } from "./fields.ts";
import { damageTraits } from "./options.ts";
import { valueForType, TYPE_OPTIONS, typeDrain, typeRange, typeStrike } from "./type-options.ts";
import { damageTypeOf, typeIn } from "./weapon-kinds.ts";

const AUTOMATIC = ["three", "short", "long", "clip"];
const PIERCING: readonly DamageType[] = ["laser", "magnetic"];
const DISPERSED: readonly DamageType[] = ["laser", "particle"];
/** Damage types with flavour text of their own. The Core text does not cover them, or gives a silent laser a noise. */
const HAS_OWN_FLAVOUR: readonly DamageType[] = ["pulse", "laser", "hiLaser", "sonic"];

/** Plasma overheats past three rounds and a particle beam has no bursts, unless the gun is built for them. */
function allowsBurst(gun: ItemSystem<"gun">, mode: string): boolean {
  const type = damageTypeOf(gun);
  if (gun.pattern.keepsModes || gun.rateOfFire === "burstOnly") return true;
  return type === "plasma" ? mode === "three" || gun.pattern.spread === "miniGun" : type !== "particle";
}

const LIMITED_MODES = FIRE_MODES.filter(({ id }) => AUTOMATIC.includes(id)).map((mode): FireMode => ({
  ...mode,
  override: true,
  fits: (gun, profile) => mode.fits(gun, profile) && allowsBurst(gun, mode.id),
}));

/** Whether the attack is made in, say, vacuum or smoke: per the dialog, or per the scene if those modifiers are off. */
function isInSurroundings({ play, situation }: Attack, family: string, id: string): boolean {
  if (!situationModifiers.of(play.book.options)) return play.world.surroundings?.[family] === id;
  // Training cancels the modifier, but the vacuum is there all the same.
  const asked = play.form.fields.find((input) => input.id === family)?.value;
  return asked === id || situation.some((modifier) => modifier.id === id);
}

function applyType(attack: Attack): void {
  const { play, shot, blow } = attack;
  const type = typeIn(blow);
  if (!shot || !type) return;
  const { options } = play.book;
  const airless = isInSurroundings(attack, "medium", "vacuum");
  if (type === "sonic" && airless) throw new RuleError("Refusal.NoAir", { name: blow.name });
  blow.terms.push(term(`DamageType.${type}`, valueForType(typeStrike, type, options)));
  if (shot.mode.muscle) return;
  const range = Math.ceil(((blow.notes.range ?? 0) * Math.max(1, valueForType(typeRange, type, options))) / 100);
  blow.notes.range = type === "magnetic" && airless ? 0 : range;
  if (PIERCING.includes(type)) blow.tags.push("piercing");
  if (type === "pulse") blow.tags.push("knockdown");
  if (DISPERSED.includes(type) && isInSurroundings(attack, "smoke", "smoke")) blow.tags.push("dispersed");
  if (play.report.flavour && HAS_OWN_FLAVOUR.includes(type)) play.report.flavour = phrase(`TypeFlavour.${type}`);
}

/** A power-hungry gun spends extra charges with each pull of the trigger. A launcher's rounds are exempt. */
function drainExtraCharges(attack: Attack): void {
  const { play, attacker, shot, blow } = attack;
  const type = typeIn(blow);
  if (!shot || !type || shot.mode.muscle || shot.gun.system.frame === "launcher") return;
  const { ammo } = shot.gun.system;
  const count = Math.min(
    ammo.max && ammo.value,
    valueForType(typeDrain, type, play.book.options) * attackCount(attack),
  );
  if (count <= 0) return;
  ammo.value -= count;
  play.show({ key: "Line.PowerHungry", data: { count, left: ammo.value }, privateTo: attacker.id });
}

/** In a vacuum, a magnetic gun's recoil knocks down a shooter who has no vacuum training. */
function recoil(attack: Attack): void {
  const { play, attacker, blow } = attack;
  if (typeIn(blow) !== "magnetic" || attacker.type === "machine" || hasTrait(attacker, "vacuumTraining")) return;
  if (!isInSurroundings(attack, "medium", "vacuum")) return;
  play.say("Line.RecoilInVacuum", { who: who(attacker) });
  knockDown(play, attacker);
}

export const typeFiringRules: RuleSet = {
  id: "typeFiring",
  when: damageTraits.of,
  options: TYPE_OPTIONS,
  fireModes: LIMITED_MODES,
  attack: [
    { id: "typeTraits", stage: "means", run: applyType },
    { id: "powerHungry", stage: "cost", run: drainExtraCharges },
    { id: "magneticRecoil", stage: "heat", run: recoil },
  ],
};
