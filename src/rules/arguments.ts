import { RuleError } from "./errors.ts";
import { phrase } from "./message.ts";

// Checks on the arguments of public functions. A refusal names the argument by its `Field.` translation.

export function requireWhole(name: string, value: number, min: number, max: number): void {
  if (Number.isInteger(value) && value >= min && value <= max) return;
  throw new RuleError("Refusal.OutOfRange", { field: phrase(`Field.${name}`), min, max });
}

export function requireNumber(name: string, value: number): void {
  if (!Number.isFinite(value)) throw new RuleError("Refusal.NotANumber", { field: phrase(`Field.${name}`) });
}

export function requireOneOf(name: string, value: string, choices: readonly string[]): void {
  if (choices.includes(value)) return;
  throw new RuleError("Refusal.NoSuchChoice", { field: phrase(`Field.${name}`), given: String(value) });
}
