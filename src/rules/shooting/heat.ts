import type { Attack } from "../attack/attack-context.ts";
import { toggleOption } from "../engine/options.ts";
import type { Play } from "../engine/play.ts";
import type { RuleSet } from "../engine/rule-set.ts";
import { phrase, who } from "../message.ts";
import { itemsOf, type Fighter, type ItemData, type ItemSystem, type MeleeRecord } from "../fighter.ts";
import { addMark, hasMark } from "../marks.ts";
import { bandOf } from "../numbers.ts";
import { loseActions } from "../round/actions.ts";
import type { Upkeep } from "../round/upkeep.ts";
import { MELEES_IN } from "../time.ts";
import { burstHeat, coolFromBursts, countBurst, isPastSafeBursts, safeBursts } from "./burst-heat.ts";
import { LASER_COOLING, type Fault, type Frame } from "./fields.ts";
import { isFirearm } from "./guns.ts";

type Gun = ItemData<"gun">;

export const overheating = toggleOption({ id: "overheating", group: "failures" });

const COOLING_MINUTES = 3 * 60;
const COOK_OFF_ROLL = 5;
/** In more actions of fire than this, a quarter of the rest cook off without a roll. */
const MOST_COOK_OFF_ROLLS = 20;
const BURNOUT = { percent: 10, perMelee: 5 };

/** A revolver has no limit. Semi-automatics count as assault rifles, and railguns as machineguns. */
const BALLISTIC_SAFE: Partial<Record<Frame, number>> = {
  revolver: Infinity,
  pistol: 20,
  smg: 50,
  boltRifle: 7,
  semiRifle: 35,
  rifle: 35,
  shotgun: 5,
};
const MACHINEGUN_SAFE = 70;

const ION_SAFE = 40;

const ION_FAULTS: { from: number; fault: Fault }[] = [
  { from: 1, fault: "overload" },
  { from: 2, fault: "runaway" },
  { from: 35, fault: "stalled" },
  { from: 61, fault: "ruined" },
  { from: 91, fault: "stutter" },
];

/** Which of the three sets of failure rules a gun follows. Plasma is nearest to ion. */
export function failureClass({ technology }: ItemSystem<"gun">): "ballistic" | "laser" | "ion" {
  if (technology === "laser") return "laser";
  return technology === "ion" || technology === "particle" || technology === "plasma" ? "ion" : "ballistic";
}

/** The rounds that a gun can fire this melee without risk, as its heat stands. */
export function safeRounds(gun: ItemSystem<"gun">): number {
  const kind = failureClass(gun);
  if (kind === "ion") return gun.safeRounds ?? ION_SAFE;
  if (kind === "laser") return Math.max(0, (gun.safeRounds ?? LASER_COOLING[gun.maker]) - 10 * gun.heat);
  const listed = gun.technology === "rail" ? MACHINEGUN_SAFE : (BALLISTIC_SAFE[gun.frame] ?? MACHINEGUN_SAFE);
  return Math.max(0, (gun.safeRounds ?? listed) - gun.heat);
}

export function roundsFired(record: MeleeRecord | undefined, gun: { id: string }): number {
  return (record?.fired ?? []).reduce((sum, { item, rounds }) => sum + (item === gun.id ? rounds : 0), 0);
}

/** Whether every pull of the trigger is a long burst. */
export function isRunaway({ fault, runsAway }: ItemSystem<"gun">): boolean {
  return fault === "runaway" || (runsAway && fault !== "none");
}

/** A second fault cures nothing: a ruined or overloading gun stays so, and a runaway one runs away until repaired. */
export function setFault(play: Play, gun: Gun, fault: Fault, melees = 0): void {
  const { system } = gun;
  if (system.fault === "ruined" || (system.fault === "overload" && fault !== "ruined")) return;
  const stutters = fault === "runaway" && system.fault === "stutter";
  const runsAway = stutters || (fault !== "runaway" && isRunaway(system));
  if (runsAway || system.runsAway) system.runsAway = runsAway;
  if (!stutters) Object.assign(system, { fault, faultFor: melees });
  play.conclude("Outcome.Fault", { name: gun.name, fault: phrase(`Fault.${fault}`) });
}

/** Ends a gun's fault. Only a repair stops it running away. */
export function clearFault(system: ItemSystem<"gun">, repaired: boolean): void {
  system.fault = !repaired && isRunaway(system) ? "runaway" : "none";
  system.runsAway &&= false;
  system.faultFor = 0;
}

function cookOff(play: Play, shooter: Fighter, hotActions: number): void {
  for (let action = 0; action < Math.min(hotActions, MOST_COOK_OFF_ROLLS); action++) {
    const roll = play.die("cookOff", shooter, 20);
    play.say(roll <= COOK_OFF_ROLL ? "Line.CookOff" : "Line.NoCookOff", { roll });
    if (roll > COOK_OFF_ROLL) continue;
    loseActions(shooter, 1);
    play.conclude("Outcome.CookOff");
  }
  const count = Math.floor(((hotActions - MOST_COOK_OFF_ROLLS) * COOK_OFF_ROLL) / 20);
  if (count <= 0) return;
  play.say("Line.MoreCookOffs", { count });
  loseActions(shooter, count);
}

function burnOut(play: Play, shooter: Fighter, gun: Gun): void {
  if (hasMark(shooter, "hot", gun.id)) return;
  addMark(shooter, "hot", gun.id);
  const percent = BURNOUT.percent + BURNOUT.perMelee * gun.system.overheatedFor;
  if (play.chance("burnout", shooter, percent)) setFault(play, gun, "burnout", COOLING_MINUTES * MELEES_IN.minute);
}

function rollIonFault(play: Play, shooter: Fighter, gun: Gun): void {
  const roll = play.die("ionFault", shooter, 100);
  const fault = bandOf(ION_FAULTS, roll)?.fault ?? "stalled";
  play.say("Line.IonFault", { roll });
  // It explodes after a minute for each charge left, so an empty one just burns out its electronics.
  const minutes = fault === "overload" ? gun.system.ammo.value : 0;
  setFault(play, gun, fault === "overload" && !minutes ? "ruined" : fault, minutes * MELEES_IN.minute);
}

function testHeat(attack: Attack): void {
  const { play, attacker, shot, blow, actions } = attack;
  // Guns built into a machine have its cooling, and rules of their own.
  if (!shot || !isFirearm(shot.gun.system) || attacker.type === "machine") return;
  const { gun } = shot;
  const fired = roundsFired(attacker.melee?.now, gun) || blow.rounds;
  const safe = safeRounds(gun.system);
  const kind = failureClass(gun.system);
  const tooManyBursts = kind !== "ballistic" && countBurst(attack, gun);
  if (fired > safe) play.say("Line.Overheats", { name: gun.name, fired, safe });
  else if (!tooManyBursts) return;
  if (kind === "laser") burnOut(play, attacker, gun);
  else if (kind === "ion") rollIonFault(play, attacker, gun);
  else cookOff(play, attacker, Math.ceil((Math.min(fired - safe, blow.rounds) * actions) / blow.rounds));
}

function updateHeat({ play, fighter }: Upkeep): void {
  if (fighter.type === "machine") return;
  for (const gun of itemsOf(fighter, "gun")) {
    const { system } = gun;
    const fired = roundsFired(fighter.melee?.last, gun);
    const before = safeRounds(system);
    const hot = fired > before || (fired > 0 && isPastSafeBursts(system, play.book.options));
    coolFromBursts(fighter, gun, play.book.options);
    system.overheatedFor = fighter.melee && hot ? system.overheatedFor + 1 : 0;
    const tracksHeat = isFirearm(system) && failureClass(system) !== "ion" && Number.isFinite(before);
    // Once the fight is over there is time for any barrel to cool.
    system.heat = tracksHeat && fighter.melee ? Math.max(0, system.heat + (fired ? Math.min(1, before) : -1)) : 0;
    if (!fighter.melee || safeRounds(system) === before) continue;
    const data = { who: who(fighter), name: gun.name, safe: safeRounds(system) };
    play.show({ key: fired ? "Line.Warms" : "Line.Cools", data, privateTo: fighter.id });
  }
}

export const heatRules: RuleSet = {
  id: "heat",
  when: overheating.of,
  options: [
    overheating,
    { ...burstHeat, shown: overheating.of },
    { ...safeBursts, shown: (options) => overheating.of(options) && burstHeat.of(options) },
  ],
  attack: [{ id: "heat", stage: "heat", run: testHeat }],
  upkeep: [{ id: "heat", stage: "equipment", run: updateHeat }],
};
