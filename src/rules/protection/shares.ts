/** How one hit is divided among a victim's locations. */
import type { Scale } from "../dice/parse.ts";

/** Joins shares that repeat the same points, as a blast's do. Each part takes its own, but one pool takes them once. */
export interface Overlap {
  /** The points of the hit before they were repeated. */
  most: number;
  scale: Scale;
}

export interface Share {
  location: string;
  amount: number;
  /** @internal How many rounds or missiles it stands for, if not all of the attack's. */
  hits?: number | undefined;
  /** @internal */
  overlap?: Overlap | undefined;
  /** @internal It is not where the hit itself landed, so it causes no wound. */
  stray?: boolean | undefined;
  /** @internal What has already come through a machine's hull, as in `LocationDamage`. */
  leak?: number;
  /** @internal */
  bruise?: number;
}

export function sumOf(shares: readonly Share[]): number {
  return shares.reduce((sum, { amount }) => sum + amount, 0);
}

/** Divides some points as evenly as whole numbers allow, the larger parts first. */
export function evenParts(amount: number, count: number): number[] {
  return Array.from({ length: count }, (_part, index) => Math.ceil((amount - index) / count));
}

/** Keeps the shares' proportions, and makes them add up to exactly `amount`. */
export function resized(shares: readonly Share[], amount: number): Share[] {
  const whole = sumOf(shares) || 1;
  const parts = shares.map((share) => ({
    ...share,
    overlap: undefined,
    amount: Math.floor((share.amount * amount) / whole),
  }));
  if (parts[0]) parts[0].amount += amount - sumOf(parts);
  return parts;
}

/** For a victim with one pool: of the shares that overlap, only the worst is left. */
export function worstOnly(shares: readonly Share[]): Share[] {
  const past = ({ leak = 0, bruise = 0 }: Share) => leak + bruise;
  const bySize = shares.toSorted((a, b) => b.amount - a.amount || past(b) - past(a));
  return shares.filter((share) => !share.overlap || share === bySize.find(({ overlap }) => overlap === share.overlap));
}
