import type { Correction } from "../rules/engine/play.ts";
import { RuleError } from "../rules/errors.ts";
import { isRecord } from "../rules/shapes/fill.ts";

const MOST_TIMES = 1000;
const MOST_DAMAGE = 10_000_000;

/** Checks a correction from a user or a module. Undefined means the damage as it was rolled. */
export function readCorrection(value: unknown): Correction | undefined {
  if (value === null || value === undefined) return undefined;
  const { times, amount }: Record<string, unknown> = isRecord(value) ? value : {};
  if ((times === undefined) === (amount === undefined)) throw new RuleError("Refusal.NoCorrection");
  if (times !== undefined) {
    if (typeof times !== "number" || !(times >= 0 && times <= MOST_TIMES))
      throw new RuleError("Refusal.BadTimes", { max: MOST_TIMES });
    return times === 1 ? undefined : { times };
  }
  if (typeof amount === "number" && Number.isInteger(amount) && amount >= 0 && amount <= MOST_DAMAGE) return { amount };
  throw new RuleError("Refusal.OutOfRange", { field: { key: "Card.Damage" }, min: 0, max: MOST_DAMAGE });
}
