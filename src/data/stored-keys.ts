/**
 * Foundry splits a key at its dots, drops an empty one, and reads a leading `-=` or `==` as an instruction. Rules may
 * use any key, such as an actor's UUID, so the keys in a card or a request are percent-encoded while they are stored.
 */
import { isRecord } from "../rules/shapes/fill.ts";

const CODES: Record<string, string> = { "%": "%25", ".": "%2E", "=": "%3D" };
const EMPTY = "%00";

/** Copies only what holds a renamed key, since nearly every card has none. */
function renameKeys(value: unknown, rename: (key: string) => string): unknown {
  if (Array.isArray(value)) {
    const entries = value.map((entry) => renameKeys(entry, rename));
    return entries.every((entry, index) => entry === value[index]) ? value : entries;
  }
  if (!isRecord(value)) return value;
  const keys = Object.keys(value);
  const entries = keys.map((key) => [rename(key), renameKeys(value[key], rename)] as const);
  const unchanged = entries.every(([key, entry], index) => key === keys[index] && entry === value[key]);
  return unchanged ? value : Object.fromEntries(entries);
}

export function encodeKeys(data: unknown): unknown {
  return renameKeys(data, (key) => key.replace(/[%.=]/g, (sign) => CODES[sign] ?? sign) || EMPTY);
}

export function decodeKeys(stored: unknown): unknown {
  return renameKeys(stored, (key) => (key === EMPTY ? "" : key.replace(/%(?:25|2E|3D)/g, decodeURIComponent)));
}
