/** What rows do to stats, thresholds and traits. The result never depends on the order of items or rows. */
import type { Derivation } from "../engine/derive.ts";
import { statOf, type Fighter } from "../fighter.ts";
import { total, type Term } from "../message.ts";
import { clamp } from "../numbers.ts";
import { ATTRIBUTES, isOneOf, STATS, THRESHOLDS, type Stat } from "../stats.ts";
import type { Row } from "./fields.ts";
import { holdsOn } from "./occasion.ts";
import { isSituational, pointsOf, RANK, type ActiveRow } from "./rows.ts";

/** No stat grows past what a stored number can hold, however many rows multiply it. */
const LARGEST = 1_000_000_000;

type StatRow = ActiveRow<Row<"stat">>;

function isStatRow(active: ActiveRow): active is StatRow {
  return active.row.kind === "stat";
}

/** The stat rows that count for a fighter as it was derived, among those that `wanted` picks. */
export function rowsFor({ derived }: Fighter, wanted: (row: Row<"stat">) => boolean): StatRow[] {
  return derived.rows.filter(isStatRow).filter((active) => wanted(active.row) && holdsOn(active, derived.occasion));
}

/** A penalty or a multiplier gives no automatic dodge to someone who lacks one. */
export function grantsAutoDodge(active: StatRow): boolean {
  return active.row.stat === "autoDodge" && active.row.how !== "multiply" && pointsOf(active) >= 0;
}

function multiplied(value: number, times: number): number {
  return Math.trunc(clamp(value * times, -LARGEST, LARGEST));
}

function largestFirst(rows: readonly StatRow[]): StatRow[] {
  return rows.filter(({ row }) => row.how === "multiply").sort((a, b) => b.row.times - a.row.times);
}

/** Applies rows to a sum that is no stat of its own, such as one skill, as they would apply to a stat. */
export function withRows(base: readonly Term[], rows: readonly StatRow[]): Term[] {
  let terms = [...base];
  if (!rows.length) return terms;
  const termOf = (active: StatRow) => ({ label: active.label, value: pointsOf(active) });
  for (const rank of Object.values(RANK)) {
    const ranked = (how: string) => rows.filter((each) => each.rank === rank && each.row.how === how).map(termOf);
    const [highest] = ranked("set").sort((a, b) => b.value - a.value);
    terms = [...(highest ? [highest] : terms), ...ranked("add")];
  }
  for (const { row, label } of largestFirst(rows))
    terms.push({ label, value: multiplied(total(terms), row.times) - total(terms) });
  return terms;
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
  const { stats, thresholds, traits, occasion } = derivation.fighter.derived;
  const holding = rows.filter((active) => holdsOn(active, occasion));
  for (const { row } of holding) if (row.kind === "trait" && !traits.includes(row.trait)) traits.push(row.trait);
  const statRows = holding.filter(isStatRow);
  setStats(derivation, statRows);
  for (const active of statRows) {
    const [{ stat, how }, amount] = [active.row, pointsOf(active)];
    if (isOneOf(THRESHOLDS, stat)) {
      if (amount > 0) thresholds[stat] = Math.min(thresholds[stat] ?? amount, amount);
    } else if (stat === "autoDodge") {
      if (grantsAutoDodge(active) && !isSituational(active.row) && !traits.includes(stat)) traits.push(stat);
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
  if (!fighter.derived.rows.length) return false;
  return rowsFor(fighter, (row) => row.how === "set" && row.stat === stat).some(({ rank }) => rank > RANK.own);
}

/** Multiplies totals, rounding toward zero. Attributes go first, in a step of their own, since other stats follow them. */
export function multiplyStats({ fighter, add }: Derivation, attributes: boolean): void {
  if (!fighter.derived.rows.length) return;
  for (const { row, label } of largestFirst(rowsFor(fighter, ({ how }) => how === "multiply"))) {
    if (!isOneOf(STATS, row.stat) || isOneOf(ATTRIBUTES, row.stat) !== attributes) continue;
    const before = statOf(fighter, row.stat);
    add(row.stat, label, multiplied(before, row.times) - before);
  }
}
