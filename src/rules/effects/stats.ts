/** What rows do to stats, thresholds and traits. The result never depends on the order of items or rows. */
import type { Derivation } from "../engine/derive.ts";
import { statOf, type Fighter } from "../fighter.ts";
import { clamp } from "../numbers.ts";
import { ATTRIBUTES, isOneOf, STATS, THRESHOLDS, type Stat } from "../stats.ts";
import { rowsOf } from "./active.ts";
import type { Row } from "./fields.ts";
import { isSituational, pointsOf, RANK, type ActiveRow } from "./rows.ts";

/** No stat grows past what a stored number can hold, however many rows multiply it. */
const LARGEST = 1_000_000_000;

type StatRow = ActiveRow<Row<"stat">>;

function isStatRow(active: ActiveRow): active is StatRow {
  return active.row.kind === "stat" && !isSituational(active.row);
}

/** Of several rows that set one stat, the highest counts. */
function setStats({ fighter }: Derivation, rows: readonly StatRow[]): void {
  const setters = rows.filter(({ row }) => row.how === "set").sort((a, b) => pointsOf(a) - pointsOf(b));
  for (const active of setters) {
    const { stat } = active.row;
    if (isOneOf(STATS, stat)) fighter.derived.stats[stat] = [{ label: active.label, value: pointsOf(active) }];
  }
}

/** Applies some rows of one rank. Each source gives one term for each stat. */
export function applyRows(derivation: Derivation, rows: readonly ActiveRow[]): void {
  const { stats, thresholds, traits } = derivation.fighter.derived;
  for (const { row } of rows) {
    if (row.kind === "trait" && !isSituational(row) && !traits.includes(row.trait)) traits.push(row.trait);
  }
  const statRows = rows.filter(isStatRow);
  setStats(derivation, statRows);
  for (const active of statRows) {
    const [{ stat, how }, amount] = [active.row, pointsOf(active)];
    if (isOneOf(THRESHOLDS, stat)) {
      if (amount > 0) thresholds[stat] = Math.min(thresholds[stat] ?? amount, amount);
    } else if (how === "add" && isOneOf(STATS, stat)) {
      const earlier = stats[stat].find(({ label }) => label === active.label);
      if (earlier) earlier.value += amount;
      else derivation.add(stat, active.label, amount);
    }
  }
}

export function applyRank(derivation: Derivation, rank: number): void {
  const { rows } = derivation.fighter.derived;
  if (!rows.length) return;
  const ranked = rows.filter((active) => active.rank === rank);
  applyRows(derivation, ranked);
}

/** Whether an implant or a running effect has set a pool, which also replaces what the levels added to it. */
export function isReplaced(fighter: Fighter, stat: Stat): boolean {
  return fighter.derived.rows.some(
    (active) => active.rank > RANK.own && isStatRow(active) && active.row.how === "set" && active.row.stat === stat,
  );
}

/** Multiplies totals, rounding toward zero. Attributes go first, in a step of their own, since other stats follow them. */
export function multiplyStats({ fighter, add }: Derivation, attributes: boolean): void {
  if (!fighter.derived.rows.length) return;
  const multipliers = rowsOf(fighter, "stat").filter(({ row }) => row.how === "multiply" && !isSituational(row));
  for (const { row, label } of multipliers.sort((a, b) => b.row.times - a.row.times)) {
    if (!isOneOf(STATS, row.stat) || isOneOf(ATTRIBUTES, row.stat) !== attributes) continue;
    const before = statOf(fighter, row.stat);
    add(row.stat, label, Math.trunc(clamp(before * row.times, -LARGEST, LARGEST)) - before);
  }
}
