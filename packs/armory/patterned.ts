import type { PackItem } from "../entry.ts";
import { full } from "../pick.ts";

type Gun = PackItem<"gun">;

function gun(name: string, icon: string, text: string, system: Gun["system"]): Gun {
  return { name, icon, type: "gun", system: { description: `<p>${text}</p>`, ...system } };
}

const RIFLE = { proficiency: "energyRifle", rateOfFire: "aimedOnly" } as const;
const CHARGE = { technology: "explosive", frame: "grenade", proficiency: "smallThrown" } as const;

/** Weapons with special effects under the Hit locations rules. Without those rules, each is a plain gun. */
// prettier-ignore
export default [
  gun("Hailstorm Mini-Gun", "minigun", "Six barrels and a motor. With hit locations it rakes a whole cone.",
    { technology: "ballistic", frame: "machinegun", rateOfFire: "burstOnly", proficiency: "heavy", profiles: { main: { damage: "8D6", scale: "sdc", rounds: 20, perBurst: true } }, pattern: { spread: "miniGun", strength: 14 }, safeRounds: 200, range: 600, ammo: full(400), weight: 48, cost: 9000 }),
  gun("Scythe Cutting Laser", "laser-burst", "A shipbreaker's beam that stays lit. With hit locations it sweeps across two of them.",
    { ...RIFLE, profiles: { main: { damage: "5D6" } }, pattern: { damageType: "hiLaser" }, range: 800, ammo: full(16), weight: 15, cost: 24000 }),
  gun("Tuning Fork", "resonance", "A quarry tool that shakes stone apart. With hit locations each hit in a row is worse than the last.",
    { ...RIFLE, technology: "ion", profiles: { main: { damage: "2D6" } }, pattern: { damageType: "sonic" }, range: 300, ammo: full(20), weight: 10, cost: 13000 }),
  gun("Mulekick Riot Gun", "sonic-boom", "It throws a slap of force. With hit locations it floors the unarmoured and does next to nothing to a plate.",
    { ...RIFLE, technology: "ion", profiles: { main: { damage: "4D6", scale: "sdc" } }, pattern: { damageType: "pulse" }, range: 150, ammo: full(20), weight: 8, cost: 5000 }),
  gun("Doormat Mines", "land-mine", "Attack with one, for free, when somebody steps on it. With hit locations it takes the legs first.",
    { ...CHARGE, profiles: { main: { damage: "1D6x10" } }, pattern: { spread: "mine" }, fuse: { timed: false }, range: 0, ammo: full(2), weight: 10, cost: 2400 }),
  gun("Doorbell Grenades", "stun-grenade", "All noise and no splinters. With hit locations they stun, and do no damage.",
    { ...CHARGE, profiles: { main: { damage: "6D6", scale: "sdc", blast: 15 } }, pattern: { spread: "concussion" }, range: 100, ammo: full(4), weight: 3, cost: 500 }),
  gun("Tin Opener", "rocket", "One guided, shaped charge in a throwaway tube. It is among the few things carried by hand that can hurt a spacecraft.",
    { technology: "explosive", frame: "launcher", proficiency: "heavy", profiles: { main: { damage: "2D4x10", warhead: "piercing" } }, pattern: { guidance: "missile", techLevel: 2, antiShip: true }, range: 3000, ammo: full(1), clips: 0, weight: 18, cost: 15000 }),
];
