import { meleesLeft } from "../rules/character/conditions.ts";
import { makeCommand, type PartialCommand } from "../rules/engine/command.ts";
import type { AnswerSource } from "../rules/engine/answers.ts";
import type { Rulebook } from "../rules/engine/rule-set.ts";
import { feetBetween, type Target, type Point } from "../rules/engine/world.ts";
import type { Message, Localizable } from "../rules/message.ts";
import type { Fighter } from "../rules/fighter.ts";
import { isMachine, machineAround, pilotedMachineId, type Machine } from "../rules/machines/crew.ts";
import { whyCannotAct } from "../rules/machines/stats.ts";
import { freshMelee } from "../rules/round/melee.ts";
import { Arena } from "./arena.ts";
import type { Entrant, Scenario, Side } from "./scenario.ts";

/** A fighter on the battlefield. */
export interface Unit {
  fighter: Fighter;
  side: Side;
  team: 0 | 1;
  /** The unit's position. A crew shares the position of its machine. */
  at: Point;
  target: Unit | undefined;
  /** The rounds and missiles that the unit has fired. */
  fired: number;
}

/** One thing that happened. `by` and `target` are fighters' ids, or blank. */
export interface LogEntry {
  melee: number;
  by: string;
  what: Localizable;
  results: { target: string; outcome: Message[] }[];
}

/** Two lines that face each other across open ground. */
export class Battlefield {
  readonly arena: Arena;
  readonly units: Unit[];
  readonly teams: [Unit[], Unit[]] = [[], []];
  melee = 1;

  constructor(
    readonly book: Rulebook,
    scenario: Scenario,
    entrants: readonly Entrant[],
    answerSource: AnswerSource,
    readonly log?: LogEntry[],
  ) {
    const actors = entrants.map(({ actor }) => ({ ...actor, melee: freshMelee(actor.id.replace(/#\d+$/, "")) }));
    const scene = { surroundings: scenario.surroundings, within: (at: Point, feet: number) => this.within(at, feet) };
    this.arena = new Arena(book, actors, answerSource, scene);
    this.units = entrants.flatMap(({ actor, side, team }) => {
      const [fighter, at] = [this.arena.peek(actor.id), { x: team * scenario.distance, y: 0 }];
      return fighter ? [{ fighter, side, team, at, target: undefined, fired: 0 }] : [];
    });
    for (const unit of this.units) this.teams[unit.team].push(unit);
    for (const team of this.teams) this.#lineUp(team, scenario.spacing);
  }

  machineOf({ fighter }: Unit): Machine | undefined {
    return machineAround(fighter, this.arena.peek);
  }

  /** Whether a fighter is out of the fight: lastingly helpless or, for a machine, without power or an operator. */
  isDown(fighter: Fighter): boolean {
    const lasting = (condition: string) =>
      this.book.conditions.some(({ id, helpless, brief }) => id === condition && helpless && !brief) &&
      !meleesLeft(fighter, condition);
    if (fighter.conditions.some(lasting)) return true;
    const idle = isMachine(fighter) && whyCannotAct(this.book, fighter);
    if (!idle) return false;
    const { operator } = fighter.derived;
    return idle.key !== "Refusal.Helpless" || !operator || this.isDown(operator);
  }

  isExposed(unit: Unit): boolean {
    return !this.isDown(unit.fighter) && !this.machineOf(unit)?.system.enclosed;
  }

  within(point: Point, radius: number): Target[] {
    const targets = this.units.flatMap(({ fighter: { id }, at }) => {
      const feet = feetBetween(point, at);
      return feet <= radius ? [{ id, at: { ...at }, feet }] : [];
    });
    return targets.sort((first, second) => first.feet - second.feet);
  }

  /** Runs a command and logs it. Returns false when the rules refuse it. */
  attempt(command: PartialCommand): boolean {
    const reports = this.arena.perform(makeCommand(command));
    if (!reports || !this.log) return reports !== undefined;
    const results = reports.flatMap(({ target, report: { outcome } }) => (outcome.length ? [{ target, outcome }] : []));
    const what = reports[0]?.report.title ?? { key: `Command.${command.kind}` };
    this.log.push({ melee: this.melee, by: String(command.given?.gunner || (command.actor ?? "")), what, results });
    return true;
  }

  #lineUp(team: Unit[], spacing: number): void {
    const line = team.filter((unit) => !this.machineOf(unit));
    line.forEach(({ at }, index) => (at.y = (index - (line.length - 1) / 2) * spacing));
    for (const unit of team) {
      const machine = this.machineOf(unit);
      const carrier = machine && line.find(({ fighter }) => fighter === machine);
      if (!carrier) continue;
      unit.at = carrier.at;
      if (pilotedMachineId(unit.fighter) && unit.fighter.melee) machine.melee = unit.fighter.melee;
    }
  }
}
