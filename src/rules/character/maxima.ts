import { statOf, type Fighter } from "../fighter.ts";
import { byKey } from "../shapes/fill.ts";
import { POOLS, type Pool } from "../stats.ts";

export type Maxima = Record<Pool, number>;

export function maximaOf(fighter: Fighter): Maxima {
  return byKey(POOLS, (pool) => statOf(fighter, pool));
}

/** A pool's points once its maximum has moved. Damage stays as it was, but losing the extra points never fells anyone. */
export function valueUnder(pool: Pool, value: number, before: number, after: number): number {
  const moved = value + after - before;
  // Points that were typed ahead of their maximum are not added to.
  if (before <= 0 && after > before && value > 0) return value;
  // Only P.P.E. and I.S.P. can be raised past their maximum.
  if (after >= before) return pool === "ppe" || pool === "isp" ? moved : Math.min(moved, Math.max(value, after));
  const least = pool === "hp" || pool === "mdc" ? Math.min(1, after) : 0;
  return after > 0 ? Math.max(moved, Math.min(value, least)) : 0;
}

/** Moves each pool's points with its maximum. */
export function followMaxima(fighter: Fighter, before: Maxima): void {
  for (const pool of POOLS) {
    const supply = fighter.system[pool];
    supply.value = valueUnder(pool, supply.value, before[pool], statOf(fighter, pool));
  }
}

type Debt = Fighter["system"]["owed"][number];

/**
 * As `valueUnder`, for a change that can be taken back, such as a level or a stowed implant. What a fall could not take
 * is owed, and the next rise pays it, so going down and up again gains nothing. Points regained meanwhile pay it too.
 */
export function reversibleValue(pool: Pool, value: number, before: number, after: number, debt?: Debt) {
  const owed = debt ? Math.max(0, debt.points - Math.max(0, value - debt.left)) : 0;
  const plain = valueUnder(pool, value, before, after);
  // A pool that had gone altogether comes back as it was, even below zero.
  const payable = before <= 0 && (pool === "hp" || pool === "mdc") ? owed : Math.min(owed, plain - value);
  const left = after > before ? plain - payable : plain;
  const points = after > before ? owed - payable : owed + Math.max(0, plain - (value + after - before));
  return { value: left, owed: points ? [{ pool, points, left }] : [] };
}

/** Moves each pool's points with its maximum, and keeps count of what is owed. */
export function followReversibly(fighter: Fighter, before: Maxima): void {
  const { system } = fighter;
  for (const pool of POOLS) {
    const after = statOf(fighter, pool);
    if (after === before[pool]) continue;
    const debt = system.owed.find((each) => each.pool === pool);
    const { value, owed } = reversibleValue(pool, system[pool].value, before[pool], after, debt);
    system[pool].value = value;
    system.owed = [...system.owed.filter((each) => each !== debt), ...owed];
  }
}
