import { phrase } from "../rules/message.ts";
import { toText } from "../rules/localize.ts";
import type { Result, Share } from "./simulate.ts";

/** Only a certainty is shown as 0% or 100%. */
export function percent(chance: number): string {
  // Sums of many small chances land on either side of an exact half.
  const whole = Math.round(chance * 100 + 1e-7);
  if (whole === 0 && chance > 1e-9) return "<1%";
  return whole === 100 && chance < 1 - 1e-9 ? ">99%" : `${whole}%`;
}

export function interval({ low, high }: Share): string {
  return `${Math.floor(low * 100)}–${Math.ceil(high * 100)}%`;
}

/** Shows one decimal place below 100, and none from there up. */
export function formatNumber(value: number): string {
  return value.toFixed(value < 99.95 ? 1 : 0);
}

export function sideName(name: string, index: number): string {
  return name || toText(phrase("Simulator.Side", { number: index + 1 }));
}

/** The sample fight in words. A line with no `by` begins a melee. */
export function sampleLines({ sample, fighters }: Result): { by: string; side: number; text: string }[] {
  const known = new Map(fighters.map((fighter) => [fighter.id, fighter]));
  const nameOf = (id: string) => known.get(id)?.name ?? id;
  return sample.map(({ by, what, results }) => {
    const parts = results.map(({ target, outcome }) => {
      const result = outcome.map((piece) => toText(piece, nameOf)).join(", ");
      return target ? toText(phrase("Simulator.Log.At", { target: nameOf(target), result })) : result;
    });
    const text = [toText(what, nameOf), ...parts].join(" · ");
    return { by: by && nameOf(by), side: known.get(by)?.side ?? 0, text };
  });
}
