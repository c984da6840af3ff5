type Target = { atLeast: number } | { atMost: number };

export function median(values: readonly number[]): number {
  return values.toSorted((first, second) => first - second)[Math.floor(values.length / 2)] ?? NaN;
}

/** Runs contenders by turns, so that a busy machine slows them alike. The first round only warms up. */
export async function byTurns(rounds: number, contenders: (() => number | Promise<number>)[]): Promise<number[]> {
  const costs = contenders.map((): number[] => []);
  for (let round = 0; round <= rounds; round++) {
    for (const [index, contender] of contenders.entries()) costs[index]?.push(await contender());
  }
  return costs.map((each) => median(each.slice(1)));
}

/** Prints a figure. One that misses its target makes the run fail. */
export function report(label: string, value: number, detail: string, target?: Target): void {
  const met = !target || ("atLeast" in target ? value >= target.atLeast : value <= target.atMost);
  const wanted = target ? ("atLeast" in target ? `≥ ${target.atLeast}` : `≤ ${target.atMost}`) : "";
  const verdict = target ? (met ? "ok" : "MISSED") : "";
  const shown = value.toFixed(value < 100 ? 2 : 0).padStart(7);
  console.log(`${label.padEnd(78)}${shown}  ${wanted.padEnd(7)}${verdict.padEnd(7)}${detail}`);
  if (!met) process.exitCode = 1;
}
