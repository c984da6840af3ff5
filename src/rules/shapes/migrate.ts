import { ROW } from "../effects/fields.ts";
import { ACTOR_SHAPES } from "./actors.ts";
import { FORMAT } from "./common.ts";
import { completed, isRecord } from "./fill.ts";
import { upgradeActor, upgradeItem } from "./format-1.ts";
import { ITEM_SHAPES } from "./items.ts";

/** Stored data of an unknown shape. An unlinked token's, and an update's, hold only some of the keys. */
export type Stored = Record<string, unknown>;

export interface Migration {
  /** The format that it brings data up to. */
  to: number;
  /** Changes `system` in place. It must read every key as optional, and add none that was absent. */
  run(system: Stored, type: string): void;
}

/** In order. `type` is an actor's, an item's or a message's. Format 2's changes are in `toEffectRows`. */
const MIGRATIONS: readonly Migration[] = [];

function formatOf(system: unknown): number | undefined {
  const format = typeof system === "object" && system !== null && "format" in system ? system.format : undefined;
  return typeof format === "number" ? format : undefined;
}

/** Data that a later version wrote, which this one must not change. */
export function isFromTheFuture(system: unknown): boolean {
  return (formatOf(system) ?? FORMAT) > FORMAT;
}

/**
 * Format 1's fields are converted wherever they turn up, since a program's data or update names no format. Foundry
 * stores a row as a bare object, so one that names its kind is also completed here.
 */
function toEffectRows(system: Stored, type: string): void {
  if (Object.hasOwn(ACTOR_SHAPES, type)) return upgradeActor(system, false);
  if (!Object.hasOwn(ITEM_SHAPES, type)) return;
  upgradeItem(system, type, "format" in system);
  const carried = type === "gear" && isRecord(system.powers) ? Object.values(system.powers).filter(isRecord) : [];
  for (const { effects } of [system, ...carried]) {
    for (const [id, row] of isRecord(effects) ? Object.entries(effects) : []) {
      if (isRecord(effects) && isRecord(row) && "kind" in row) effects[id] = completed(ROW, row);
    }
  }
}

/**
 * Brings one document's data up to date, in place, and returns it. Repeating it changes nothing. Data that names no
 * format is taken to be in `assumed`; by default that is the current one, since a partial update names none.
 */
export function migrate(
  system: Stored,
  type: string,
  assumed = FORMAT,
  migrations = MIGRATIONS,
  latest = FORMAT,
): Stored {
  const from = formatOf(system) ?? assumed;
  if (from <= latest) toEffectRows(system, type);
  if (from >= latest) return system;
  for (const migration of migrations) if (migration.to > from) migration.run(system, type);
  system.format = latest;
  return system;
}
