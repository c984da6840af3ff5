import type { CommandRule } from "../rules/engine/command-rule.ts";
import type { Fighter, Melee } from "../rules/fighter.ts";
import { pilotedMachineId } from "../rules/machines/crew.ts";
import { advanceMelee } from "../rules/round/melee.ts";
import { endTurn, MELEE_START, nextTurn } from "../rules/round/turn-order.ts";
import type { Battlefield, Unit } from "./battlefield.ts";
import type { Planner } from "./plans.ts";
import { takeTurn } from "./tactics.ts";

export interface Ending {
  /** Undefined when both sides, or neither, are left standing. */
  winner: 0 | 1 | undefined;
  melees: number;
  turns: number;
}

/** A place in the initiative order. A pilot and their machine share one combatant, whose `unit` is the pilot. */
interface Seat {
  unit: Unit;
  melee: Melee;
  /** The unit that is credited with the rounds fired: the machine, if there is one. */
  shooter: Unit;
}

function seatsOf(field: Battlefield): Seat[] {
  const seats = new Map<Melee, Seat>();
  for (const unit of field.units) {
    const { melee, type } = unit.fighter;
    const seat = melee && seats.get(melee);
    if (seat) seat[type === "machine" ? "shooter" : "unit"] = unit;
    else if (melee) seats.set(melee, { unit, melee, shooter: unit });
  }
  for (const melee of seats.keys()) melee.duel = seats.size === 2;
  return [...seats.values()];
}

/** One fight, melee by melee and turn by turn, as the tracker would run it. */
export class Fight {
  readonly #seats: Seat[];
  readonly #timed: CommandRule[];
  /** For each side, the index of its first standing unit at the last check. A unit that is down never gets up. */
  readonly #front = [0, 0];
  #turns = 0;

  constructor(
    private readonly field: Battlefield,
    private readonly planner: Planner,
    private readonly random: () => number,
  ) {
    this.#seats = seatsOf(field);
    this.#timed = field.book.commands.filter(({ dueAt }) => dueAt);
  }

  run(mostMelees: number): Ending {
    const { field } = this;
    for (; !this.#isOver(); field.melee++) {
      this.#playMelee();
      this.#closeMelee();
      if (this.#isOver() || field.melee === mostMelees) break;
    }
    const [first, second] = [this.#stands(0), this.#stands(1)];
    return { winner: first === second ? undefined : first ? 0 : 1, melees: field.melee, turns: this.#turns };
  }

  #stands(team: 0 | 1): boolean {
    const units = this.field.teams[team];
    const standing = (unit: Unit | undefined) => unit !== undefined && !this.field.isDown(unit.fighter);
    if (!standing(units[this.#front[team] ?? 0])) this.#front[team] = units.findIndex(standing);
    return this.#front[team] !== -1;
  }

  #isOver(): boolean {
    return !this.#stands(0) || !this.#stands(1);
  }

  /** A pilot acts as their machine, for as long as it works. */
  #actor({ unit }: Seat): Fighter {
    const machine = pilotedMachineId(unit.fighter) ? this.field.machineOf(unit) : undefined;
    return machine && !this.field.isDown(machine) ? machine : unit.fighter;
  }

  #playMelee(): void {
    const { field } = this;
    const targets = field.units.flatMap(({ fighter }) =>
      fighter.conditions.includes("dead") ? [] : { id: fighter.id },
    );
    field.attempt({ kind: "newMelee", targets });
    const seats = this.#seats.toSorted((a, b) => (b.melee.initiative ?? 0) - (a.melee.initiative ?? 0));
    const order = seats.map((seat) => this.#actor(seat));
    const crewed = seats.flatMap((seat, index) => (seat.unit === seat.shooter ? [] : { seat, index }));
    let pass = 1;
    for (let turn = nextTurn(field.book, order, MELEE_START); turn; turn = nextTurn(field.book, order, turn)) {
      const seat = seats[turn.index];
      if (!seat || this.#isOver()) return;
      if (turn.pass !== pass) for (const { melee } of seats) melee.pass = turn.pass;
      pass = turn.pass;
      this.#runWhatIsDue(seat.melee);
      this.#turns++;
      if (!field.isDown(seat.unit.fighter)) takeTurn(field, this.planner, seat.unit, this.random);
      endTurn(this.#actor(seat), pass);
      for (const { seat, index } of crewed) order[index] = this.#actor(seat);
    }
  }

  #runWhatIsDue({ number, pass, initiative }: Melee): void {
    const turn = { melee: number, pass, initiative: initiative ?? 0 };
    for (const rule of this.#timed) {
      for (const { fighter } of this.field.units) {
        if (rule.dueAt?.(fighter, turn)) this.field.attempt({ kind: rule.id, actor: fighter.id });
      }
    }
  }

  #closeMelee(): void {
    for (const { melee, shooter } of this.#seats) {
      for (const { rounds } of melee.now.fired) shooter.fired += rounds;
      advanceMelee(melee);
    }
  }
}
