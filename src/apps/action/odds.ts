import { renderTemplate } from "../../platform/system.ts";
import { localize, t } from "../../platform/localize.ts";
import type { Command } from "../../rules/engine/command.ts";
import type { Choice } from "../../rules/engine/answers.ts";
import type { World } from "../../rules/engine/world.ts";
import { QUICK, computeOdds, type Odds } from "../../simulation/odds.ts";
import { formatNumber, percent } from "../../simulation/format.ts";
import type { Work } from "../../simulation/work.ts";
import type { CommandPreview } from "../feature.ts";
import { hasUnobservedTarget, knownWorld } from "./knowledge.ts";
import { inSlices } from "./slices.ts";

interface Row extends Odds {
  choice: Choice | undefined;
  /** More work would not improve it. */
  settled: boolean;
}

/** The last table worked out. Picking another of its modes changes none of its figures. */
let last = { key: "", rows: [] as Row[] };

function modesOf({ preview }: CommandPreview): (Choice | undefined)[] {
  const field = preview.fields.find(({ id }) => id === "mode");
  return field && "choices" in field ? field.choices.filter(({ blocked }) => !blocked) : [undefined];
}

function inMode({ command }: CommandPreview, mode: string | undefined): Command {
  return mode === undefined ? command : { ...command, given: { ...command.given, mode } };
}

function* firstRows(trial: CommandPreview, world: World): Work<Row[]> {
  const { book, command } = trial;
  const cast = [command.actor, ...command.targets.map(({ id }) => id)].map((id) => world.actor(id));
  const key = JSON.stringify([inMode(trial, ""), book.options, world.surroundings, cast]);
  if (key === last.key) return last.rows;
  const rows: Row[] = [];
  for (const choice of modesOf(trial)) {
    const odds = yield* computeOdds(book, world, inMode(trial, choice?.id), QUICK);
    if (odds) rows.push({ choice, settled: odds.exact, ...odds });
  }
  last = { key, rows };
  return rows;
}

function notesOn(trial: CommandPreview, rows: Row[]): string {
  const { targets } = trial.command;
  const notes = {
    Sampled: rows.some(({ exact }) => !exact),
    NoTarget: !targets.length,
    Blank: hasUnobservedTarget(trial),
    Together: targets.length > 1,
  };
  return Object.entries(notes)
    .flatMap(([key, holds]) => (holds ? t(`Odds.${key}`) : []))
    .join(" ");
}

async function draw(trial: CommandPreview, rows: Row[]): Promise<string> {
  const [first] = rows;
  if (!first) return "";
  const perAction = ({ damage, actions }: Odds) => damage / Math.max(1, actions);
  const best = rows.length > 1 ? Math.max(...rows.map(perAction)) : NaN;
  return renderTemplate("simulator/odds-table", {
    unit: t(`Points.${first.scale}`, { amount: "" }).trim(),
    shows: {
      hits: rows.some(({ blow }) => blow.rounds > 1),
      damage: rows.some(({ damage }) => damage > 0),
      knockdown: rows.some(({ knockdown }) => knockdown > 0),
    },
    rows: rows.map((row) => ({
      id: row.choice?.id,
      label: localize(row.choice?.label ?? row.blow.name),
      picked: rows.length > 1 && row.choice?.id === trial.command.given.mode,
      sampled: !row.exact,
      hit: percent(row.hit),
      hits: formatNumber(row.hits),
      damage: formatNumber(row.damage),
      perAction: formatNumber(perAction(row)),
      best: perAction(row) === best,
      knockdown: percent(row.knockdown),
    })),
    notes: notesOn(trial, rows),
  });
}

/**
 * The odds of the attack as the dialog stands, and of each other way to fire, as HTML: a rough table first, and then a
 * better one for each row that is refined. It is blank when the command strikes no blow.
 */
export async function* oddsTables(trial: CommandPreview, signal: AbortSignal): AsyncGenerator<string> {
  const world = knownWorld(trial);
  const rows = await inSlices(firstRows(trial, world), signal);
  if (!rows) return;
  yield draw(trial, rows);
  for (const row of rows.filter(({ settled }) => !settled)) {
    const odds = await inSlices(computeOdds(trial.book, world, inMode(trial, row.choice?.id)), signal);
    if (signal.aborted) return;
    Object.assign(row, odds, { settled: true });
    yield draw(trial, rows);
  }
}
