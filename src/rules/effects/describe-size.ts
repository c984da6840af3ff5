/** The figure in a row's sentence: its amount, its dice and what each level adds. */
import { parseDice, printDice } from "../dice/parse.ts";
import { RuleError } from "../errors.ts";
import { phrase, type Localizable } from "../message.ts";
import type { Row } from "./fields.ts";
import { diceOf, hasPoints, pointsOf } from "./rows.ts";

type Sized = Row<"stat" | "layer" | "attack" | "regenerate">;
export type Size = number | string;

/** Whether a row's dice are rolled once, into its amount. Any other dice are rolled at each use. */
export function isRolledOnce(row: Row): row is Row<"stat" | "layer"> {
  return hasPoints(row) && (row.when === "always" || row.when === "switch");
}

export function signedSize(size: Size): string {
  return String(size).startsWith("-") ? `−${String(size).slice(1)}` : `+${size}`;
}

function sum(amount: number, dice: string): Size {
  if (!dice) return amount;
  const { groups, bonus } = parseDice(dice);
  return groups.length ? printDice(`${parseDice(dice).formula}${amount < 0 ? "" : "+"}${amount}`) : bonus + amount;
}

/** What a row gives before any level: a number, or dice as the books print them. */
export function baseSize(row: Sized): Size {
  const amount = hasPoints(row) ? row.amount : 0;
  try {
    return isRolledOnce(row) && amount ? amount : sum(amount, row.dice);
  } catch (error) {
    if (error instanceof RuleError) return printDice(row.dice);
    throw error;
  }
}

/** Undefined when there would be too many dice to roll. Using the row reports that, but a sheet must still open. */
function sizeAt(row: Sized, levels: number): Size | undefined {
  if (row.kind === "regenerate") return baseSize(row);
  const amount = hasPoints(row) ? row.amount : 0;
  try {
    if (isRolledOnce(row)) return sum(pointsOf({ row, levels }), row.amount ? "" : row.dice);
    return sum(amount, diceOf(row, levels));
  } catch (error) {
    if (error instanceof RuleError) return undefined;
    throw error;
  }
}

/** Words with a row's figure in them: its total over some levels, or else how that is made up. */
export function describeSize(
  row: Sized,
  levels: number | undefined,
  words: (size: Size) => Localizable,
  eachLevel: "Row.ALevel" | "Row.PerLevel" = "Row.ALevel",
): Localizable {
  const total = levels === undefined ? undefined : sizeAt(row, levels);
  if (total !== undefined) return words(total);
  const [base, each] = [baseSize(row), "perLevel" in row ? sum(0, row.perLevel) : 0];
  if (each && !base) return phrase(eachLevel, { what: words(each) });
  const isRolled = isRolledOnce(row) && row.amount && row.dice;
  const what = isRolled ? phrase("Row.Rolled", { what: words(base), dice: printDice(row.dice) }) : words(base);
  if (!each) return what;
  const size = String(each);
  return size.startsWith("-") ? phrase("Row.Less", { what, each: size.slice(1) }) : phrase("Row.Plus", { what, each });
}
