/** Starting, timing and ending running effects. */
import { givesForm } from "../abilities/forms.ts";
import { addCondition, dropTimer, meleesLeft, removeCondition } from "../character/conditions.ts";
import type { Command } from "../engine/command.ts";
import type { Play } from "../engine/play.ts";
import type { RuleSet } from "../engine/rule-set.ts";
import { RuleError } from "../errors.ts";
import { hasStoredCondition, itemById, type Fighter, type ItemData } from "../fighter.ts";
import { phrase, who } from "../message.ts";
import { rederiveWithVitals } from "../protection/vitals.ts";
import type { Upkeep } from "../round/upkeep.ts";
import { conditionShowing, runningOn } from "./active.ts";
import type { Running } from "./fields.ts";
import { applyRank } from "./stats.ts";
import { RANK } from "./rows.ts";

/** The conditions that only show that rows are running. */
export const MARKERS = ["altered", "warded"];

function conditionsOf({ effects }: Running): string[] {
  return Object.values(effects).map(conditionShowing);
}

/** Whether switching an item on takes energy or a use. */
export function isPaidFor({ type, system }: ItemData): boolean {
  if (type === "gear") return system.device.switchCost > 0;
  return ((type === "power" || type === "ability") && system.cost > 0) || (type === "ability" && system.uses.max > 0);
}

/** A free switch gives the same points back each time, and so does a form, which is the same body. */
function bringsFreshPoints(fighter: Fighter, running: Running): boolean {
  if (givesForm(fighter, running)) return false;
  const item = running.switched ? itemById(fighter, running.item) : undefined;
  return !item || isPaidFor(item);
}

/** Stores what is running, and brings the markers, the stats and the pools into line with it. */
export function setRunning(play: Play, fighter: Fighter, running: Running[]): void {
  const before = fighter.system.running;
  const [earlier, shown] = [before.flatMap(conditionsOf), running.flatMap(conditionsOf)];
  const hasPaidOne = (these: Running[], others: Running[]) =>
    these.some((each) => !others.some(({ id }) => id === each.id) && bringsFreshPoints(fighter, each));
  const paid = { rise: hasPaidOne(running, before), fall: hasPaidOne(before, running) };
  fighter.system.running = running;
  // The markers are set directly, so that the pools move once, for the whole change.
  for (const marker of MARKERS.filter((each) => shown.includes(each) || earlier.includes(each))) {
    dropTimer(fighter, marker);
    if (!shown.includes(marker)) fighter.conditions = fighter.conditions.filter((id) => id !== marker);
    else if (!hasStoredCondition(fighter, marker)) fighter.conditions.push(marker);
  }
  rederiveWithVitals(play, fighter, paid);
}

/** What is running, without the rows of any condition that was taken off while no rule saw it. */
function stillRunning(fighter: Fighter): Running[] {
  return runningOn(fighter).map((running) => {
    const rows = Object.entries(running.effects).filter(([, row]) =>
      hasStoredCondition(fighter, conditionShowing(row)),
    );
    return rows.length === Object.keys(running.effects).length
      ? running
      : { ...running, effects: Object.fromEntries(rows) };
  });
}

/** Different effects add up, and a second use of one replaces the first. The caller gives its rows' conditions. */
export function startRunning(
  play: Play,
  fighter: Fighter,
  given: Pick<Running, "id" | "name"> & Partial<Running>,
): void {
  // A fighter is in one form at a time.
  for (const other of givesForm(fighter, given) ? runningOn(fighter) : [])
    if (other.id !== given.id && givesForm(fighter, other)) endRunning(play, fighter, other);
  const others = stillRunning(fighter).filter(({ id }) => id !== given.id);
  setRunning(play, fighter, [
    ...others,
    { by: "", item: "", melees: 0, switched: false, zones: [], effects: {}, ...given },
  ]);
}

/** The id of what an area has put on someone. */
export function idFromZone({ id, by }: Pick<Running, "id" | "by">): string {
  return `${id} ${by}`;
}

function freeCaught(play: Play, ending: Running): void {
  for (const caught of ending.zones.flatMap((zone) => zone.caught).flatMap((id) => play.find(id) ?? [])) {
    const given = runningOn(caught).find(({ id }) => id === idFromZone(ending));
    if (given) endRunning(play, caught, given);
  }
}

/** Ends an effect early. A condition that it gave goes with it, unless something else would keep that for longer. */
export function endRunning(play: Play, fighter: Fighter, ending: Running): void {
  const others = stillRunning(fighter).filter(({ id }) => id !== ending.id);
  setRunning(play, fighter, others);
  for (const condition of conditionsOf(ending)) {
    if (MARKERS.includes(condition) || meleesLeft(fighter, condition) !== ending.melees) continue;
    const left = others.filter((other) => conditionsOf(other).includes(condition)).map(({ melees }) => melees);
    if (left.length) addCondition(play, fighter, condition, left.includes(0) ? 0 : Math.max(...left));
    else removeCondition(play, fighter, condition);
  }
  freeCaught(play, ending);
}

/** Conditions have timers of their own, which run out together with the effects that gave them. */
function runDown({ play, fighter, melees: passed }: Upkeep): void {
  if (!fighter.system.running.length) return;
  const left = stillRunning(fighter).flatMap((running) => {
    if (!running.melees) return running;
    if (running.melees > passed) return { ...running, melees: running.melees - passed };
    play.say("Line.ConditionEnds", { who: who(fighter), condition: running.name });
    return [];
  });
  setRunning(play, fighter, left);
}

/** The input `boon` is the effect's id, which for a power is its name. */
function endChosen(play: Play, fighter: Fighter, running = runningOn(fighter)): undefined {
  if (!running.length) throw new RuleError("Refusal.NoBoons", { who: who(fighter) });
  const choices = running.map((effect) => ({
    id: effect.id,
    label: effect.zones.length ? effect.id : effect.name,
    effect,
  }));
  const { effect } = play.form.select("boon", choices);
  endRunning(play, fighter, effect);
  play.conclude("Outcome.BoonEnds", { name: effect.name });
}

/** Whoever put an effect on somebody may end it, from any distance. */
function dismiss(play: Play, { actor, targets: [aim] }: Command): undefined {
  if (!aim) throw new RuleError("Refusal.NobodyChosen");
  const [caster, target] = [play.fighter(actor), play.fighter(aim.id)];
  const own = runningOn(target).filter(({ by }) => by === caster.id);
  if (!own.length) throw new RuleError("Refusal.NothingCastOn", { who: who(caster), target: who(target) });
  play.report.title = phrase("Title.Dismiss", { who: who(target) });
  return endChosen(play, target, own);
}

export const runningRules: RuleSet = {
  id: "boons",
  conditions: [{ id: "altered", icon: "aura", altersFigures: true }],
  derive: [{ id: "boons", stage: "grants", before: "effects", run: (each) => applyRank(each, RANK.running) }],
  upkeep: [{ id: "boons", stage: "timers", before: "timers", run: runDown }],
  commands: [
    {
      id: "endBoon",
      icon: "fa-solid fa-wand-magic",
      offered: (fighter, item) => !item && runningOn(fighter).length > 0 && [{ minor: true }],
      open: (play, { actor }) => endChosen(play, play.fighter(actor)),
    },
    { id: "lf-dismiss", icon: "fa-solid fa-wand-magic", targeted: true, open: dismiss },
  ],
};
