import { removeCondition } from "../character/conditions.ts";
import { rederive } from "../engine/derive.ts";
import type { Play } from "../engine/play.ts";
import type { RuleSet } from "../engine/rule-set.ts";
import { phrase, who } from "../message.ts";
import { type Fighter, hasCondition } from "../fighter.ts";
import { penetration, penetrationValue } from "../protection/armor.ts";
import { dealDamage, soak, type LocationDamage } from "../protection/damage.ts";
import { checkVitals } from "../protection/vitals.ts";
import { testAmmunition } from "./ammunition.ts";
import { occupantsOf, SPEED_CONDITIONS, unseat } from "./boarding.ts";
import { isMachine, type Machine } from "./crew.ts";
import { hurtByEjection } from "./ejection.ts";
import { hurtInside, rollInternalDamage } from "./internal.ts";
import { hullPool, isDestroyed, MAIN_BODY, mainBody, partAt, type Part } from "./locations.ts";
import { ammoExplosions, autoEjection, internalDamage } from "./options.ts";
import { topple } from "./piloting.ts";

const INTERNAL_CHANCE = 30;
/** The percent of its main body that a robot has lost when it throws its crew clear. */
const EJECT_AT = 95;
/** The parts of a suit that have some of the wearer in them. */
const WORN: readonly Part["role"][] = ["body", "head", "arm", "leg"];

/** Whoever is inside that part of a suit of power armour. */
export function wearerAt(play: Play, machine: Machine, { role }: Part): Fighter | undefined {
  return machine.system.kind === "powerArmor" && WORN.includes(role) ? occupantsOf(play, machine)[0] : undefined;
}

/** Damage that penetrates a part of a suit, or is left once the part is destroyed, hurts the wearer. */
function hurtWearer(locationDamage: LocationDamage, machine: Machine, part: Part, pierced: number): void {
  const { play, amount, scale } = locationDamage;
  const wearer = wearerAt(play, machine, part);
  if (!wearer) return;
  hurtInside(play, wearer, pierced);
  const lead = phrase("Outcome.HurtInside", { who: who(wearer) });
  if (amount > 0) dealDamage(play, { victim: wearer, amount, scale, tags: ["noKnockdown"], lead });
}

function losePart(play: Play, machine: Machine, part: Part): void {
  play.conclude("Outcome.PartDestroyed", { location: part.name });
  rederive(play, machine);
  const flightless = hasCondition(machine, "airborne") && (part.role === "propulsion" || part.role === "powerPlant");
  if (flightless || (part.role === "leg" && !hasCondition(machine, "airborne"))) topple(play, machine);
  if (flightless) removeCondition(play, machine, "airborne");
}

function strikePart(locationDamage: LocationDamage, machine: Machine, part: Part): void {
  const { play, damage } = locationDamage;
  const { options } = play.book;
  const pool = hullPool(machine);
  const pierceable = pool === "mdc" && !isDestroyed(part) && !locationDamage.skipsArmor && penetration.of(options);
  const pierced = pierceable ? penetrationValue(locationDamage, part.max) : 0;
  const standing = { value: Math.max(0, part.pool.value) };
  const lost = soak(locationDamage, standing, pool === "mdc" ? "md" : "sdc");
  part.pool.value -= lost;
  locationDamage.taken += lost;
  const data = { location: part.name, lost, pool: phrase(`Stat.${pool}`), left: part.pool.value };
  if (lost) play.show({ key: "Line.PartTakes", data, privateTo: machine.id });
  else if (!locationDamage.amount) return play.conclude("Outcome.Harmless");
  if (pierced && damage.penetrated === pierced) play.conclude("Outcome.Penetrated");
  if (part.id !== MAIN_BODY && isDestroyed(part)) losePart(play, machine, part);

  const fromWithin = damage.tags.includes("fromWithin");
  const runsOn = fromWithin && part.id !== MAIN_BODY && locationDamage.amount > 0;
  if (runsOn) return strikePart(locationDamage, machine, mainBody(machine));
  hurtWearer(locationDamage, machine, part, pierced);
  if (isDestroyed(mainBody(machine))) return;
  if (pierced && internalDamage.of(options) && play.chance("internalDamage", machine, INTERNAL_CHANCE)) {
    rollInternalDamage(play, machine, part.id);
  }
  if (!fromWithin && ammoExplosions.of(options)) testAmmunition(play, machine, part);
}

function ejectCrew(play: Play, machine: Machine, outcome: string): void {
  const crew = occupantsOf(play, machine);
  for (const person of crew) unseat(play, machine, person);
  if (crew.length || machine.system.stockPilot.present) play.conclude(outcome);
  for (const person of crew) hurtByEjection(play, person);
}

function testMainBody(play: Play, machine: Machine): void {
  const { system } = machine;
  const body = mainBody(machine);
  if (hasCondition(machine, "dead")) return;
  const ejects = system.kind === "robot" && system.safety.eject && autoEjection.of(play.book.options);
  if (ejects && body.pool.value * 100 <= body.max * (100 - EJECT_AT)) {
    ejectCrew(play, machine, "Outcome.Ejects");
    system.stockPilot.present = false;
    rederive(play, machine);
  }
  checkVitals(play, machine);
  if (!hasCondition(machine, "dead")) return;
  for (const condition of ["airborne", ...SPEED_CONDITIONS]) removeCondition(play, machine, condition);
  // The crew of a wreck go back to turns of their own.
  for (const person of occupantsOf(play, machine)) unseat(play, machine, person);
}

/** Damages a machine and stops the protection pipeline, because the later steps are for living bodies. */
function hitHull(locationDamage: LocationDamage): void {
  const { play, victim } = locationDamage;
  if (!isMachine(victim)) return;
  locationDamage.stopped = true;
  // Add what penetrated any armour worn over the hull.
  locationDamage.amount += locationDamage.leak;
  if (!locationDamage.amount) return;
  strikePart(locationDamage, victim, partAt(victim, locationDamage.location));
  if (locationDamage.taken) testMainBody(play, victim);
}

export const hullRules: RuleSet = {
  id: "hull",
  protection: [{ id: "hull", stage: "location", run: hitHull }],
};
