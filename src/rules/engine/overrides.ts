/** Active Effects on an actor's stored fields. The rules read the changed values, but only stored ones are written. */
import type { ActorData } from "../fighter.ts";
import { isRecord } from "../shapes/fill.ts";
import { copy, differences, valueAt, type Change } from "./changes.ts";

function withValueAt(holder: unknown, [key, ...rest]: string[], value: unknown): unknown {
  if (key === undefined) return copy(value);
  if (!isRecord(holder) || !Object.hasOwn(holder, key)) return holder;
  return { ...holder, [key]: withValueAt(holder[key], rest, value) };
}

/** The actor as the rules read it. It has no overrides left, so deriving it again keeps what rules have changed. */
export function overridden(actor: ActorData): ActorData {
  if (!actor.overrides) return actor;
  const { overrides, ...rest } = actor;
  let system: unknown = actor.system;
  for (const [path, value] of Object.entries(overrides)) system = withValueAt(system, path.split("."), value);
  // Each value has replaced one of its own shape.
  return { ...rest, system } as ActorData;
}

/** What the rules did to an actor. A stored number moves by as much as its overridden one did; other such fields stay. */
export function storedDifferences(before: ActorData, after: ActorData): Change[] {
  const { overrides } = before;
  if (!overrides) return differences(before, after);
  return differences(overridden(before), after).flatMap((change) => {
    const path = change.path.replace(/^system\./, "");
    if (change.item || path === change.path || !Object.hasOwn(overrides, path)) return change;
    const was = valueAt(before, change.path);
    if (!("by" in change) || typeof was !== "number") return [];
    // Only a pool can be stored below zero.
    const by = path.endsWith(".value") ? change.by : Math.max(change.by, -Math.max(0, was));
    return by ? { ...change, by, was } : [];
  });
}
