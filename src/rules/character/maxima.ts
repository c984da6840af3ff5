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
  if (after >= before) return moved;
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
