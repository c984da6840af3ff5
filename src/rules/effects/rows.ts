import { parseDice } from "../dice/parse.ts";
import type { Localizable } from "../message.ts";
import { fill } from "../shapes/fill.ts";
import { ROW, type Row, type Running } from "./fields.ts";

/** A row that applies to a fighter now. `row` is the stored row itself, so rules can change it. */
export interface ActiveRow<Stored extends Row = Row> {
  row: Stored;
  /** The row's key in its list. */
  id: string;
  /** The name of the item or running effect that carries it. */
  label: Localizable;
  /** The fighter's own item that carries it; blank for a row that was put on it. */
  item: string;
  running?: Running | undefined;
  /** How many times its `perLevel` counts. */
  levels: number;
  /** A row that sets a stat replaces what rows of a lower rank gave. */
  rank: number;
}

export const RANK = { own: 0, implant: 1, running: 2 };

export function makeRow<Kind extends Row["kind"]>(given: { kind: Kind } & Partial<Row<Kind>>): Row<Kind> {
  // `fill` builds the variant that `kind` names.
  return fill(ROW, given) as Row<Kind>;
}

export function hasPoints(row: Row): row is Row<"stat" | "layer"> {
  return row.kind === "stat" || row.kind === "layer";
}

/** A row's amount, with what its levels add. */
export function pointsOf({ row, levels }: Pick<ActiveRow<Row<"stat" | "layer">>, "row" | "levels">): number {
  return row.perLevel ? row.amount + Math.trunc(parseDice(row.perLevel).mean * levels) : row.amount;
}

/** Its dice are still to be rolled for its owner. A row for a target is rolled at each use instead. */
export function isUnrolled(row: Row): row is Row<"stat" | "layer"> {
  return hasPoints(row) && row.dice !== "" && !row.amount && (row.when === "always" || row.when === "switch");
}

/** Whether it holds is known only when something is rolled, so it is in no total. */
export function isSituational({ only }: Row): boolean {
  return only === "against" || only === "weapon" || only === "ticked";
}

/** Dice for each of some levels. That multiplies the number of dice, not the result of one roll. */
export function diceTimes(dice: string, levels: number): string {
  const { groups, bonus } = parseDice(dice);
  const parts = groups.map(({ count, sides, times }) => {
    const size = Math.abs(times);
    return `${times < 0 ? "-" : "+"}${count * levels}d${sides}${size === 1 ? "" : `*${size}`}`;
  });
  return parseDice(`0${parts.join("")}${bonus < 0 ? "" : "+"}${bonus * levels}`).formula;
}

/** Dice that are typed with M.D. or S.D.C. set the scale. */
export function scaleOfRow({ dice, scale }: Row<"attack">): Row<"attack">["scale"] {
  return (dice && parseDice(dice).scale) || scale;
}

/** A row's dice and its dice per level as one formula; blank if it has neither. */
export function diceOf({ dice, perLevel }: { dice: string; perLevel: string }, levels: number): string {
  const parts = [dice && parseDice(dice).formula, perLevel && diceTimes(perLevel, levels)].filter(Boolean);
  return parts.join("+").replace("+-", "-");
}
