import type { Attack } from "../attack/attack-context.ts";
import { addCondition, removeCondition } from "../character/conditions.ts";
import type { Command } from "../engine/command.ts";
import { choicesOf } from "../engine/form.ts";
import type { Play } from "../engine/play.ts";
import type { RuleSet } from "../engine/rule-set.ts";
import { RuleError } from "../errors.ts";
import { phrase, term, who } from "../message.ts";
import { hasCondition, hasTrait, type ActorData, type Fighter } from "../fighter.ts";
import type { Damage } from "../protection/damage.ts";
import { spendActions } from "../round/actions.ts";
import { detectTerms } from "../situation/detect.ts";
import { MODIFIERS } from "../situation/modifier-tables.ts";
import { situationModifiers } from "../situation/situation.ts";
import { percentModifier, rollUnder } from "../skills/skill-roll.ts";
import { occupantsOf, commandedMachine, shareSpeed } from "./boarding.ts";
import { wastesAction } from "./control.ts";
import { isMachine, type Machine } from "./crew.ts";
import { isWalker, lostPart } from "./locations.ts";
import { topple } from "./piloting.ts";
import { crippledBy, refuseIfIdle } from "./stats.ts";

export const MEDIUMS = ["ground", "air", "water"] as const;
type Medium = (typeof MEDIUMS)[number];

/** In miles an hour. The speed at which a robot's walk becomes a run is our own. */
const SPEEDS = { walk: 10, slow: 40 };
const MPH_PER_SPD = 0.68;
const COMPENSATED = ["walking", "running", "slowVehicle", "fastVehicle"];

/** A machine with no speeds filled in goes over the ground as fast as its Spd says. */
export function listedSpeeds({ system: { speeds, attributes } }: ActorData<"machine">): Record<Medium, number> {
  const listed = MEDIUMS.some((medium) => speeds[medium] > 0);
  return listed ? speeds : { ...speeds, ground: Math.round(attributes.spd * MPH_PER_SPD) };
}

/** A lost leg stops a machine walking, and lost thrusters or wheels stop the rest. A damaged drive halves speed. */
export function topSpeed(machine: ActorData<"machine">, medium: Medium): number {
  const { malfunctions } = machine.system;
  const speeds = listedSpeeds(machine);
  const requiredRole = medium === "ground" && isWalker(machine) ? "leg" : "propulsion";
  if (lostPart(machine, requiredRole) || lostPart(machine, "powerPlant")) return 0;
  return malfunctions.includes("drive") ? Math.floor(speeds[medium] / 2) : speeds[medium];
}

function speedConditionAt(machine: Machine, medium: Medium, speed: number): string | undefined {
  if (speed === 0) return undefined;
  if (speed > SPEEDS.slow) return "fastVehicle";
  if (medium !== "ground" || !isWalker(machine)) return "slowVehicle";
  return speed > SPEEDS.walk ? "running" : "walking";
}

function setSpeedCondition(play: Play, machine: Machine, condition: string | undefined): void {
  for (const { id, family } of play.book.conditions) if (family === "movement") removeCondition(play, machine, id);
  if (condition && situationModifiers.of(play.book.options)) addCondition(play, machine, condition);
  for (const rider of occupantsOf(play, machine)) shareSpeed(play, machine, rider);
}

function drive(play: Play, command: Command): undefined {
  const machine = commandedMachine(play, command);
  const able = MEDIUMS.filter((each) => listedSpeeds(machine)[each] > 0);
  const choices = choicesOf("Machine.Medium", able.length ? able : ["ground" as const]);
  const initial = hasCondition(machine, "airborne") ? "air" : undefined;
  const { id: medium, label } = play.form.select("travel", choices, { buttons: true, initial });
  const most = topSpeed(machine, medium);
  const speed = play.form.number("mph", Math.min(SPEEDS.slow, most), { max: most });
  if (speed > 0 || medium === "air") {
    refuseIfIdle(play, machine);
    if (hasCondition(machine, "anchored")) throw new RuleError("Refusal.Anchored", { who: who(machine) });
    if (hasCondition(machine, "prone")) throw new RuleError("Refusal.MachineDown", { who: who(machine) });
    if (most === 0) throw new RuleError("Refusal.CannotFly", { who: who(machine) });
  }
  setSpeedCondition(play, machine, speedConditionAt(machine, medium, speed));
  if (medium === "air") addCondition(play, machine, "airborne");
  else removeCondition(play, machine, "airborne");
  const still = medium === "air" ? "Outcome.Hovers" : "Outcome.Halts";
  play.conclude(speed ? "Outcome.Drives" : still, { speed, medium: label });
  if (medium === "ground" && lostPart(machine, "leg")) topple(play, machine);
}

/** A machine that has lost what moves it stops, and so do those aboard. */
function haltIfCrippled({ play, victim }: Damage): void {
  if (isMachine(victim) && crippledBy(victim)) setSpeedCondition(play, victim, undefined);
}

function anchor(play: Play, machine: Machine): void {
  if (hasCondition(machine, "airborne")) throw new RuleError("Refusal.AnchorInAir", { who: who(machine) });
  if (hasCondition(machine, "prone")) throw new RuleError("Refusal.MachineDown", { who: who(machine) });
  setSpeedCondition(play, machine, undefined);
  addCondition(play, machine, "anchored");
  play.conclude("Outcome.Anchors");
}

function anchorToFire({ play, attacker, shot }: Attack): void {
  if (!shot?.gun.system.mount.anchors || !hasTrait(attacker, "pylons") || hasCondition(attacker, "anchored")) return;
  const machine = play.fighter(attacker.id);
  if (isMachine(machine)) anchor(play, machine);
}

function togglePylons(play: Play, command: Command): undefined {
  const machine = commandedMachine(play, command);
  refuseIfIdle(play, machine);
  if (!hasCondition(machine, "anchored")) {
    if (!hasTrait(machine, "pylons")) throw new RuleError("Refusal.NoPylons", { who: who(machine) });
    return void anchor(play, machine);
  }
  spendActions(play, machine, 1);
  if (wastesAction(play, machine)) return;
  removeCondition(play, machine, "anchored");
  play.conclude("Outcome.Retracts");
  if (lostPart(machine, "leg")) topple(play, machine);
}

function lookFor(play: Play, looker: Fighter, machine: Machine, modifier: number): void {
  const terms = [...detectTerms(play, looker, machine), term("Term.Situation", modifier)];
  const { passed } = rollUnder(play, "detect", looker, phrase("Line.Detect"), terms);
  play.conclude(passed ? "Outcome.Spots" : "Outcome.Overlooks", { who: who(looker) });
}

function beSpotted(play: Play, command: Command): undefined {
  const machine = commandedMachine(play, command);
  const modifier = percentModifier(play);
  const lookers = command.targets.flatMap(({ id }) => (id === machine.id ? [] : (play.find(id) ?? [])));
  if (!lookers.length) throw new RuleError("Refusal.NoLookers");
  for (const looker of lookers) lookFor(play, looker, machine, modifier);
}

export const movementRules: RuleSet = {
  id: "machineMovement",
  traits: ["pylons", "conspicuous", "stabilized"].map((id) => ({ id, group: "machine" })),
  conditions: [
    { id: "airborne", icon: "jetpack", altersFigures: true },
    { id: "anchored", icon: "anchor" },
  ],
  modifiers: MODIFIERS.filter(({ id }) => COMPENSATED.includes(id)).map((modifier) => ({
    ...modifier,
    override: true,
    when: situationModifiers.of,
    cancelledBy: ["stabilized"],
  })),
  attack: [{ id: "pylons", stage: "cost", run: anchorToFire }],
  damage: [{ id: "lf-halts", stage: "effects", run: haltIfCrippled }],
  commands: [
    {
      id: "drive",
      icon: "fa-solid fa-gauge-high",
      offered: (fighter, item) => !item && isMachine(fighter),
      open: drive,
    },
    {
      id: "pylons",
      icon: "fa-solid fa-anchor",
      quick: true,
      offered(fighter, item) {
        if (item || !isMachine(fighter)) return false;
        return hasCondition(fighter, "anchored") ? [{ label: phrase("Command.retract") }] : hasTrait(fighter, "pylons");
      },
      open(play, command) {
        if (hasCondition(play.fighter(command.actor), "anchored")) play.report.title = phrase("Command.retract");
        return togglePylons(play, command);
      },
    },
    {
      id: "beSpotted",
      icon: "fa-solid fa-binoculars",
      targeted: true,
      offered: (fighter, item) => !item && isMachine(fighter) && [{ minor: true }],
      open: beSpotted,
    },
  ],
};
