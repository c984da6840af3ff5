import type { Derivation } from "../engine/derive.ts";
import type { Play } from "../engine/play.ts";
import { RuleError } from "../errors.ts";
import { phrase, who, type Message, type Term } from "../message.ts";
import { hasTrait, itemsOf, statOf, type Fighter, type ItemData } from "../fighter.ts";
import type { PowerUse } from "./casting-time.ts";

export type EnergyPool = "ppe" | "isp";

export interface Price {
  pool: EnergyPool;
  cost: number;
}

export type Power = ItemData<"power"> & {
  /** Set when an ability or a device, which has a `level`, is used as a power. `mundane` is neither magic nor psionics. */
  standIn?: { pool: EnergyPool; mundane?: boolean; level?: number };
};

const SPELL_STRENGTH_LEVELS = [3, 7, 10, 13];

export function isMagic({ system }: Pick<Power, "system">): boolean {
  return system.kind !== "psionic";
}

export function isMage(fighter: Fighter): boolean {
  return hasTrait(fighter, "mage") || itemsOf(fighter, "power").some(isMagic);
}

export function poolOf(power: Pick<Power, "system" | "standIn">): EnergyPool {
  return power.standIn?.pool ?? (isMagic(power) ? "ppe" : "isp");
}

export function beginUse(play: Play, caster: Fighter, power: Power): PowerUse {
  play.report.title = power.name;
  const unlimited = play.form.toggle("ignoreLimits", false, { fold: "more" });
  const refuse: PowerUse["refuse"] = (key, data) => {
    if (!unlimited) throw new RuleError(key, data);
    play.say("Line.LimitIgnored", { limit: phrase(key, data) });
  };
  return { play, caster, power, refuse };
}

export function energyIn({ system }: Fighter, pool: EnergyPool): number {
  return pool === "ppe" ? system.ppe.value + system.surplus : system.isp.value;
}

export function energyFor(fighter: Fighter, power: Power): number {
  return energyIn(fighter, poolOf(power));
}

function refuseIfShort(fighter: Fighter, name: string, { pool, cost }: Price): void {
  const left = energyIn(fighter, pool);
  if (cost === 0 || cost <= left) return;
  throw new RuleError("Refusal.TooLittleEnergy", { who: who(fighter), name, cost, pool: phrase(`Stat.${pool}`), left });
}

export function refuseIfDrained(caster: Fighter, power: Power): void {
  refuseIfShort(caster, power.name, { pool: poolOf(power), cost: power.system.cost });
}

/** Pays from surplus P.P.E. first. Outside a tracked fight, any surplus that is left afterwards is lost. */
export function payEnergy(play: Play, fighter: Fighter, name: string, { pool, cost }: Price): void {
  refuseIfShort(fighter, name, { pool, cost });
  const drawn = pool === "ppe" ? Math.min(cost, fighter.system.surplus) : 0;
  fighter.system.surplus -= drawn;
  fighter.system[pool].value -= cost - drawn;
  if (pool === "ppe" && !fighter.melee) loseSurplus(play, fighter);
  const data = { who: who(fighter), cost, pool: phrase(`Stat.${pool}`), left: energyIn(fighter, pool) };
  play.show({ key: "Line.SpendsEnergy", data, privateTo: fighter.id });
}

export function spendEnergy(play: Play, caster: Fighter, power: Power): void {
  const { cost } = power.system;
  if (cost || !power.standIn) payEnergy(play, caster, power.name, { pool: poolOf(power), cost });
}

/** What a card says of a power that makes no strike. */
export function outcomeOfUse(power: Power): Message {
  const [{ cost }, pool] = [power.system, phrase(`Stat.${poolOf(power)}`)];
  if (power.standIn && !cost) return phrase("Outcome.AbilityUsed");
  return phrase(isMagic(power) && !power.standIn ? "Outcome.Cast" : "Outcome.PowerUsed", { cost, pool });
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

export function levelStrength(level: number): Term {
  const value = SPELL_STRENGTH_LEVELS.filter((from) => level >= from).length;
  return { label: phrase("Term.CasterLevel", { level }), value };
}

/** An NPC's listed spell strength already counts its level. */
export function addSpellStrength({ fighter, flat, add }: Derivation): void {
  if (!isMage(fighter) || (flat && fighter.system.bonuses.spellStrength !== 0)) return;
  const { label, value } = levelStrength(fighter.system.level);
  add("spellStrength", label, value);
}

/** The level at which a power works: its device's, or else its user's. */
export function levelOf({ caster, power }: Pick<PowerUse, "caster" | "power">): number {
  return power.standIn?.level ?? caster.system.level;
}

/** A device has the spell strength of its own level, whoever uses it. */
export function spellStrengthOf(caster: Fighter, { standIn }: Power): number {
  return standIn?.level ? levelStrength(standIn.level).value : statOf(caster, "spellStrength");
}

/** The kind of damage that goes without saying for a power; none for a `mundane` one. */
export function natureOf(power: Pick<Power, "system" | "standIn">): ("magic" | "psionic")[] {
  return power.standIn?.mundane ? [] : [isMagic(power) ? "magic" : "psionic"];
}
