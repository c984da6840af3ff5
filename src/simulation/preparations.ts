/** What a fighter can do to itself before it attacks: call up a weapon, change its form or switch something on. */
import { deviceOf } from "../rules/abilities/devices.ts";
import { givesForm } from "../rules/abilities/forms.ts";
import { possibleGrants } from "../rules/abilities/granted.ts";
import { runningOn } from "../rules/effects/active.ts";
import type { Row } from "../rules/effects/fields.ts";
import { randomAnswers } from "../rules/engine/answers.ts";
import { makeCommand, type Command } from "../rules/engine/command.ts";
import { offersFor } from "../rules/engine/command-rule.ts";
import type { Rulebook } from "../rules/engine/rule-set.ts";
import { allItems, isItem, itemById, type ActorData, type Fighter, type ItemData } from "../rules/fighter.ts";
import { intentOf } from "../rules/powers/intent.ts";
import type { Power } from "../rules/powers/caster.ts";
import { Arena } from "./arena.ts";

export type Preparation = Pick<Command, "kind" | "item">;

/** The rows that a command would give the fighter that runs it with no other target. */
function rowsFrom(kind: string, { system }: ItemData): Row[] {
  const rows = Object.values(system.effects);
  if (kind === "lf-switchOn") return rows.filter(({ when }) => when === "switch");
  const isForOthers = "save" in system && (system.save !== "none" || system.effect === "damage");
  if (isForOthers || (kind !== "cast" && kind !== "lf-use")) return [];
  return rows.filter(({ when }) => when === "target" || when === "switch");
}

function preparationsWhere(book: Rulebook, fighter: Fighter, wanted: (rows: Row[], kind: string) => boolean) {
  return allItems(fighter).flatMap((item) => {
    if (!Object.keys(item.system.effects).length) return [];
    const kinds = ["lf-switchOn", item.type === "power" && !deviceOf(fighter, item) ? "cast" : "lf-use"];
    // Gear's own Use picks among its powers, which are tried by themselves.
    const useful = kinds.filter(
      (kind) => (kind !== "lf-use" || item.type !== "gear") && wanted(rowsFrom(kind, item), kind),
    );
    const offers = useful.length ? offersFor(book, fighter, item) : [];
    return offers.flatMap(({ kind }): Preparation | [] => (useful.includes(kind) ? { kind, item: item.id } : []));
  });
}

/** The ways in which a fighter can come by other attacks than it has. */
export function armings(book: Rulebook, fighter: Fighter): Preparation[] {
  const changed = runningOn(fighter).filter((running) => running.switched && givesForm(fighter, running));
  const needsSwitch = fighter.items.filter(({ type, system }) => type === "gear" && system.device.needsSwitch);
  return [
    ...preparationsWhere(book, fighter, (rows) => rows.some(({ kind }) => kind === "attack" || kind === "form")),
    ...needsSwitch.map(({ id }) => ({ kind: "lf-switchOn", item: id })),
    ...changed.map(({ item }) => ({ kind: "lf-switchOff", item })),
  ];
}

/** How to get back an attack that a fighter began with: by calling it up again, or by leaving another form. */
export function renewalOf(book: Rulebook, fighter: Fighter, id: string): Preparation | undefined {
  const { source, row } = possibleGrants(fighter).find((each) => each.id === id) ?? {};
  const isCalledUp = row !== undefined && row.when !== "always";
  return armings(book, fighter).find(({ kind, item }) =>
    isCalledUp ? kind !== "lf-switchOff" && item === source?.id : kind === "lf-switchOff",
  );
}

function protects(row: Row): boolean {
  if (row.kind === "damage") return row.taken !== "double" && row.taken !== "asHitPoints";
  if (row.kind === "stat") return row.how === "multiply" ? row.times > 1 : row.amount >= 0;
  return row.kind === "layer" || row.kind === "regenerate" || row.kind === "trait";
}

/** The abilities and switches that make a fighter harder to beat. A caster's own spells are weighed apart. */
export function boosts(book: Rulebook, fighter: Fighter): Preparation[] {
  const helps = (rows: Row[], kind: string) =>
    kind !== "cast" && rows.some(protects) && rows.every((row) => row.kind !== "form");
  return preparationsWhere(book, fighter, helps);
}

/** The powers that a caster could put on itself, other than weapons, forms and shelters that hold it still. */
export function blessings(book: Rulebook, fighter: Fighter): { power: Power; rows: Row[] }[] {
  const isPlain = (row: Row) =>
    row.kind === "condition" ? row.condition === "invisible" : row.kind !== "attack" && row.kind !== "form";
  return preparationsWhere(book, fighter, (rows, kind) => kind === "cast" && rows.every(isPlain)).flatMap(
    ({ item }) => {
      const power = itemById(fighter, item);
      if (!isItem(power, "power") || intentOf(book, power) !== "helpful") return [];
      return { power, rows: rowsFrom("cast", power).filter(({ level }) => level <= fighter.system.level) };
    },
  );
}

/** Whether what an item puts on its user is running. */
export function isUnder(fighter: Fighter, item: string): boolean {
  return runningOn(fighter).some((running) => running.item === item && running.by === fighter.id);
}

/** The actor as a preparation leaves it, with middling dice; undefined if it cannot be made. */
export function prepared(book: Rulebook, actor: ActorData, preparation: Preparation): ActorData | undefined {
  const answers = randomAnswers(() => 0.5);
  const arena = new Arena(book, [actor], answers);
  const { id } = actor;
  return arena.perform(makeCommand({ ...preparation, actor: id, targets: [{ id }] })) && arena.peek(id);
}
