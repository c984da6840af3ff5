import { addCondition, helplessCondition, removeCondition } from "../character/conditions.ts";
import { refuseIfGripped } from "../close-combat/grips.ts";
import { letGo } from "../close-combat/holds.ts";
import { rederive } from "../engine/derive.ts";
import type { Command } from "../engine/command.ts";
import type { RuleOptions } from "../engine/options.ts";
import type { Choice } from "../engine/answers.ts";
import type { Play } from "../engine/play.ts";
import type { RuleSet } from "../engine/rule-set.ts";
import { RuleError } from "../errors.ts";
import { phrase, who } from "../message.ts";
import { hasCondition, type ActorData, type Fighter } from "../fighter.ts";
import { actionsLeft, spendActions } from "../round/actions.ts";
import { isMachine, machineAround, occupants, type Machine } from "./crew.ts";
import { SEATS, type Seat } from "./fields.ts";
import { ammoExplosions, autoEjection, energyHeat } from "./options.ts";
import { goesAt } from "./pace.ts";
import { whyEliteUnused } from "./training.ts";

const SWITCHES = ["shutdown", "hotload", "eject"] as const;

/** The conditions that say how fast a vehicle is going, which everyone in it shares. */
export const SPEED_CONDITIONS = ["slowVehicle", "fastVehicle"];

export function commandedMachine(play: Play, command: Command): Machine {
  const machine = play.fighter(command.actor);
  if (!isMachine(machine)) throw new RuleError("Refusal.NotAMachine", { who: who(machine) });
  return machine;
}

export function occupantsOf(play: Play, machine: Machine, seat?: Seat): Fighter[] {
  return occupants(machine, (id) => play.find(id), seat);
}

export function seatCount({ system }: ActorData<"machine">, seat: Seat): number {
  return seat === "pilot" ? 1 : system.seats[seat];
}

export function shareSpeed(play: Play, machine: Machine, rider: Fighter): void {
  for (const condition of SPEED_CONDITIONS) {
    if (goesAt(machine, condition)) addCondition(play, rider, condition);
    else removeCondition(play, rider, condition);
  }
}

export function unseat(play: Play, machine: Machine | undefined, person: Fighter): void {
  person.system.aboard = { machine: "", seat: "passenger" };
  for (const condition of SPEED_CONDITIONS) removeCondition(play, person, condition);
  if (!machine) return;
  machine.system.crew = machine.system.crew.filter(({ actor }) => actor !== person.id);
  rederive(play, machine);
}

/** `relieved` is a pilot who would give up their seat. */
function pickSeat(play: Play, machine: Machine, person: Fighter, relieved: Fighter | undefined): Seat {
  const choices = SEATS.filter((seat) => seatCount(machine, seat) > 0).map((id): Choice & { id: Seat } => {
    const label = phrase(`Machine.Seat.${id}`);
    const seated = occupantsOf(play, machine, id);
    if (seated.includes(person)) return { id, label, blocked: phrase("Refusal.AlreadyAboard", { who: who(person) }) };
    const full = seated.filter((each) => each !== relieved).length >= seatCount(machine, id);
    return { id, label, ...(full && { blocked: phrase("Refusal.SeatTaken", { who: who(machine), seat: label }) }) };
  });
  return play.form.select("seat", choices, { buttons: true }).id;
}

function takeControls({ system }: Machine, pilot: Fighter): void {
  system.stockPilot.present = false;
  system.autoDefend = pilot.system.autoDefend;
}

function board(play: Play, command: Command): undefined {
  const person = play.fighter(command.actor);
  const machine = command.targets.map(({ id }) => play.find(id)).find((each) => isMachine(each));
  if (isMachine(person)) throw new RuleError("Refusal.MachineCannotBoard", { who: who(person) });
  if (!machine) throw new RuleError("Refusal.NoMachine");
  const current = machineAround(person, (id) => play.find(id));
  if (current && current !== machine) throw new RuleError("Refusal.AlreadyAboard", { who: who(person) });
  if (hasCondition(machine, "dead")) throw new RuleError("Refusal.Wrecked", { who: who(machine) });
  if (machine.system.locked && !current) throw new RuleError("Refusal.Locked", { who: who(machine) });
  // Someone already aboard may swap seats with a helpless pilot.
  const relieved = current && occupantsOf(play, machine, "pilot").find((each) => helplessCondition(play.book, each));
  const seat = pickSeat(play, machine, person, relieved);
  const vacated = person.system.aboard.seat;
  refuseIfGripped(play, person);
  if (current) unseat(play, machine, person);
  spendActions(play, person, 1);
  letGo(play, person);
  // Seats that still name a deleted actor are cleared here.
  const stay = occupantsOf(play, machine).map(({ id }) => id);
  machine.system.crew = [
    ...machine.system.crew.filter(({ actor }) => stay.includes(actor)),
    { actor: person.id, seat },
  ];
  person.system.aboard = { machine: machine.id, seat };
  shareSpeed(play, machine, person);
  if (seat === "pilot") takeControls(machine, person);
  play.conclude(`Outcome.Boards.${seat}`, { who: who(machine) });
  if (relieved && seat === "pilot") {
    relieved.system.aboard.seat = vacated;
    machine.system.crew = machine.system.crew.map((place) =>
      place.actor === relieved.id ? { ...place, seat: vacated } : place,
    );
    play.conclude("Outcome.SwapsSeats", { who: who(relieved) });
  }
  const unused = seat === "passenger" ? undefined : whyEliteUnused(machine, person);
  // An NPC's training is the GM's secret.
  if (unused && person.type === "character") play.conclude("Outcome.EliteUnused", { name: unused.data?.name ?? "" });
  if (unused) play.show({ ...unused, privateTo: person.id });
}

function leave(play: Play, command: Command): undefined {
  const person = play.fighter(command.actor);
  if (!person.system.aboard.machine) throw new RuleError("Refusal.NotAboard", { who: who(person) });
  const machine = machineAround(person, (id) => play.find(id));
  // A pilot may spend an action that only the machine's training gave them.
  const trained = machine && person.system.aboard.seat === "pilot" && actionsLeft(machine) > 0;
  const payer = trained ? { ...person, derived: machine.derived } : person;
  if (machine && ["airborne", ...SPEED_CONDITIONS].some((condition) => hasCondition(machine, condition)))
    play.say("Caution.LeavesUnderWay", { machine: who(machine) });
  unseat(play, machine, person);
  if (machine) spendActions(play, payer, 1);
  play.conclude(machine ? "Outcome.Leaves" : "Outcome.OnFoot", machine && { who: who(machine) });
}

/** The switches that mean something on this machine, under the table's rules. */
export function safetySwitches({ system }: ActorData<"machine">, options: RuleOptions) {
  const live = {
    shutdown: energyHeat.of(options),
    hotload: ammoExplosions.of(options),
    eject: autoEjection.of(options) && system.kind === "robot",
  };
  return SWITCHES.filter((id) => live[id]);
}

/** This is a command so that a pilot who does not own the machine can still use its switches. */
function toggleSafetySwitch(play: Play, command: Command): undefined {
  const machine = commandedMachine(play, command);
  const choices = safetySwitches(machine, play.book.options).map((id) => {
    return { id, label: phrase(`Data.machine.safety.${id}.label`) };
  });
  const { id, label } = play.form.select("switch", choices, { buttons: true });
  const { safety } = machine.system;
  safety[id] = !safety[id];
  play.conclude(safety[id] ? "Outcome.SwitchOn" : "Outcome.SwitchOff", { name: label });
}

export const boardingRules: RuleSet = {
  id: "boarding",
  commands: [
    {
      id: "board",
      icon: "fa-solid fa-right-to-bracket",
      targeted: true,
      offered: (fighter, item) =>
        !item && !isMachine(fighter) && [{ label: phrase("Command.boardTarget"), minor: true }],
      open: board,
    },
    {
      id: "leave",
      icon: "fa-solid fa-right-from-bracket",
      quick: true,
      offered: (fighter, item) => !item && fighter.system.aboard.machine !== "",
      open: leave,
    },
    { id: "safety", icon: "fa-solid fa-toggle-on", quick: true, open: toggleSafetySwitch },
  ],
};
