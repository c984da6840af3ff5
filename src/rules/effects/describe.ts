import { printDice } from "../dice/parse.ts";
import type { Rulebook } from "../engine/rule-set.ts";
import { phrase, type Message } from "../message.ts";
import type { Row } from "./fields.ts";
import { layerPoints } from "./layers.ts";
import { diceOf, pointsOf } from "./rows.ts";

/** A row as a sentence, at its owner's level if that is given. */
export function describeRow(book: Rulebook, row: Row, level?: number): Message | undefined {
  if (row.kind === "condition")
    return book.conditions.some(({ id }) => id === row.condition) ? phrase(`Condition.${row.condition}`) : undefined;
  if (row.kind !== "stat" && row.kind !== "layer") return undefined;
  const amount = pointsOf({ row, levels: level ?? 1 });
  if (row.kind === "layer")
    return phrase("Powers.Effect.field", {
      points: layerPoints(diceOf(row, level ?? 1) ? printDice(diceOf(row, level ?? 1)) : amount, row.scale),
    });
  const data = { stat: phrase(`Stat.${row.stat}`), amount: Math.abs(amount) };
  return phrase(amount < 0 ? "Powers.Lowers" : "Powers.Raises", data);
}
