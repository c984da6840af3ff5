import { RuleError } from "../errors.ts";
import { isRecord } from "../shapes/fill.ts";

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

/** What one rule set stores on one actor. */
export type State = Record<string, Json>;

/** The state of the rule sets that have been read during a command, by their ids. Rules change `values` in place. */
export type LiveState = Record<string, { initial: State; values: State }>;

/** One value of one rule set's state. */
export interface StateKey {
  ruleSet: string;
  key: string;
  /** The starting value, which is not stored. */
  initial: Json;
}

/** A row of an actor's `system.ruleState`. Foundry merges objects and splits dotted keys, so the value is kept as text. */
interface Row {
  ruleSet: string;
  key: string;
  json: string;
}

export function storedValue(rows: readonly Row[], { ruleSet, key, initial }: StateKey): Json {
  const row = rows.find((each) => each.ruleSet === ruleSet && each.key === key);
  return JSON.parse(row?.json ?? JSON.stringify(initial));
}

/** A fresh copy of a rule set's state: what is stored, over the starting values. */
export function storedState(rows: readonly Row[], ruleSet: string, initial: State): State {
  const keys = [...Object.keys(initial), ...rows.flatMap((row) => (row.ruleSet === ruleSet ? row.key : []))];
  return Object.fromEntries(
    keys.map((key) => [key, storedValue(rows, { ruleSet, key, initial: initial[key] ?? null })]),
  );
}

/** The rows with one value changed. They are sorted, and hold no starting values, so that undo restores them exactly. */
export function withValue(rows: readonly Row[], { ruleSet, key, initial }: StateKey, value: unknown): Row[] {
  const others = rows.filter((row) => row.ruleSet !== ruleSet || row.key !== key);
  const json = JSON.stringify(value);
  if (json === JSON.stringify(initial)) return others;
  const nameOf = (row: Row) => JSON.stringify([row.ruleSet, row.key]);
  return [...others, { ruleSet, key, json }].sort((first, second) => (nameOf(first) < nameOf(second) ? -1 : 1));
}

function isJson(value: unknown): boolean {
  if (Array.isArray(value)) return value.every(isJson);
  if (isRecord(value))
    return Object.prototype.toString.call(value) === "[object Object]" && Object.values(value).every(isJson);
  return value === null || typeof value === "boolean" || typeof value === "string" || Number.isFinite(value);
}

/** Throws at a value that would not come back from storage as it went in, such as a `Set` or `NaN`. */
export function requireStorable(ruleSet: string, key: string, value: unknown): void {
  if (!isJson(value)) throw new RuleError("Refusal.NotStorable", { id: ruleSet, key });
}
