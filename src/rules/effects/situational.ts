/**
 * Rows that hold only sometimes. A roll derives its fighter again for the occasion, so such a row does all that it would
 * do in the totals: it can set or multiply, raise an attribute and its bonuses, or reach a machine through its pilot.
 */
import { same } from "../engine/changes.ts";
import { derive } from "../engine/derive.ts";
import type { Play } from "../engine/play.ts";
import { termsOf, type Fighter, type ItemData, type Occasion } from "../fighter.ts";
import { hasKey, nonZero, phrase, total, type Localizable, type Term } from "../message.ts";
import { proficiencyFor } from "../skills/proficiency.ts";
import type { Stat } from "../stats.ts";
import { tickOf, type Tick } from "./occasion.ts";
import { isSituational, type ActiveRow } from "./rows.ts";

export type Setting = Pick<Play, "book" | "world">;

/** A card offers every combination of this many tick-boxes. With more, it offers each alone and all together. */
const MOST_COMBINED = 3;

function changesRolls({ row }: ActiveRow): boolean {
  return isSituational(row) && (row.kind === "stat" || row.kind === "trait");
}

export function hasSituationalRows({ derived: { rows, operator } }: Fighter): boolean {
  return rows.some(changesRolls) || (operator !== undefined && hasSituationalRows(operator));
}

/** A fighter's own, and those of whoever works it. */
export function situationalRows({ derived: { rows, operator } }: Fighter): ActiveRow[] {
  return [...rows.filter(changesRolls), ...(operator ? situationalRows(operator) : [])];
}

/** What a row can call a weapon: its name, or its proficiency as the weapon or the wielder has it. */
export function weaponNames(wielder: Fighter, item: ItemData): string[] {
  if (item.type !== "weapon" && item.type !== "gun") return [item.name];
  const known = proficiencyFor(wielder.derived.operator ?? wielder, item);
  return [item.name, item.system.proficiency, ...(known ? [known.name, known.system.key] : [])];
}

function readied(fighter: Fighter): string[] {
  return fighter.items.flatMap((item) =>
    (item.type === "weapon" || item.type === "gun") && item.system.equipped && !item.system.dropped
      ? weaponNames(fighter, item)
      : [],
  );
}

/** The fighter as it is for one roll, only to be read. A roll that uses no weapon counts those that it has ready. */
export function during({ book, world }: Setting, fighter: Fighter, known: Partial<Occasion> = {}): Fighter {
  if (!hasSituationalRows(fighter)) return fighter;
  const { against = [], weapons = readied(fighter), ticked = [] } = known;
  return derive(book, fighter, world, { against, weapons, ticked, operator: fighter.derived.operator });
}

/** The terms that turn one sum into another, each named for its source. */
export function termsBetween(before: readonly Term[], after: readonly Term[]): Term[] {
  const moved = after.map((each) => ({ ...each }));
  for (const { label, value } of before) {
    const kept = moved.find((each) => same(each.label, label));
    if (kept) kept.value -= value;
    else moved.push({ label, value: -value });
  }
  return nonZero(moved);
}

/** What an occasion adds to a stat. A machine's share from its pilot is named for the pilot's rows. */
export function gainIn(stat: Stat, before: Fighter, after: Fighter): Term[] {
  const [was, is] = [before.derived.operator, after.derived.operator];
  return termsBetween(termsOf(before, stat), termsOf(after, stat)).flatMap((each) =>
    was && is && hasKey(each, "Term.Pilot") ? gainIn(stat, was, is) : each,
  );
}

/** The tick-boxes that would make a difference to whatever `measure` reads. */
export function ticksFor(fighter: Fighter, measure: (ticked: string[]) => unknown): Tick[] {
  if (!hasSituationalRows(fighter)) return [];
  const rows = situationalRows(fighter).filter(({ row }) => row.only === "ticked");
  const ticks = [...new Map(rows.map(tickOf).map((tick) => [tick.id, tick])).values()];
  const plain = ticks.length ? measure([]) : undefined;
  return ticks.filter(({ id }) => !same(measure([id]), plain)).sort((a, b) => (a.id < b.id ? -1 : 1));
}

/** Puts tick-boxes in the dialog, once each, and gives the ids of those that are on. */
export function readTicks({ form }: Play, ticks: readonly Tick[], initial: readonly string[] = []): string[] {
  return ticks.flatMap(({ id, label }) => {
    const asked = form.fields.find((field) => field.id === id);
    return (asked ? asked.value : form.toggle(id, initial.includes(id), { label })) ? id : [];
  });
}

/** The fighter for a roll that has a dialog, where it offers the tick-boxes that change what `read` gives. */
export function asTicked(
  play: Play,
  fighter: Fighter,
  read: (fighter: Fighter) => readonly Term[],
  known: Partial<Occasion> = {},
): Fighter {
  const given = (ticked: string[]) => during(play, fighter, { ...known, ticked });
  const ticks = ticksFor(fighter, (ticked) => total(read(given(ticked))));
  return given(readTicks(play, ticks));
}

/** One way to make a roll on a card, where each set of tick-boxes is a further choice. */
export interface Way {
  /** What it adds to the choice's id; blank with nothing ticked. */
  suffix: string;
  ticked: string[];
  named(label: Localizable): Localizable;
}

function wayOf(ticks: readonly Tick[]): Way {
  return {
    suffix: ticks.map(({ id }) => `+${id}`).join(""),
    ticked: ticks.map(({ id }) => id),
    named: (label) => ticks.reduce((roll, tick) => phrase("Sometimes.Ticked", { roll, tick: tick.label }), label),
  };
}

/** The ways to make a roll. The first has nothing ticked. */
export function waysOf(ticks: readonly Tick[]): Way[] {
  if (ticks.length > MOST_COMBINED) return [[], ...ticks.map((tick) => [tick]), ticks].map(wayOf);
  return ticks.reduce<Tick[][]>((sets, tick) => [...sets, ...sets.map((set) => [...set, tick])], [[]]).map(wayOf);
}
