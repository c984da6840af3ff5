import { choice, dice, flag, group, int, rows, type DataOf } from "../shapes/shape.ts";
import { ATTRIBUTES, isOneOf, POOLS, type Attribute, type Pool } from "../stats.ts";

/** How a token rolls one stat: its dice, plus `times` the score of an attribute. */
const TOKEN_DIE = group({
  stat: choice([...ATTRIBUTES, ...POOLS], "hp"),
  dice: dice(),
  attribute: choice(["none", ...ATTRIBUTES], "none"),
  times: int(1, { min: 1, max: 10_000 }),
});
export type TokenDie = DataOf<typeof TOKEN_DIE>;

export const STAT_BLOCK_FIELDS = {
  /** True if the listed combat bonuses leave out the attribute bonuses, so the rules must add them. */
  addsAttributes: flag(),
  /** The stats that each unlinked token rolls for itself. */
  tokenDice: rows(TOKEN_DIE),
};

type TokenStats = Partial<Record<Attribute | Pool, number>>;

/** Rolls one token's stats. Attributes come first, because a pool may depend on one. */
export function tokenStats(
  all: readonly TokenDie[],
  scores: TokenStats,
  roll: (dice: string, die: TokenDie) => number,
): TokenStats {
  const stats: TokenStats = {};
  const isPool = ({ stat }: TokenDie) => Number(isOneOf(POOLS, stat));
  for (const die of all.toSorted((first, second) => isPool(first) - isPool(second))) {
    const { stat, dice, attribute, times } = die;
    if (!dice && attribute === "none") continue;
    const score = attribute === "none" ? 0 : (stats[attribute] ?? scores[attribute] ?? 0);
    stats[stat] = Math.max(0, (dice ? roll(dice, die) : 0) + score * times);
  }
  return stats;
}
