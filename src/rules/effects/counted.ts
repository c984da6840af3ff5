/** Keeps an item's rows out of totals that were typed with them in. */
import type { ActorData, ItemData } from "../fighter.ts";
import { ATTRIBUTES, isOneOf, POOLS } from "../stats.ts";
import type { Row } from "./fields.ts";
import { pointsOf, type ActiveRow } from "./rows.ts";

/** The level at which an item's rows are read. What was learned late counts from then. */
export function levelIn({ system }: ItemData, level: number): number {
  return "learnedAt" in system ? Math.max(1, level - system.learnedAt + 1) : level;
}

/** A row that sets a figure is left out of this, since applying it twice does no harm. */
export function changesTypedTotal({ system }: ActorData, row: Row): row is Row<"stat"> {
  if (row.kind !== "stat" || row.when !== "always" || row.only !== "none" || row.how === "set") return false;
  return isOneOf(ATTRIBUTES, row.stat) || (isOneOf(POOLS, row.stat) && system[row.stat].max > 0);
}

/** What is left of a row once the typed totals count it: only what later levels add. */
export function uncounted(actor: ActorData, item: ItemData, active: ActiveRow): ActiveRow | undefined {
  const { row } = active;
  if (!("countedTo" in item.system) || !item.system.countedTo || !changesTypedTotal(actor, row)) return active;
  const levels = levelIn(item, item.system.countedTo) - row.level + 1;
  if (levels <= 0) return active;
  if (!row.perLevel || row.how !== "add" || levels >= active.levels) return undefined;
  return { ...active, row: { ...row, amount: row.amount - pointsOf({ row, levels }) } };
}
