/** Piloting rolls. This file imports no command, so that any command can ask whether its action is wasted. */
import type { Play } from "../engine/play.ts";
import type { Rulebook } from "../engine/rule-set.ts";
import { phrase, term, type Term } from "../message.ts";
import type { Fighter } from "../fighter.ts";
import { hasMark, removeMark } from "../marks.ts";
import { ratingTerms, skillOf } from "../skills/rating.ts";
import { rollUnder } from "../skills/skill-roll.ts";
import { isMachine, type Machine } from "./crew.ts";
import type { MachineKind } from "./fields.ts";
import { pilotingRolls, untrainedPiloting } from "./options.ts";

const BAD_CONTROLS = -20;

const USUAL_SKILL: Record<MachineKind, string> = {
  powerArmor: "robotsAndPowerArmor",
  robot: "robotsAndPowerArmor",
  vehicle: "automobile",
  spacecraft: "smallSpacecraft",
};

/** An NPC with no skill listed is taken to be as good as the stock pilot. */
export function pilotingTerms(book: Rulebook, { system, derived }: Machine): Term[] {
  const { operator } = derived;
  const named = system.pilotSkill.trim() || USUAL_SKILL[system.kind];
  const skill = operator && skillOf(operator, named);
  const unskilled =
    operator?.type === "character"
      ? term("Term.Untrained", untrainedPiloting.of(book.options))
      : term("Term.StockPilot", system.stockPilot.piloting);
  const terms = operator && skill ? ratingTerms(book, operator, skill) : [unskilled];
  if (system.malfunctions.includes("controls")) terms.push(term("Machine.Internal.controls", BAD_CONTROLS));
  return terms;
}

export function keepsControl(play: Play, machine: Machine, trigger: string, extra: Term[] = []): boolean {
  const terms = [...pilotingTerms(play.book, machine), ...extra];
  return rollUnder(play, "piloting", machine, phrase(`Machine.Piloting.${trigger}`), terms).passed;
}

export function isUnsteady(machine: Fighter): boolean {
  return hasMark(machine, "unsteady");
}

/** An unsteady machine makes a piloting roll with each action until one passes. True if this action is wasted. */
export function wastesAction(play: Play, machine: Fighter): boolean {
  if (!isMachine(machine) || !isUnsteady(machine) || !pilotingRolls.of(play.book.options)) return false;
  const passed = keepsControl(play, machine, "recover");
  if (passed) removeMark(machine, "unsteady");
  play.conclude(passed ? "Outcome.Steadied" : "Outcome.ActionWasted");
  return !passed;
}
