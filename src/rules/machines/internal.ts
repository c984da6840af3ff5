import { rederive } from "../engine/derive.ts";
import type { Play } from "../engine/play.ts";
import type { RuleSet } from "../engine/rule-set.ts";
import { phrase, who } from "../message.ts";
import { itemsOf, type Fighter } from "../fighter.ts";
import { fleshScale, leakInto } from "../protection/body.ts";
import { dealDamage } from "../protection/damage.ts";
import type { Upkeep } from "../round/upkeep.ts";
import { occupantsOf } from "./boarding.ts";
import { isMachine, type Machine } from "./crew.ts";
import type { Malfunction } from "./fields.ts";
import { mountLocation } from "./mounts.ts";
import { INTERNAL_RESULTS, internalTable } from "./options.ts";

const WEAPONS_DELAY = "1D4";
const SHOCK = "2D6";

/** Harms someone inside a machine as penetration does: point for point, or by half for a mega-damage being. */
function hurtInside(play: Play, victim: Fighter, amount: number): void {
  const [scale, taken] = [fleshScale(victim), leakInto(victim, amount)];
  const lead = phrase("Outcome.HurtInside", { who: who(victim) });
  const tags = ["bypassField", "bypassArmor", "noKnockdown"] as const;
  if (taken) dealDamage(play, { victim, amount: taken, scale, kinds: "electricity", tags, lead });
}

function addMalfunction(play: Play, machine: Machine, malfunction: Malfunction): void {
  if (!machine.system.malfunctions.includes(malfunction)) machine.system.malfunctions.push(malfunction);
  rederive(play, machine);
  play.conclude("Outcome.Malfunction", { what: phrase(`Machine.Internal.${malfunction}`) });
}

/** Destroys a weapon at the pierced location or, if there is none, any of the machine's weapons. */
function wreckWeapon(play: Play, machine: Machine, location: string): void {
  const whole = itemsOf(machine, "gun").filter(({ system }) => !system.mount.destroyed);
  const near = whole.filter((gun) => mountLocation(machine, gun) === location);
  const guns = near.length ? near : whole;
  const gun = guns[guns.length > 1 ? play.die("whichWeapon", machine, guns.length) - 1 : 0];
  if (!gun) return;
  gun.system.mount.destroyed = true;
  play.conclude("Outcome.MountWrecked", { name: gun.name });
}

function startWeaponsFailing(play: Play, machine: Machine): void {
  const { system } = machine;
  if (system.weaponsFailIn || system.malfunctions.includes("weapons")) return;
  system.weaponsFailIn = play.roll("weaponsFail", machine, WEAPONS_DELAY).value;
  play.conclude("Outcome.WeaponsFailing", { count: system.weaponsFailIn });
}

export function rollInternalDamage(play: Play, machine: Machine, location = ""): void {
  const roll = play.die("internal", machine, 100);
  const result = INTERNAL_RESULTS[internalTable.of(play.book.options).findIndex((most) => roll <= most)] ?? "sparks";
  play.say("Line.InternalDamage", { roll, what: phrase(`Machine.Internal.${result}`) });
  if (result === "weapon") wreckWeapon(play, machine, location);
  else if (result === "weapons") startWeaponsFailing(play, machine);
  else if (result === "shock") {
    for (const pilot of occupantsOf(play, machine, "pilot"))
      hurtInside(play, pilot, play.roll("shock", machine, SHOCK).value);
  } else if (result !== "sparks") addMalfunction(play, machine, result);
}

function countDownWeaponFailure({ play, fighter }: Upkeep): void {
  if (!isMachine(fighter) || fighter.system.weaponsFailIn === 0) return;
  fighter.system.weaponsFailIn = fighter.melee ? fighter.system.weaponsFailIn - 1 : 0;
  if (fighter.system.weaponsFailIn === 0) addMalfunction(play, fighter, "weapons");
}

export const internalRules: RuleSet = {
  id: "internalDamage",
  upkeep: [{ id: "weaponsFailing", stage: "timers", run: countDownWeaponFailure }],
};
