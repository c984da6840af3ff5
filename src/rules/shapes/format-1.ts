/** Format 1 had six ways to change an actor, where there are now effect rows. Nothing else knows their shapes. */
import { parseDice } from "../dice/parse.ts";
import type { Rows, Running } from "../effects/fields.ts";
import { makeRow } from "../effects/rows.ts";
import { isRecord } from "./fill.ts";

type Stored = Record<string, unknown>;

/** The names of the fields that are gone. */
export const RETIRED = { item: ["grants", "unlocks", "boons", "condition"], actor: ["boons", "ward"] };

function entriesOf(rows: unknown): [string, unknown][] {
  return isRecord(rows) ? Object.entries(rows) : [];
}

/** An update names a row to delete with `-=` in front of its id. */
function prefixed(prefix: string, id: string): string {
  return id.startsWith("-=") ? `-=${prefix}${id.slice(2)}` : prefix + id;
}

/**
 * Turns an item's old fields into rows, in place. Unless the data is `whole` it may be an update to one cell, and a row
 * gets its kind only if it names its stat or trait.
 */
export function upgradeItem(system: Stored, type: string, whole: boolean): void {
  const rows: Stored = {};
  const convert = (field: string, prefix: string, key: string, head: Stored) => {
    for (const [id, old] of entriesOf(system[field])) {
      const { sets, ...rest } = isRecord(old) ? old : {};
      const how = sets === undefined ? {} : { how: sets ? "set" : "add" };
      rows[prefixed(prefix, id)] = isRecord(old) ? { ...((whole || key in old) && head), ...rest, ...how } : old;
    }
    Reflect.deleteProperty(system, field);
  };
  convert("grants", "", "stat", { kind: "stat" });
  convert("unlocks", "trait-", "trait", { kind: "trait" });
  if (type === "power") {
    if (system.effect === "field") {
      const { amount = "2D6", perLevel, scale = "md" } = system;
      const printed = parseDice(String(amount)).scale ?? scale;
      rows.field = { kind: "layer", when: "target", scale: printed, [perLevel ? "perLevel" : "dice"]: amount };
      system.effect = "none";
    }
    convert("boons", "boon-", "stat", { kind: "stat", when: "target", amount: 1 });
    if (system.condition) rows.condition = { kind: "condition", when: "target", condition: system.condition };
    delete system.condition;
  }
  if (!Object.keys(rows).length) return;
  // Data that was edited before it was saved in the new format has the old row whole, and the edit beside it.
  for (const [id, row] of entriesOf(system.effects)) rows[id] = isRecord(row) ? { ...Object(rows[id]), ...row } : row;
  system.effects = rows;
}

export interface Bonus {
  stat: Extract<Rows[string], { kind: "stat" }>["stat"];
  amount: number;
}

export interface Field {
  name: string;
  value: number;
  max: number;
  scale: "sdc" | "md";
}

export function bonusRows(bonuses: readonly Partial<Bonus>[]): Rows {
  const row = ({ stat = "strike", amount = 1 }: Partial<Bonus>) =>
    makeRow({ kind: "stat", when: "target", stat, amount });
  return Object.fromEntries(bonuses.map((bonus, index) => [`boon-${index}`, row(bonus)]));
}

export function fieldRows({ value = 0, max = value, scale = "md" }: Partial<Field>): Rows {
  const amount = Math.max(max, value);
  return { field: makeRow({ kind: "layer", when: "target", scale, amount, lost: amount - value }) };
}

/** The rows of a power that was on its way to a target when its card was stored. */
export function rowsOfCard(
  stored: Pick<Field, "scale"> & { effect: string; amount: number; condition?: string; boons?: Bonus[] },
): Rows {
  const { effect, amount, scale, condition, boons = [] } = stored;
  return {
    ...(effect === "field" && fieldRows({ value: amount, scale })),
    ...bonusRows(boons),
    ...(condition && { condition: makeRow({ kind: "condition", when: "target", condition }) }),
  };
}

/** What powers had put on an actor. */
export interface Cast {
  boons?: Partial<Bonus & { name: string; melees: number }>[];
  ward?: Partial<Field>;
  timers?: { condition: string; melees: number }[];
}

export function runningFrom({ boons = [], ward = {}, timers = [] }: Cast): Running[] {
  const effect = (name: string, melees: number, effects: Rows) => {
    return { id: name, name, by: "", item: "", melees, switched: false, zones: [], effects };
  };
  const running = [...new Set(boons.map(({ name = "" }) => name))].map((name) => {
    const own = boons.filter((bonus) => (bonus.name ?? "") === name);
    return effect(name, own[0]?.melees ?? 0, bonusRows(own));
  });
  if (!ward.value) return running;
  const { name = "" } = ward;
  const same = running.find(({ id }) => id === name);
  if (same) Object.assign(same.effects, fieldRows(ward));
  const melees = timers.find(({ condition }) => condition === "warded")?.melees ?? 0;
  return same ? running : [...running, effect(name, melees, fieldRows(ward))];
}

/**
 * Turns an actor's bonuses and field into running effects, in place. An unlinked token's stored difference keeps the old
 * keys for ever, so they are ignored in data that has `running`, unless it is `whole`.
 */
export function upgradeActor(system: Stored, whole: boolean): void {
  if (!("boons" in system || "ward" in system)) return;
  const { boons, ward, timers, running } = system;
  if (!Array.isArray(running) || whole) {
    const cast: Cast = {
      boons: Array.isArray(boons) ? boons : [],
      ward: isRecord(ward) ? ward : {},
      timers: Array.isArray(timers) ? timers : [],
    };
    const made = runningFrom(cast);
    const others = Array.isArray(running) ? running.filter((each) => made.every(({ id }) => id !== each?.id)) : [];
    system.running = [...others, ...made];
  }
  delete system.boons;
  delete system.ward;
}
