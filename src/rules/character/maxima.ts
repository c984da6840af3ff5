import { rederive } from "../engine/derive.ts";
import type { Play } from "../engine/play.ts";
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

/** Points that were paid for come whole, and leave nothing owing when they go. */
export interface Paid {
  rise?: boolean;
  fall?: boolean;
}

/** Moves each pool's points with its maximum, and keeps count of what is owed. */
export function followReversibly(fighter: Fighter, before: Maxima, paid: Paid = {}): void {
  const { system } = fighter;
  for (const pool of POOLS) {
    const after = statOf(fighter, pool);
    if (after === before[pool]) continue;
    const debt = system.owed.find((each) => each.pool === pool);
    if (after > before[pool] ? paid.rise : paid.fall) {
      const moved = valueUnder(pool, system[pool].value, before[pool], after);
      if (debt) debt.left += moved - system[pool].value;
      system[pool].value = moved;
      continue;
    }
    const { value, owed } = reversibleValue(pool, system[pool].value, before[pool], after, debt);
    system[pool].value = value;
    system.owed = [...system.owed.filter((each) => each !== debt), ...owed];
  }
}

/** Works a fighter's stats out again once its rows have changed, and moves its pools with them. */
export function rederiveWithPools(play: Play, fighter: Fighter, paid?: Paid): void {
  const before = maximaOf(fighter);
  rederive(play, fighter);
  followReversibly(fighter, before, paid);
}

/** Only the recovery that a pool has no room for goes to what it owes, so a wound heals at one rate in any form. */
export function payOwed({ system }: Fighter, pool: Pool, gained: number, spare: number): void {
  if (!system.owed.length) return;
  system.owed = system.owed.flatMap((debt) => {
    if (debt.pool !== pool) return debt;
    return debt.points > spare ? { pool, points: debt.points - spare, left: debt.left + gained } : [];
  });
}
