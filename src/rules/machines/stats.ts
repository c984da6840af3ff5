import { helplessCondition } from "../character/conditions.ts";
import { rowsAtLevel } from "../effects/active.ts";
import { applyRows } from "../effects/stats.ts";
import { derive, type Derivation } from "../engine/derive.ts";
import type { Play } from "../engine/play.ts";
import type { Rulebook, RuleSet } from "../engine/rule-set.ts";
import { RuleError } from "../errors.ts";
import { phrase, total, who, type Message } from "../message.ts";
import { hasCondition, statOf, type Fighter } from "../fighter.ts";
import { BONUSES, type Bonus } from "../stats.ts";
import { isMachine, occupants, type Machine } from "./crew.ts";
import type { Malfunction } from "./fields.ts";
import { isWalker, lostPart, type Part } from "./locations.ts";
import { trainingIn } from "./training.ts";

/** The attributes that a machine takes from its pilot. Strength and speed are the machine's own. */
const PILOT_ATTRIBUTES = ["iq", "me", "ma", "pp", "pe"] as const;

/** The penalties for each malfunction. These numbers are our own. */
const PENALTIES: Partial<Record<Malfunction, Partial<Record<Bonus, number>>>> = {
  actuators: { strike: -2, parry: -2, dodge: -2 },
  drive: { dodge: -2 },
  power: { actions: -1 },
};

/** Why a machine can neither act nor defend itself, whatever actions its pilot has. */
export function whyCannotAct(book: Rulebook, machine: Machine): Message | undefined {
  const { operator } = machine.derived;
  if (lostPart(machine, "powerPlant")) return phrase("Refusal.NoPower", { who: who(machine) });
  if (!operator)
    return machine.system.stockPilot.present ? undefined : phrase("Refusal.NoPilot", { who: who(machine) });
  const condition = helplessCondition(book, operator);
  if (!condition) return undefined;
  return phrase("Refusal.Helpless", { who: who(operator), condition: phrase(`Condition.${condition}`) });
}

export function refuseIfIdle(play: Play, machine: Machine): void {
  const cause = whyCannotAct(play.book, machine);
  if (cause) throw new RuleError(cause.key, cause.data);
}

/** The lost part that keeps a machine where it is: a leg if it is on foot, or else its thrusters or wheels. */
export function crippledBy(machine: Machine): Part | undefined {
  const onFoot = isWalker(machine) && !hasCondition(machine, "airborne");
  return lostPart(machine, "powerPlant") ?? lostPart(machine, onFoot ? "leg" : "propulsion");
}

function findPilot({ book, world, fighter }: Derivation): void {
  if (!isMachine(fighter)) return;
  const { occasion } = fighter.derived;
  const pilot = occasion?.operator ?? occupants(fighter, (id) => world.actor(id), "pilot")[0];
  if (pilot) fighter.derived.operator = derive(book, pilot, world, occasion);
}

function addTrait({ derived }: Fighter, trait: string): void {
  if (!derived.traits.includes(trait)) derived.traits.push(trait);
}

/** A machine gets its pilot's training and senses. Power armour also gets their moves, except automatic dodge. */
function carriesOver(book: Rulebook, machine: Machine, trait: string): boolean {
  const group = book.traits.find(({ id }) => id === trait)?.group;
  if (group === "moves") return machine.system.kind === "powerArmor" && trait !== "autoDodge";
  return group === "training" || group === "senses";
}

function addPilot({ book, add }: Derivation, machine: Machine, pilot: Fighter): void {
  const label = phrase("Term.Pilot");
  const { stats, thresholds } = machine.derived;
  for (const attribute of PILOT_ATTRIBUTES) stats[attribute] = [{ label, value: statOf(pilot, attribute) }];
  for (const bonus of BONUSES) if (bonus !== "damage") add(bonus, label, statOf(pilot, bonus));
  for (const trait of pilot.derived.traits) if (carriesOver(book, machine, trait)) addTrait(machine, trait);
  Object.assign(thresholds, pilot.derived.thresholds);
}

function addTraining(derivation: Derivation, machine: Machine): void {
  const { add } = derivation;
  const training = trainingIn(machine, machine.derived.operator);
  if (!training) return;
  const { label, table, level } = training;
  addTrait(machine, "trained");
  const rows = rowsAtLevel(table.effects, level, { label });
  applyRows(derivation, rows);
  // Rolls look here for an automatic dodge, and for what holds only sometimes.
  machine.derived.rows.push(...rows.filter(({ row }) => row.kind === "stat" || row.kind === "trait"));
  if (hasCondition(machine, "airborne")) {
    add("strike", phrase("Term.WhileFlying"), table.whileFlying.strike);
    add("dodge", phrase("Term.WhileFlying"), table.whileFlying.dodge);
    if (table.whileFlying.autoDodge) addTrait(machine, "autoDodge");
  } else if (hasCondition(machine, "running")) add("dodge", phrase("Term.WhileRunning"), table.whileRunning.dodge);
}

function addPilotAndTraining(derivation: Derivation): void {
  const { fighter: machine, add } = derivation;
  if (!isMachine(machine)) return;
  const { operator } = machine.derived;
  const { stockPilot, malfunctions } = machine.system;
  if (operator) addPilot(derivation, machine, operator);
  else if (stockPilot.present) add("actions", phrase("Term.StockPilot"), stockPilot.actions);
  if (operator || stockPilot.present) addTraining(derivation, machine);
  if (hasCondition(machine, "airborne")) addTrait(machine, "flying");
  for (const malfunction of malfunctions) {
    const label = phrase(`Machine.Internal.${malfunction}`);
    for (const bonus of BONUSES) add(bonus, label, PENALTIES[malfunction]?.[bonus] ?? 0);
  }
}

function removeActionsIfIdle({ book, fighter, add }: Derivation): void {
  if (isMachine(fighter) && whyCannotAct(book, fighter)) {
    add("actions", phrase("Term.Idle"), -total(fighter.derived.stats.actions));
  }
}

function removeSpeedIfCrippled({ fighter, add }: Derivation): void {
  if (isMachine(fighter) && crippledBy(fighter)) add("spd", phrase("Term.Crippled"), -statOf(fighter, "spd"));
}

export const machineStatRules: RuleSet = {
  id: "machineFigures",
  derive: [
    { id: "pilot", stage: "base", run: findPilot },
    { id: "pilotAndTraining", stage: "totals", run: addPilotAndTraining },
    { id: "idleMachine", stage: "conditions", run: removeActionsIfIdle },
    { id: "lf-crippled", stage: "conditions", run: removeSpeedIfCrippled },
  ],
};
