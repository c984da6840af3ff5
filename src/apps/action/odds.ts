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
  /** The row's odds are final, so they need no refining. */
  settled: boolean;
}

/** The last table computed. It is reused when only the fire mode changes, since it has a row for each mode. */
let cache = { key: "", rows: [] as Row[] };

function modesOf({ preview }: CommandPreview): (Choice | undefined)[] {
  const input = preview.fields.find(({ id }) => id === "mode");
  return input && "choices" in input ? input.choices.filter(({ blocked }) => !blocked) : [undefined];
}

function inMode({ command }: CommandPreview, mode: string | undefined): Command {
  return mode === undefined ? command : { ...command, given: { ...command.given, mode } };
}

function* roughRows(previewed: CommandPreview, world: World): Work<Row[]> {
  const { book, command } = previewed;
  const participants = [command.actor, ...command.targets.map(({ id }) => id)].map((id) => world.actor(id));
  const key = JSON.stringify([inMode(previewed, ""), book.options, world.surroundings, participants]);
  if (key === cache.key) return cache.rows;
  const rows: Row[] = [];
  for (const choice of modesOf(previewed)) {
    const odds = yield* computeOdds(book, world, inMode(previewed, choice?.id), QUICK);
    if (odds) rows.push({ choice, settled: odds.exact, ...odds });
  }
  cache = { key, rows };
  return rows;
}

function notesOn(previewed: CommandPreview, rows: Row[]): string {
  const { targets } = previewed.command;
  const notes = {
    Sampled: rows.some(({ exact }) => !exact),
    NoTarget: !targets.length,
    Blank: hasUnobservedTarget(previewed),
    Together: targets.length > 1,
  };
  return Object.entries(notes)
    .flatMap(([key, holds]) => (holds ? t(`Odds.${key}`) : []))
    .join(" ");
}

async function renderTable(previewed: CommandPreview, rows: Row[]): Promise<string> {
  const [first] = rows;
  if (!first) return "";
  const perAction = ({ damage, actions }: Odds) => damage / Math.max(1, actions);
  const best = (rows.length > 1 && Math.max(...rows.map(perAction))) || NaN;
  return renderTemplate("simulator/odds-table", {
    unit: t(`Points.${first.scale}`, { amount: "" }).trim(),
    shows: {
      hit: first.strikes,
      effect: rows.some(({ effect }) => effect !== undefined),
      hits: rows.some(({ blow }) => blow.rounds > 1),
      // Against someone immune, the 0 is the news.
      damage: rows.some(({ damage, blow }) => damage > 0 || blow.dice !== ""),
      knockdown: rows.some(({ knockdown }) => knockdown > 0),
    },
    rows: rows.map((row) => ({
      id: row.choice?.id,
      label: localize(row.choice?.label ?? row.blow.name),
      picked: rows.length > 1 && row.choice?.id === previewed.command.given.mode,
      sampled: !row.exact,
      hit: percent(row.hit),
      effect: percent(row.effect ?? 0),
      hits: formatNumber(row.hits),
      damage: formatNumber(row.damage),
      perAction: formatNumber(perAction(row)),
      best: perAction(row) === best,
      knockdown: percent(row.knockdown),
    })),
    notes: notesOn(previewed, rows),
  });
}

/**
 * Yields the attack's odds in each fire mode, as HTML: a rough table first, then a new one as each row is refined. The
 * HTML is blank when the command has no odds.
 */
export async function* oddsTables(previewed: CommandPreview, signal: AbortSignal): AsyncGenerator<string> {
  const world = knownWorld(previewed);
  const rows = await inSlices(roughRows(previewed, world), signal);
  if (!rows) return;
  yield renderTable(previewed, rows);
  for (const row of rows.filter(({ settled }) => !settled)) {
    const odds = await inSlices(computeOdds(previewed.book, world, inMode(previewed, row.choice?.id)), signal);
    if (signal.aborted) return;
    Object.assign(row, odds, { settled: true });
    yield renderTable(previewed, rows);
  }
}
