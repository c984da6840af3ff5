import type { Derivation } from "../engine/derive.ts";
import type { Play } from "../engine/play.ts";
import { RuleError } from "../errors.ts";
import { phrase, who } from "../message.ts";
import { hasTrait, itemsOf, statOf, type Fighter, type ItemData } from "../fighter.ts";

export type Power = ItemData<"power">;

const SPELL_STRENGTH_LEVELS = [3, 7, 10, 13];

export function isMagic({ system }: Pick<Power, "system">): boolean {
  return system.kind !== "psionic";
}

export function isMage(fighter: Fighter): boolean {
  return hasTrait(fighter, "mage") || itemsOf(fighter, "power").some(isMagic);
}

export function poolOf(power: Pick<Power, "system">): "ppe" | "isp" {
  return isMagic(power) ? "ppe" : "isp";
}

export function energyFor({ system }: Fighter, power: Power): number {
  return isMagic(power) ? system.ppe.value + system.surplus : system.isp.value;
}

export function refuseIfDrained(caster: Fighter, power: Power): void {
  const [{ cost }, left] = [power.system, energyFor(caster, power)];
  if (cost === 0 || cost <= left) return;
  const pool = phrase(`Stat.${poolOf(power)}`);
  throw new RuleError("Refusal.TooLittleEnergy", { who: who(caster), name: power.name, cost, pool, left });
}

/** Pays for a power, from surplus P.P.E. first. Outside a tracked fight, any surplus left after a spell is lost. */
export function spendEnergy(play: Play, caster: Fighter, power: Power): void {
  const [{ cost }, pool] = [power.system, poolOf(power)];
  const drawn = pool === "ppe" ? Math.min(cost, caster.system.surplus) : 0;
  caster.system.surplus -= drawn;
  caster.system[pool].value -= cost - drawn;
  if (pool === "ppe" && !caster.melee) loseSurplus(play, caster);
  const data = { who: who(caster), cost, pool: phrase(`Stat.${pool}`), left: energyFor(caster, power) };
  play.show({ key: "Line.SpendsEnergy", data, privateTo: caster.id });
}

export function loseSurplus(play: Play, fighter: Fighter): void {
  const lost = fighter.system.surplus;
  if (!lost) return;
  fighter.system.surplus = 0;
  play.show({ key: "Line.SurplusFades", data: { who: who(fighter), lost }, privateTo: fighter.id });
}

/** Adds to a pool, up to its maximum, and tells how much went in. */
export function refill(fighter: Fighter, pool: "hp" | "sdc" | "mdc" | "ppe" | "isp", amount: number): number {
  const gained = Math.max(0, Math.min(amount, statOf(fighter, pool) - fighter.system[pool].value));
  fighter.system[pool].value += gained;
  return gained;
}

/** An NPC's listed spell strength already counts its level. */
export function addSpellStrength({ fighter, flat, add }: Derivation): void {
  if (!isMage(fighter) || (flat && fighter.system.bonuses.spellStrength !== 0)) return;
  const { level } = fighter.system;
  const steps = SPELL_STRENGTH_LEVELS.filter((from) => level >= from).length;
  add("spellStrength", phrase("Term.CasterLevel", { level }), steps);
}
