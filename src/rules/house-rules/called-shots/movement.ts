import { FEET_PER_SPEED, paceOf } from "../../checks/measures.ts";
import type { Command } from "../../engine/command.ts";
import { numberOption, toggleOption, type RuleOptions } from "../../engine/options.ts";
import type { Play } from "../../engine/play.ts";
import type { RuleSet } from "../../engine/rule-set.ts";
import { RuleError } from "../../errors.ts";
import { phrase, who } from "../../message.ts";
import { statOf, type Fighter } from "../../fighter.ts";
import { addMark, hasMark } from "../../marks.ts";
import { spendActions } from "../../round/actions.ts";
import { wastesAction } from "../../machines/control.ts";
import { leaveCover } from "./cover.ts";

export const freeMovement = toggleOption({ id: "freeMovement", group: "calledShots" }, false);
export const feetPerSpeed = numberOption(
  { id: "feetPerSpeed", group: "calledShots", ours: true, shown: freeMovement.of },
  FEET_PER_SPEED,
  1,
  100,
);

/** The feet that a fighter moves for one action: a melee's run, divided by its number of actions. */
export function feetPerAction(fighter: Fighter, options: RuleOptions): number {
  return Math.max(1, paceOf(fighter, feetPerSpeed.of(options)).action);
}

/** The free move comes once on each of the fighter's turns. */
function move(play: Play, command: Command): undefined {
  const fighter = play.fighter(command.actor);
  const speed = statOf(fighter, "spd");
  if (speed < 1) throw new RuleError("Refusal.NoSpeed", { who: who(fighter) });
  const pass = fighter.melee?.pass ?? 0;
  const [free, stride] = [hasMark(fighter, "moved", pass) ? 0 : speed, feetPerAction(fighter, play.book.options)];
  const feet = play.form.number("feet", speed, { min: 1, label: phrase("Field.FeetMoved", { free, stride }) });
  const count = Math.max(0, Math.ceil((feet - free) / stride));
  spendActions(play, fighter, count);
  if (count && wastesAction(play, fighter)) return undefined;
  addMark(fighter, "moved", pass);
  leaveCover(play, fighter);
  play.conclude(count ? "Outcome.MovesFor" : "Outcome.MovesFree", { feet, count });
}

export const movementRules: RuleSet = {
  id: "freeMovement",
  when: freeMovement.of,
  options: [freeMovement, feetPerSpeed],
  commands: [{ id: "move", icon: "fa-solid fa-shoe-prints", offered: (_fighter, item) => !item, open: move }],
};
