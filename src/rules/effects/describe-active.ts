/** What some rows come to now, for a sheet. */
import type { Rulebook } from "../engine/rule-set.ts";
import type { Message } from "../message.ts";
import { isOneOf, THRESHOLDS } from "../stats.ts";
import { describeRow } from "./describe.ts";
import type { Row } from "./fields.ts";
import { whatIsMissing } from "./missing.ts";
import { pointsOf, type ActiveRow } from "./rows.ts";

/** One sentence for each row that does something. Rows that add to one stat are summed, as a style's levels are. */
export function describeActive(book: Rulebook, actives: readonly ActiveRow[]): Message[] {
  const merged = new Map<unknown, { row: Row; levels: number }>();
  for (const { row, levels } of actives) {
    if (row.kind !== "stat" || row.how !== "add") {
      merged.set(row, { row, levels });
      continue;
    }
    const key = JSON.stringify([row.stat, row.subject, row.only, row.onlyWith]);
    const [earlier, points] = [merged.get(key)?.row, pointsOf({ row, levels })];
    const before = earlier?.kind === "stat" ? earlier.amount : 0;
    const amount = isOneOf(THRESHOLDS, row.stat) ? Math.min(before || points, points || before) : before + points;
    merged.set(key, { row: { ...row, amount, dice: "", perLevel: "" }, levels });
  }
  return [...merged.values()].flatMap(({ row, levels }) =>
    whatIsMissing(book, row) ? [] : describeRow(book, { ...row, level: 1 }, levels, row.when),
  );
}
