import { RuleError } from "../errors.ts";
import { column } from "../numbers.ts";
import { requireNumber, requireOneOf, requireWhole } from "../arguments.ts";

export type RangeBand = "near" | "far";

const BANDS: readonly RangeBand[] = ["near", "far"];
const GROUPS = [10, 5, 4, 3, 2];

/** Hits for a group of rounds, by the d20 total from 1 to 20. */
// prettier-ignore
const HITS: Record<RangeBand, Record<number, number[]>> = {
  near: {
    2:  [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2],
    3:  [1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 3, 3, 3, 3],
    4:  [1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 3, 3, 3, 3, 4, 4],
    5:  [1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 3, 3, 3, 3, 4, 4, 5],
    10: [1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 5, 6, 6, 6, 7, 7, 8],
  },
  far: {
    2:  [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2],
    3:  [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3],
    4:  [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 4, 4],
    5:  [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 4, 4, 5],
    10: [1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 4, 4, 4, 5, 5, 6, 6, 7],
  },
};

/** How to split the rounds left after the tens. Always taking the largest group leaves one over at 6, 11 and 16. */
// prettier-ignore
const SMALL_SPLITS: readonly number[][] = [
  [], [1], [2], [3], [4], [5], [4, 2], [5, 2], [5, 3], [5, 4], [10], [5, 4, 2],
];

export const MOST_ROUNDS = 100_000;

/** Splits a burst into the fewest groups that the hit tables have rows for, largest first. One round stays one. */
export function splitBurst(rounds: number): number[] {
  requireWhole("rounds", rounds, 0, MOST_ROUNDS);
  const tens = Math.max(0, Math.ceil((rounds - (SMALL_SPLITS.length - 1)) / 10));
  const groups: number[] = [];
  while (groups.length < tens) groups.push(10);
  groups.push(...(SMALL_SPLITS[rounds - 10 * tens] ?? []));
  return groups;
}

/** How many of a group's rounds hit, for a d20 total that is held to 1 to 20. */
export function burstHits(group: number, total: number, range: RangeBand): number {
  requireNumber("total", total);
  requireOneOf("range", range, BANDS);
  if (group === 1) return 1;
  const row = GROUPS.includes(group) ? HITS[range][group] : undefined;
  if (!row) throw new RuleError("Refusal.NoSuchGroup", { group: String(group), groups: GROUPS.join(", ") });
  return column(row, total);
}

/** The actions that automatic fire takes, rounded up. Three rounds are one action, as from a gun built for them. */
export function burstActions(rounds: number, attacksPerMelee: number, roundsPerMinute: number): number {
  const actions = firingTime(rounds, attacksPerMelee, roundsPerMinute);
  return rounds === 3 ? 1 : actions;
}

/** The actions that some rounds take at a gun's rate of fire, rounded up. */
export function firingTime(rounds: number, attacksPerMelee: number, roundsPerMinute: number): number {
  requireWhole("rounds", rounds, 0, MOST_ROUNDS);
  requireNumber("attacks", attacksPerMelee);
  if (!Number.isFinite(roundsPerMinute) || roundsPerMinute <= 0) throw new RuleError("Refusal.NoRate");
  if (attacksPerMelee <= 0) throw new RuleError("Refusal.NoAttacks");
  return Math.ceil((4 * rounds * attacksPerMelee) / roundsPerMinute);
}

/** The most rounds that some actions can fire. */
export function roundsIn(actions: number, attacksPerMelee: number, roundsPerMinute: number): number {
  return Math.floor((actions * roundsPerMinute) / (4 * attacksPerMelee));
}
