const MODULUS = 2 ** 31 - 1;

/** Repeatable random numbers (a Lehmer generator). The seed is a whole number above 0. */
export function seededRandom(seed: number) {
  let state = seed;
  /** A number between 0 and 1. */
  const next = () => (state = (state * 48271) % MODULUS) / MODULUS;
  /** A whole number from 0 to `limit - 1`. */
  const below = (limit: number) => Math.floor(next() * limit);
  return { next, below, pick: <Entry>(list: readonly Entry[]) => list[below(list.length)] };
}
