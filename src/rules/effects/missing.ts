/** Why a row can do nothing yet. */
import type { Rulebook } from "../engine/rule-set.ts";
import { phrase, type Message } from "../message.ts";
import { isOneOf, THRESHOLDS } from "../stats.ts";
import type { Row } from "./fields.ts";

function isEmpty({ amount, dice, perLevel }: Row<"stat" | "layer">): boolean {
  return !amount && !dice && !perLevel;
}

function missingEntry(known: readonly { id: string }[], id: string, what: "trait" | "condition") {
  if (!id) return what;
  return known.some((entry) => entry.id === id) ? undefined : "rule";
}

function missingOfStat(row: Row<"stat">) {
  const { stat, how } = row;
  if (isOneOf(THRESHOLDS, stat)) return isEmpty(row) || row.amount < 0 || row.amount > 20 ? "natural" : undefined;
  // An automatic dodge is worth having with no bonus.
  return how === "add" && stat !== "autoDodge" && isEmpty(row) ? "amount" : undefined;
}

function missingOfKind(book: Rulebook, row: Row) {
  if (row.kind === "stat") return missingOfStat(row);
  if (row.kind === "trait") return missingEntry(book.traits, row.trait, "trait");
  if (row.kind === "condition") return missingEntry(book.conditions, row.condition, "condition");
  if (row.kind === "layer")
    return isEmpty(row) || (row.amount < 0 && !row.dice && !row.perLevel) ? "points" : undefined;
  return row.kind === "damage" && row.taken !== "asHitPoints" && !/[^\s,]/.test(row.kinds) ? "kinds" : undefined;
}

function missingOfOnly(book: Rulebook, { only, onlyWith }: Row) {
  if (only === "condition") return missingEntry(book.conditions, onlyWith, "condition");
  return (only === "against" || only === "weapon") && !onlyWith ? only : undefined;
}

/** What the GM has still to fill in; undefined for a row that is ready. */
export function whatIsMissing(book: Rulebook, row: Row): Message | undefined {
  const missing = missingOfKind(book, row) ?? missingOfOnly(book, row);
  return missing && phrase(`Row.Missing.${missing}`);
}
