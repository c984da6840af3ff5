/** Putting an item's rows on a target. */
import { addCondition, meleesLeft, sprawl } from "../character/conditions.ts";
import { isSpacecraft } from "../close-combat/weight.ts";
import { copy } from "../engine/changes.ts";
import type { Play } from "../engine/play.ts";
import { hasCondition, hasStoredCondition, type Fighter } from "../fighter.ts";
import { isMachine } from "../machines/crew.ts";
import { rollPilotingIfTripped } from "../machines/piloting.ts";
import { phrase, type Message } from "../message.ts";
import { losePowerIfHelpless } from "../powers/concentration.ts";
import { timeOf } from "../time.ts";
import { runningOn } from "./active.ts";
import type { Row, Rows, Running } from "./fields.ts";
import { layerPoints } from "./layers.ts";
import { diceOf, hasPoints, scaleOfRow } from "./rows.ts";
import { startRunning } from "./running.ts";

/** An effect on its way to a target. It is stored on the card, so it is plain JSON. */
export type Bestowal = Pick<Running, "name" | "by" | "item" | "melees" | "effects"> & {
  /** Given when it must be told from others of its name, to be ended with its source. */
  id?: string;
};

/** What only a living body can suffer. */
const OF_THE_FLESH = ["paralysed", "lf-blinded", "lf-deafened"];

function rolledRow(play: Play, user: Fighter, row: Row, levels: number, force: number): Row {
  if (row.kind === "attack") return { ...row, dice: diceOf(row, levels), perLevel: "", scale: scaleOfRow(row) };
  if (!hasPoints(row)) return row;
  const dice = diceOf(row, levels);
  const rolled = dice ? [play.roll("power", user, dice)] : [];
  const sum = row.amount + (rolled[0]?.value ?? 0);
  const amount = row.kind === "layer" ? Math.max(0, sum) * force : sum;
  if (dice || row.kind === "layer") play.show({ key: "Line.PowerPoints", data: { amount }, terms: rolled });
  return { ...row, amount, dice: "", perLevel: "" };
}

/** The rows that go to a target, with their dice rolled at some level. `force` multiplies a layer's points. */
export function rollRows(
  play: Play,
  user: Fighter,
  rows: Rows,
  when: "target" | "hit",
  level: number,
  force = 1,
): Rows {
  const due = Object.entries(rows).filter(([, row]) => row.when === when && row.level <= level);
  return Object.fromEntries(
    due.map(([id, row]) => [id, { ...rolledRow(play, user, row, level - row.level + 1, force), level: 1 }]),
  );
}

/** Tells whether the target now has the condition. */
function giveCondition(play: Play, target: Fighter, id: string, melees: number): boolean {
  const rule = play.book.conditions.find((known) => known.id === id);
  if (!rule) play.conclude("Outcome.UnknownCondition", { condition: id });
  if (!rule || hasCondition(target, "dead")) return false;
  // A machine falls only by its piloting rule, and nothing holds a spacecraft.
  if (id === "prone" && isMachine(target)) rollPilotingIfTripped(play, target);
  else if ((id === "held" || id === "entangled") && isSpacecraft(target)) play.conclude("Outcome.TooHeavy");
  else if (OF_THE_FLESH.includes(id) && isMachine(target)) play.conclude("Outcome.NotAlive");
  else {
    // A shorter effect does not cut a longer one short.
    const left = meleesLeft(target, id);
    const endless = !melees || (!left && !rule.brief && hasStoredCondition(target, id));
    if (id === "prone" && !hasCondition(target, id)) sprawl(play, target);
    addCondition(play, target, id, endless ? 0 : Math.max(melees, left));
    const data = { condition: phrase(`Condition.${id}`), time: timeOf(melees) };
    play.conclude(melees ? "Outcome.PowerConditionFor" : "Outcome.PowerCondition", data);
    losePowerIfHelpless(play, target);
    return true;
  }
  return false;
}

function outcomeOf(row: Row): Message[] {
  if (row.kind === "layer") {
    const key = row.place === "field" ? "Outcome.Warded" : "Outcome.Armored";
    return [phrase(key, { points: layerPoints(row.amount, row.scale) })];
  }
  if (row.kind !== "stat" || row.how !== "add") return [];
  const data = { stat: phrase(`Stat.${row.stat}`), amount: Math.abs(row.amount) };
  return [phrase(row.amount < 0 ? "Powers.Lowers" : "Powers.Raises", data)];
}

/** A shorter use does not cut a condition short, so what is left of the first goes on running, where it can be ended. */
function keepLonger(play: Play, target: Fighter, earlier: Running, melees: number): void {
  if (!melees || (earlier.melees > 0 && earlier.melees <= melees)) return;
  const kept = Object.entries(earlier.effects).filter(
    ([, row]) =>
      row.kind === "condition" &&
      hasStoredCondition(target, row.condition) &&
      meleesLeft(target, row.condition) === earlier.melees,
  );
  if (kept.length) startRunning(play, target, { ...earlier, id: besideId(earlier), effects: Object.fromEntries(kept) });
}

/** The id of an effect that runs beside another of its name. */
function besideId({ name, by }: Pick<Running, "name" | "by">): string {
  return `${name} from ${by}`;
}

/** Starts an effect on a target. Conditions alone, with no time to count, need no running effect. */
export function bestow(play: Play, target: Fighter, bestowal: Bestowal): void {
  const { name, melees } = bestowal;
  const earlier = runningOn(target).find(({ id }) => id === (bestowal.id ?? name));
  // A switch goes by its item's id, which in a scenario file is the item's name too.
  const id = earlier?.switched ? besideId(bestowal) : (bestowal.id ?? name);
  const given = Object.entries(bestowal.effects).filter(([, row]) => row.kind !== "condition" || row.condition);
  play.report.outcome.push(...given.flatMap(([, row]) => outcomeOf(row)));
  const taken = given.filter(
    ([, row]) => row.kind !== "condition" || giveCondition(play, target, row.condition, melees),
  );
  const lasts =
    melees > 0 || bestowal.id ? taken.length > 0 || !given.length : taken.some(([, row]) => row.kind !== "condition");
  if (!lasts) return;
  if (earlier) keepLonger(play, target, earlier, melees);
  startRunning(play, target, { ...bestowal, id, effects: copy(Object.fromEntries(taken)) });
}
