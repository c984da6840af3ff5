/** Switching an item on, which makes it a running effect, and off again. */
import { isEquipped, switchOf } from "../effects/active.ts";
import { endRunning, isPaidFor, startRunning } from "../effects/running.ts";
import type { Command } from "../engine/command.ts";
import type { Play } from "../engine/play.ts";
import { RuleError } from "../errors.ts";
import { itemById, type Fighter, type ItemData } from "../fighter.ts";
import { phrase, who, type Message } from "../message.ts";
import { clockTime } from "../time.ts";
import { isGranted } from "./granted.ts";
import { longestRun } from "./limits.ts";

export function hasSwitch(item: ItemData): boolean {
  if (isGranted(item)) return false;
  if (item.type === "ability" && (item.system.switchable || item.system.budget.hours > 0)) return true;
  if (item.type === "gear" && (item.system.device.needsSwitch || item.system.device.switchCost > 0)) return true;
  return Object.values(item.system.effects).some(({ when }) => when === "switch");
}

export function whyNoSwitch(fighter: Fighter, item: ItemData): Message | undefined {
  const { name, system } = item;
  if (!hasSwitch(item)) return phrase("Refusal.NoSwitch", { name });
  if (!isEquipped(item)) return phrase("Refusal.Stowed", { name });
  if (switchOf(fighter, item.id)) return phrase("Refusal.AlreadyOn", { name });
  // A class whose switched rows come at a later level has nothing to switch yet.
  const level = Math.min(...Object.values(system.effects).flatMap((row) => (row.when === "switch" ? row.level : [])));
  const isEarly = level < Infinity && level > fighter.system.level;
  return isEarly ? phrase("Refusal.NotAtLevel", { who: who(fighter), name, level }) : undefined;
}

/** `melees` is 0 for no limit. Paying for it again gives fresh layers, which flicking a free switch does not. */
export function turnOn(play: Play, fighter: Fighter, item: ItemData, melees: number): void {
  const longest = Math.min(melees || Infinity, (item.type === "ability" && longestRun(fighter, item)) || Infinity);
  for (const row of isPaidFor(item) ? Object.values(item.system.effects) : []) {
    if (row.kind === "layer" && row.when === "switch") row.lost = 0;
  }
  const { id, name } = item;
  const lasts = longest < Infinity ? longest : 0;
  startRunning(play, fighter, { id, name, by: fighter.id, item: id, melees: lasts, switched: true });
  play.conclude(lasts ? "Outcome.SwitchedOnFor" : "Outcome.SwitchedOn", { time: clockTime(lasts) });
  const form = fighter.derived.form;
  if (form?.item === id && form.row.kind === "form" && form.row.name)
    play.conclude("Outcome.TakesForm", { name: form.row.name });
}

export function switchOff(play: Play, command: Command): undefined {
  const fighter = play.fighter(command.actor);
  const item = itemById(fighter, command.item);
  if (!item) throw new RuleError("Refusal.NoItem");
  const running = switchOf(fighter, item.id);
  if (!running) throw new RuleError("Refusal.AlreadyOff", { name: item.name });
  play.report.title = item.name;
  endRunning(play, fighter, running);
  play.conclude("Outcome.SwitchedOff");
  return undefined;
}
