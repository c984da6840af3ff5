/** Effect rows as format 1 had them, for the programs that read its fields and the cards that changed them. */
import type { Rows, Running } from "../effects/fields.ts";
import { fieldRows, runningFrom, type Cast, type Field } from "./format-1.ts";

interface Caster {
  running: Running[];
  timers: { condition: string; melees: number }[];
}

function bonusesOn({ running }: Caster): NonNullable<Cast["boons"]> {
  return running.flatMap(({ name, melees, effects }) =>
    Object.values(effects).flatMap((row) =>
      row.kind === "stat" ? { stat: row.stat, amount: row.amount, name, melees } : [],
    ),
  );
}

function warding({ running }: Caster): Running | undefined {
  return running.findLast(({ effects }) => effects.field?.kind === "layer");
}

function fieldOn(system: Caster): Field {
  const { name = "", effects: { field } = {} } = warding(system) ?? {};
  if (field?.kind !== "layer") return { name, value: 0, max: 0, scale: "md" };
  return { name, value: field.amount - field.lost, max: field.amount, scale: field.scale };
}

function view(effects: Rows, prefix: string, read: (row: Rows[string]) => object | false): object {
  return Object.fromEntries(
    Object.entries(effects).flatMap(([id, row]) => {
      const old = read(row);
      return old ? [[id.startsWith(prefix) ? id.slice(prefix.length) : id, old]] : [];
    }),
  );
}

const ACTOR_VIEWS = { boons: bonusesOn, ward: fieldOn };

const ITEM_VIEWS: Record<string, (system: { effects: Rows }) => unknown> = {
  grants: ({ effects }) =>
    view(effects, "", (row) => {
      if (row.kind !== "stat" || row.when !== "always") return false;
      return { level: row.level, stat: row.stat, amount: row.amount, dice: row.dice, sets: row.how === "set" };
    }),
  unlocks: ({ effects }) =>
    view(effects, "trait-", (row) => row.kind === "trait" && { level: row.level, trait: row.trait }),
  boons: ({ effects }) =>
    view(
      effects,
      "boon-",
      (row) => row.kind === "stat" && row.when === "target" && { stat: row.stat, amount: row.amount },
    ),
  condition: ({ effects }) => Object.values(effects).find((row) => row.kind === "condition")?.condition ?? "",
};

/** Lets a `system`, or its prototype, be read by the old names. They are not enumerable, so nothing copies or stores them. */
export function addFormat1Views(system: object, isActor: boolean): void {
  for (const [key, read] of Object.entries(isActor ? ACTOR_VIEWS : ITEM_VIEWS)) {
    Object.defineProperty(system, key, {
      configurable: true,
      get() {
        return read(this);
      },
      set(value: unknown) {
        Object.defineProperty(this, key, { value, enumerable: true, writable: true, configurable: true });
      },
    });
  }
}

function without(running: Running[], goes: (row: Rows[string], id: string) => boolean): Running[] {
  return running.flatMap((each) => {
    const rows = Object.entries(each.effects);
    const kept = rows.filter(([id, row]) => !goes(row, id));
    return rows.length && !kept.length ? [] : { ...each, effects: Object.fromEntries(kept) };
  });
}

function joined(running: Running[], added: Running[]): Running[] {
  const twinOf = (each: Running, list: Running[]) => list.find(({ id }) => id === each.id);
  return [
    ...running.map((each) => ({ ...each, effects: { ...each.effects, ...twinOf(each, added)?.effects } })),
    ...added.filter((each) => !twinOf(each, running)),
  ];
}

/** Applies a change that a card of format 1 made to `boons` or `ward`, through `after`. It ignores any other path. */
export function changeRetired(system: Caster, path: string, after: (current: unknown) => unknown): void {
  const [, field, key = ""] = path.split(".");
  if (field === "boons") {
    const boons = after(bonusesOn(system));
    const others = without(system.running, (row) => row.kind === "stat");
    if (Array.isArray(boons)) system.running = joined(others, runningFrom({ boons }));
  } else if (field === "ward") {
    // A field's name and figures change one by one, so it is kept until all of them are blank.
    const [old, ward] = [warding(system), fieldOn(system)];
    Reflect.set(ward, key, after(Reflect.get(ward, key)));
    const others = system.running.flatMap((each) =>
      each === old ? without([each], (_row, id) => id === "field") : each,
    );
    const effects = fieldRows(ward);
    if (effects.field?.kind === "layer")
      Object.assign(effects.field, { amount: ward.max, lost: ward.max - ward.value });
    const renewed = {
      by: "",
      item: "",
      melees: 0,
      switched: false,
      zones: [],
      ...old,
      id: ward.name,
      name: ward.name,
      effects,
    };
    system.running = ward.name || ward.value || ward.max ? joined(others, [renewed]) : others;
  }
  // A field's time was its condition's timer.
  const timer =
    (field === "ward" || field === "timers") && system.timers.find(({ condition }) => condition === "warded");
  const timed = timer && warding(system);
  if (timed && !timed.by) timed.melees = timer.melees;
}
