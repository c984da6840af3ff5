import { numbersOption, numberOption, type RuleOptions } from "../../engine/options.ts";
import { attackRoll, shootsByPercent } from "../shared-options.ts";

const BANDS = ["pointBlank", "short", "medium", "long", "extreme"] as const;
const POINT_BLANK = 10;
/** The percent of a weapon's range at which each band after the first ends. */
const SHARES = [10, 25, 50, 100];

export const baseHitNumbers = numbersOption(
  { id: "baseHitNumbers", group: "mercuryCombat", ours: true, shown: shootsByPercent },
  BANDS.map((band) => `Band.${band}`),
  [80, 60, 40, 20, 10],
  { min: 0, order: "falling" },
);
export const closeHitNumber = numberOption(
  { id: "closeHitNumber", group: "mercuryCombat", ours: true, shown: (rules) => attackRoll.of(rules) === "percentile" },
  80,
  0,
  100,
);

export interface Band {
  id: (typeof BANDS)[number];
  /** The far end of the band, in feet. */
  upTo: number;
  base: number;
}

/** A weapon's bands, nearest first. Point blank swallows any that would end inside it. A range of 0 has no limit. */
export function bandsFor(range: number, options: RuleOptions): Band[] {
  const limits = [POINT_BLANK, ...SHARES.map((share) => (range ? Math.floor((range * share) / 100) : Infinity))];
  const bases = baseHitNumbers.of(options);
  return BANDS.map((id, index) => ({ id, upTo: limits[index] ?? 0, base: Math.round(bases[index] ?? 0) })).filter(
    ({ upTo }, index) => index === 0 || upTo > Math.max(POINT_BLANK, limits[index - 1] ?? 0),
  );
}

export function bandAt(feet: number, range: number, options: RuleOptions): Band | undefined {
  return range && feet > range ? undefined : bandsFor(range, options).find(({ upTo }) => feet <= upTo);
}
