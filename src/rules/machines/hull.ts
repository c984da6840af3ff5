import { removeCondition } from "../character/conditions.ts";
import { rederive } from "../engine/derive.ts";
import type { Play } from "../engine/play.ts";
import type { RuleSet } from "../engine/rule-set.ts";
import { phrase } from "../message.ts";
import { hasCondition, type Fighter } from "../fighter.ts";
import { penetration, penetrationValue, stopAtArmor } from "../protection/armor.ts";
import { amountIn, soak, type Damage, type LocationDamage } from "../protection/damage.ts";
import { checkVitals } from "../protection/vitals.ts";
import { testAmmunition } from "./ammunition.ts";
import { occupantsOf, SPEED_CONDITIONS, unseat } from "./boarding.ts";
import { isMachine, type Machine } from "./crew.ts";
import { hurtByEjection } from "./ejection.ts";
import { hurtThoseInside, letThrough } from "./inside.ts";
import { rollInternalDamage } from "./internal.ts";
import { hullPool, hullScale, isDestroyed, MAIN_BODY, mainBody, partAt, type Part } from "./locations.ts";
import { ammoExplosions, autoEjection, internalDamage } from "./options.ts";
import { topple } from "./piloting.ts";

const INTERNAL_CHANCE = 30;
/** The percent of its main body that a robot has lost when it throws its crew clear. */
const EJECT_AT = 95;

function losePart(play: Play, machine: Machine, part: Part): void {
  play.conclude("Outcome.PartDestroyed", { location: part.name });
  rederive(play, machine);
  if (isDestroyed(mainBody(machine))) return;
  const flightless = hasCondition(machine, "airborne") && (part.role === "propulsion" || part.role === "powerPlant");
  if (flightless || (part.role === "leg" && !hasCondition(machine, "airborne"))) topple(play, machine);
  if (flightless) removeCondition(play, machine, "airborne");
}

function testInternalDamage(play: Play, machine: Machine, location: string): void {
  if (internalDamage.of(play.book.options) && play.chance("internalDamage", machine, INTERNAL_CHANCE))
    rollInternalDamage(play, machine, location);
}

function strikePart(locationDamage: LocationDamage, machine: Machine, part: Part): void {
  const { play, damage } = locationDamage;
  const { options } = play.book;
  const pool = hullPool(machine);
  const pierceable = pool === "mdc" && !isDestroyed(part) && !locationDamage.skipsArmor && penetration.of(options);
  const pierced = pierceable ? penetrationValue(locationDamage, { value: part.pool.value, max: part.max }) : 0;
  const lost = soak(locationDamage, part.pool, hullScale(machine));
  locationDamage.taken += lost;
  const data = { location: part.name, lost, pool: phrase(`Stat.${pool}`), left: part.pool.value };
  if (lost) play.show({ key: "Line.PartTakes", data, privateTo: machine.id });
  else if (!locationDamage.amount) return;
  if (pierced && damage.penetrated === pierced) play.conclude("Outcome.Penetrated");
  if (part.id !== MAIN_BODY && isDestroyed(part)) losePart(play, machine, part);

  const fromWithin = damage.tags.includes("fromWithin");
  const runsOn = fromWithin && part.id !== MAIN_BODY && locationDamage.amount > 0;
  if (runsOn) return strikePart(locationDamage, machine, mainBody(machine));
  if (machine.system.kind === "powerArmor" && damage.losses.has(part.pool))
    stopAtArmor(locationDamage, hullScale(machine));
  letThrough(locationDamage, machine, part, pierced);
  if (isDestroyed(mainBody(machine))) return void (damage.wreckPierced ||= pierced > 0);
  if (pierced) testInternalDamage(play, machine, part.id);
  if (!fromWithin && ammoExplosions.of(options)) testAmmunition(play, machine, part);
}

/** The card tells what befell those inside once it has told all that befell the machine. */
function tellLast(damage: Damage, befall: () => void): void {
  const { outcome } = damage.play.report;
  const told = outcome.length;
  befall();
  (damage.toldLast ??= []).push(...outcome.splice(told));
}

function ejectCrew(damage: Damage, machine: Machine): void {
  const { play } = damage;
  const crew = occupantsOf(play, machine);
  for (const person of crew) unseat(play, machine, person);
  if (crew.length || machine.system.stockPilot.present) play.conclude("Outcome.Ejects");
  for (const person of crew) if (!hasCondition(person, "dead")) tellLast(damage, () => hurtByEjection(play, person));
}

function testMainBody(damage: Damage, machine: Machine): void {
  const [{ play }, { system }] = [damage, machine];
  const body = mainBody(machine);
  if (hasCondition(machine, "dead")) return;
  const ejects = system.kind === "robot" && system.safety.eject && autoEjection.of(play.book.options);
  if (ejects && body.pool.value * 100 <= body.max * (100 - EJECT_AT)) {
    ejectCrew(damage, machine);
    system.stockPilot.present = false;
    rederive(play, machine);
  }
  checkVitals(play, machine);
  clearWreck(play, machine);
}

/** A wreck is at a standstill, and its crew go back to turns of their own. */
export function clearWreck(play: Play, machine: Fighter): void {
  if (!isMachine(machine) || !hasCondition(machine, "dead")) return;
  for (const condition of ["airborne", ...SPEED_CONDITIONS]) removeCondition(play, machine, condition);
  for (const person of occupantsOf(play, machine)) unseat(play, machine, person);
}

/** Damages a machine and stops the protection pipeline, because the later steps are for living bodies. */
function hitHull(locationDamage: LocationDamage): void {
  const { victim } = locationDamage;
  if (!isMachine(victim)) return;
  locationDamage.stopped = true;
  // Add what penetrated any armour worn over the hull.
  const scale = hullScale(victim);
  Object.assign(locationDamage, { amount: amountIn(locationDamage, scale) + locationDamage.leak, scale, leak: 0 });
  if (locationDamage.amount) strikePart(locationDamage, victim, partAt(victim, locationDamage.location));
}

/** The whole hit lands, on the machine and on those inside, before anyone is thrown clear. */
function finishHit(damage: Damage): void {
  const { play, victim, taken } = damage;
  if (!isMachine(victim)) return;
  tellLast(damage, () => hurtThoseInside(damage, victim));
  // A pilot who lives through a wreck runs the same risk as one whose machine still stands.
  if (damage.wreckPierced && occupantsOf(play, victim, "pilot").some((pilot) => !hasCondition(pilot, "dead")))
    testInternalDamage(play, victim, MAIN_BODY);
  if (taken) testMainBody(damage, victim);
}

export const hullRules: RuleSet = {
  id: "hull",
  damage: [{ id: "lf-inside", stage: "absorb", run: finishHit }],
  protection: [{ id: "hull", stage: "location", run: hitHull }],
};
