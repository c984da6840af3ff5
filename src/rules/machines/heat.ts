import type { Attack } from "../attack/attack-context.ts";
import type { Play } from "../engine/play.ts";
import type { RuleSet } from "../engine/rule-set.ts";
import { phrase, who } from "../message.ts";
import { hasCondition, itemsOf } from "../fighter.ts";
import type { Upkeep } from "../round/upkeep.ts";
import type { Profile, Technology } from "../shooting/fields.ts";
import { loadedIn, roundMaximum, strongest } from "../shooting/guns.ts";
import { blowUp, detonate } from "./ammunition.ts";
import { isMachine, type Machine } from "./crew.ts";
import { countedShot } from "./gunnery.ts";
import { rollInternalDamage } from "./internal.ts";
import { mountClass, mountLocation, type Gun } from "./mounts.ts";
import { energyHeat, mountedCookOff } from "./options.ts";

export const SAFE_MELEES = 2;
export const SAFE_VOLLEYS = 3;

const COOK_OFF = { aRound: 5, aMissile: 3, wreck: 15, wreckAMelee: 5 };
const HEAT_FACTORS: Partial<Record<Technology, number>> = { plasma: 4, ion: 8, particle: 8, laser: 10 };
const OVERHEATED = { explosion: 5, electronics: 10 };
const SHUTDOWN = "1D4";

/** The profile that sets an energy weapon's heat: its strongest single shot. */
function heatedProfile({ system }: Gun): Profile | undefined {
  const singles = Object.values(system.profiles).filter(({ rounds }) => rounds === 1);
  return strongest(singles);
}

/** The melees of bursts that an energy weapon takes to reach its safety limit; undefined for a pulse weapon. */
export function meleesToShutdown(gun: Gun): number | undefined {
  const profile = mountClass(gun) === "energy" ? heatedProfile(gun) : undefined;
  const factor = HEAT_FACTORS[gun.system.technology] ?? 0;
  return profile && Math.max(1, Math.round((roundMaximum(profile) * factor) / 100));
}

function cookOffRounds(play: Play, machine: Machine, gun: Gun, profile: Profile, rounds: number): void {
  const { mount, ammo } = gun.system;
  if (mount.run < SAFE_MELEES) return;
  mount.hotRounds += rounds;
  play.say("Line.HotRounds", { name: gun.name, count: mount.hotRounds });
  if (!loadedIn(gun.system) || !play.chance("mountCookOff", machine, COOK_OFF.aRound * mount.hotRounds)) return;
  play.conclude("Outcome.MountCooksOff", { name: gun.name });
  const wreck = COOK_OFF.wreck + COOK_OFF.wreckAMelee * (mount.run - SAFE_MELEES);
  if (play.chance("mountWreck", machine, wreck)) detonate(play, machine, gun, profile, 1);
  else ammo.value = Math.max(0, ammo.value - profile.rounds);
}

function cookOffMissiles(play: Play, machine: Machine, gun: Gun, profile: Profile, missiles: number): void {
  const { mount, volley } = gun.system;
  mount.hotRounds += missiles;
  const over = mount.hotRounds - SAFE_VOLLEYS * volley;
  if (over <= 0) return;
  play.say("Line.HotRounds", { name: gun.name, count: over });
  if (!loadedIn(gun.system) || !play.chance("mountCookOff", machine, COOK_OFF.aMissile * over)) return;
  detonate(play, machine, gun, profile, 1);
}

function testCookOff(attack: Attack): void {
  const { play, shot } = attack;
  const counted = countedShot(attack);
  if (!counted || !shot) return;
  const { machine, gun, rounds } = counted;
  if (mountClass(gun) === "ballistic") cookOffRounds(play, machine, gun, shot.profile, rounds);
  if (mountClass(gun) === "launcher") cookOffMissiles(play, machine, gun, shot.profile, rounds);
}

function testEnergyHeat(play: Play, machine: Machine, gun: Gun): void {
  const { name, system } = gun;
  const [limit, profile] = [meleesToShutdown(gun), heatedProfile(gun)];
  if (!limit || !profile || system.mount.run < limit) return;
  if (machine.system.safety.shutdown) {
    Object.assign(system.mount, { run: 0, offlineFor: play.roll("shutdown", machine, SHUTDOWN).value });
    return play.conclude("Outcome.ShutsDown", { name, count: system.mount.offlineFor });
  }
  const over = system.mount.run - limit;
  if (over === 0) return;
  play.say("Line.PastShutdown", { who: who(machine), name, count: over });
  if (play.chance("heatExplosion", machine, OVERHEATED.explosion * over)) {
    Object.assign(system.mount, { destroyed: true, run: 0 });
    const lead = phrase("Outcome.MountExplodes", { name });
    blowUp(play, machine, mountLocation(machine, gun), profile, 2 * roundMaximum(profile), lead);
  } else if (play.chance("heatElectronics", machine, OVERHEATED.electronics * over)) rollInternalDamage(play, machine);
}

/** A melee without a burst, or without a missile, cools a weapon right down. So does the end of the fight. */
function updateMountHeat({ play, fighter }: Upkeep): void {
  if (!isMachine(fighter)) return;
  for (const gun of itemsOf(fighter, "gun")) {
    const { mount } = gun.system;
    const hot = !mount.destroyed && (mountClass(gun) === "launcher" ? mount.fired > 0 : mount.bursting);
    if (mount.offlineFor > 0 && --mount.offlineFor === 0) play.conclude("Outcome.BackOnline", { name: gun.name });
    Object.assign(mount, { fired: 0, bursting: false }, hot ? { run: mount.run + 1 } : { run: 0, hotRounds: 0 });
    const tested = hot && energyHeat.of(play.book.options) && !hasCondition(fighter, "dead");
    if (tested && fighter.melee) testEnergyHeat(play, fighter, gun);
    if (!fighter.melee) Object.assign(mount, { run: 0, hotRounds: 0, offlineFor: 0 });
  }
}

export const machineHeatRules: RuleSet = {
  id: "machineHeat",
  attack: [{ id: "mountedCookOff", stage: "heat", when: mountedCookOff.of, run: testCookOff }],
  upkeep: [{ id: "mountedHeat", stage: "equipment", run: updateMountHeat }],
};
