import { isV14 } from "./generation.ts";

const ADD_MODE = 2;

/** The part of an Active Effect's data that adds an amount to a stored stat. */
export function additiveChange(key: string, amount: number): Record<string, unknown> {
  const change = { key, value: String(amount) };
  return isV14() ? { system: { changes: [{ ...change, type: "add" }] } } : { changes: [{ ...change, mode: ADD_MODE }] };
}
