/** Time that passes for those who are doing nothing about it: by the world's clock, or while others rest. */
import type { Command } from "../engine/command.ts";
import type { CommandRule } from "../engine/command-rule.ts";
import type { Play } from "../engine/play.ts";
import type { Fighter } from "../fighter.ts";
import { phrase, type Line } from "../message.ts";
import { clockTime, meleeOfDay } from "../time.ts";
import { reportGains, type Gains } from "./healing.ts";
import { passMelees } from "./passing.ts";

export const CLOCK_COMMAND = "lf-clock";
export const MOST_CLOCK_MELEES = 1_000_000_000;

const RUNS_OUT = "Caution.RunsOut";

export function isRunningOut({ key }: Line): boolean {
  return key === RUNS_OUT;
}

/** Lets some melees pass, from melee `since` of the world's clock. Only those who may read the sheet are told of it. */
export function passByClock(play: Play, fighter: Fighter, melees: number, since: number): void {
  const { lines, outcome } = play.report;
  const [said, concluded] = [lines.length, outcome.length];
  const gains: Gains = {};
  passMelees(play, fighter, melees, gains, meleeOfDay(since));
  if (Object.values(gains).some(Boolean)) reportGains(play, fighter, gains);
  // A result names nobody, so it would read as that of whoever the card is for.
  outcome.splice(concluded);
  for (const line of lines.slice(said)) {
    line.privateTo ??= fighter.id;
    if (line.key === "Line.ConditionEnds") line.key = RUNS_OUT;
  }
}

/** A number that the referee has added to a command. It is no input of the dialog's. */
export function refereesNumber({ given }: Command, key: string): number {
  const value = given[key];
  return typeof value === "number" && Number.isInteger(value) ? value : 0;
}

export const clockCommand: CommandRule = {
  id: CLOCK_COMMAND,
  icon: "fa-solid fa-clock",
  gmOnly: true,
  open(play, command) {
    const melees = play.form.number("melees", 1, { min: 1, max: MOST_CLOCK_MELEES });
    play.report.title = phrase("RestTitle.clock", { time: clockTime(melees) });
    for (const fighter of new Set(command.targets.flatMap(({ id }) => play.find(id) ?? [])))
      if (!fighter.melee) passByClock(play, fighter, melees, refereesNumber(command, "since"));
    play.conclude("Outcome.TimePasses");
    return undefined;
  },
};
