import type { Command } from "../engine/command.ts";
import { runSteps } from "../engine/pipeline.ts";
import type { Play } from "../engine/play.ts";
import type { RuleSet } from "../engine/rule-set.ts";
import { phrase, who } from "../message.ts";
import { hasCondition, type Fighter } from "../fighter.ts";
import { pilotedMachineId } from "../machines/crew.ts";
import { MELEES_IN } from "../time.ts";
import { borrowActions } from "./actions.ts";
import { groupInitiative, rollInitiative } from "./initiative.ts";
import { joinLate } from "./turn-order.ts";

function fightersIn(play: Play, command: Command): Fighter[] {
  return [...new Set(command.targets.flatMap(({ id }) => play.find(id) ?? []))];
}

/** A pilot shares the machine's place in the order. */
function turnTakers(fighters: readonly Fighter[]): Fighter[] {
  return fighters.filter((fighter) => !fighters.some(({ id }) => id === pilotedMachineId(fighter)));
}

function runUpkeep(play: Play, fighters: readonly Fighter[], opening: boolean): void {
  const steps = play.book.upkeep.filter(({ stage }) => (stage === "start") === opening);
  // A minute is taken to pass when a fight ends, so that nobody stays dazed until the next one.
  for (const fighter of fighters) runSteps(steps, { play, fighter, melees: fighter.melee ? 1 : MELEES_IN.minute });
}

/** Runs timers down over a stretch of time. Outside a tracked fight, guns cool and forcefields recover too. */
export function elapse(play: Play, fighter: Fighter, melees: number): void {
  const steps = play.book.upkeep.filter(({ stage }) => stage === "timers" || (stage === "equipment" && !fighter.melee));
  runSteps(steps, { play, fighter, melees });
}

/** Closes the last melee, if there was one, and opens the next with fresh initiative. */
export function beginMelee(play: Play, fighters: readonly Fighter[], number = fighters[0]?.melee?.number ?? 1): void {
  play.report.title = phrase("Title.Melee", { number });
  if (number > 1) runUpkeep(play, fighters, false);
  runUpkeep(play, fighters, true);
  // Some may have rolled before the fight began.
  const unrolled = turnTakers(fighters).filter(({ melee }) => number > 1 || typeof melee?.initiative !== "number");
  rollInitiative(play, unrolled);
}

export const roundRules: RuleSet = {
  id: "round",
  options: [borrowActions, groupInitiative],
  commands: [
    {
      id: "newMelee",
      icon: "fa-solid fa-arrows-rotate",
      gmOnly: true,
      open(play, command) {
        const everyone = fightersIn(play, command);
        const fighters = everyone.filter((fighter) => !hasCondition(fighter, "dead"));
        beginMelee(play, fighters, everyone[0]?.melee?.number);
        const [first] = turnTakers(fighters).sort((a, b) => (b.melee?.initiative ?? 0) - (a.melee?.initiative ?? 0));
        if (first) play.conclude("Outcome.WinsInitiative", { who: who(first) });
        return undefined;
      },
    },
    {
      id: "join",
      icon: "fa-solid fa-person-walking-arrow-right",
      gmOnly: true,
      open(play, command) {
        const fighters = turnTakers(fightersIn(play, command));
        const late = play.form.toggle("late", true);
        rollInitiative(play, fighters);
        for (const fighter of fighters) {
          if (late) joinLate(fighter, fighter.melee?.pass ?? 1);
          play.conclude(late ? "Outcome.Joins" : "Outcome.RollsInitiative", { who: who(fighter) });
        }
        return undefined;
      },
    },
    {
      id: "endFight",
      icon: "fa-solid fa-flag-checkered",
      gmOnly: true,
      open(play, command) {
        runUpkeep(play, fightersIn(play, command), false);
        play.conclude("Outcome.FightEnds");
        return undefined;
      },
    },
  ],
};
