/** Weapons and powers that are no items of their own: rows, implants and devices give them while they apply. */
import { isEquipped, rowsOf, runningOn } from "../effects/active.ts";
import type { Row, Running } from "../effects/fields.ts";
import { diceOf, hasPoints, scaleOfRow, type ActiveRow } from "../effects/rows.ts";
import type { World } from "../engine/world.ts";
import { RuleError } from "../errors.ts";
import { itemById, type ActorData, type Fighter, type ItemData, type ItemSystem } from "../fighter.ts";
import { who } from "../message.ts";
import { withKinds } from "../protection/kinds.ts";
import { fill, mapValues } from "../shapes/fill.ts";
import { ITEM_SHAPES } from "../shapes/items.ts";
import { givesForm } from "./forms.ts";

/** `source` is the id of the owner's item that gives it; blank when someone else's power does. */
export type Granted = ItemData<"weapon" | "power"> & { source: string; conjured?: boolean };

declare module "../fighter.ts" {
  interface Derived {
    /** @internal Rules only read these, since nothing stores them. Absent when there are none. */
    items?: Granted[];
  }
}

/** In place of a row's id, for an implant's own `attack`. */
const BUILT_IN = "built-in";

const NATURAL = fill(ITEM_SHAPES.weapon, { kind: "natural" });

export function grantedId(source: string, row: string): string {
  return `${source}:${row}`;
}

/** A weapon does on a hit whatever the item that gives it would. */
function naturalWeapon(source: ItemData | undefined, own: object): ItemSystem<"weapon"> {
  const rider = source && { rider: source.system.rider };
  return { ...NATURAL, ...rider, effects: source?.system.effects ?? {}, ...own };
}

/** Claws, a form's jaws and a built-in blade are part of the body. What is called up or carried is not. */
function isConjured(fighter: Fighter, { running }: ActiveRow, source: ItemData | undefined): boolean {
  if (running) return source?.type !== "implant" && !givesForm(fighter, running);
  return source !== undefined && source.type !== "implant" && "equipped" in source.system;
}

/** Undefined when there would be too many dice to roll. Attacking reports that error, but a sheet must still open. */
function damageOf({ row, levels }: ActiveRow<Row<"attack">>): string | undefined {
  try {
    return diceOf(row, levels);
  } catch (error) {
    if (error instanceof RuleError) return undefined;
    throw error;
  }
}

/** A weapon that is called up by a switch is magic or psionic by what that costs. One from a casting says so already. */
function natureOfSwitch({ type, system }: ItemData): string[] {
  if (type === "power") return [system.kind === "psionic" ? "psionic" : "magic"];
  if (type === "ability") return system.cost ? [system.pool === "isp" ? "psionic" : "magic"] : [];
  return type === "gear" && system.device.switchCost ? ["magic"] : [];
}

/** The power with which someone else has armed a fighter, while they still have it. */
function lentBy(world: World, { by, item }: Running): ItemData | undefined {
  const items = world.actor(by)?.items ?? [];
  return items.flatMap((each) => [each, ...(each.type === "gear" ? powersIn(each) : [])]).find(({ id }) => id === item);
}

function weaponOf(world: World, fighter: Fighter, active: ActiveRow<Row<"attack">>): Granted | [] {
  const { row, running } = active;
  const source = itemById(fighter, active.item || (running?.by === fighter.id ? running.item : ""));
  const damage = damageOf(active);
  if (!damage || (source && "dropped" in source.system && source.system.dropped)) return [];
  const { proficiency, strike, parry, actions, reach, range, edged } = row;
  const [scale, conjured] = [scaleOfRow(row), isConjured(fighter, active, source)];
  const kinds = conjured && source && running?.switched ? withKinds(row.kinds, natureOfSwitch(source)) : row.kinds;
  const giver = source ?? (running && lentBy(world, running));
  return {
    id: grantedId(active.item || (running?.id ?? ""), active.id),
    name: row.name || (running?.name ?? source?.name ?? ""),
    type: "weapon",
    system: naturalWeapon(giver, { damage, scale, proficiency, strike, parry, actions, reach, range, edged, kinds }),
    source: source?.id ?? "",
    conjured,
  };
}

/** Whether a use does anything to its targets, as opposed to only switching its item on. */
export function reachesOut({ effect, save, effects }: ItemSystem<"power" | "ability">): boolean {
  return effect !== "none" || save !== "none" || Object.values(effects).some(({ when }) => when === "target");
}

/** A power inside gear has no switch of its own, so it puts such rows on its user instead. */
function withoutSwitch(system: ItemSystem<"power">): ItemSystem<"power"> {
  if (reachesOut(system) || Object.values(system.effects).every(({ when }) => when !== "switch")) return system;
  const effects = mapValues(system.effects, (row): Row => {
    if (row.when !== "switch") return row;
    // Dice that have been rolled into its amount are not rolled again at each use.
    return { ...row, when: "target", ...(hasPoints(row) && row.amount !== 0 && { dice: "" }) };
  });
  return { ...system, selfOnly: true, effects };
}

/** The powers that a piece of gear carries, as items. */
export function powersIn({ id: source, name: gear, system }: ItemData<"gear">): (Granted & ItemData<"power">)[] {
  return Object.entries(system.powers).map(([key, { name, img: _img, charges: _charges, ...power }]) => ({
    ...{ id: grantedId(source, key), name: name || gear, source },
    type: "power",
    system: withoutSwitch(power),
  }));
}

function grant({ derived }: Fighter, items: Granted[]): void {
  if (items.length) (derived.items ??= []).push(...items);
}

/** Gathers them into `derived.items`. Powers come first, since a power in a device may be what gives a weapon. */
export function collectGranted(fighter: Fighter, world: World): void {
  for (const item of fighter.items) {
    if (item.type === "gear" && item.system.equipped) grant(fighter, powersIn(item));
    if (item.type !== "implant" || !item.system.equipped || !item.system.attack.damage) continue;
    const system = naturalWeapon(item, item.system.attack);
    grant(fighter, [{ id: grantedId(item.id, BUILT_IN), name: item.name, type: "weapon", system, source: item.id }]);
  }
  if (!fighter.derived.rows.length) return;
  const weapons = rowsOf(fighter, "attack").flatMap((active) => weaponOf(world, fighter, active));
  grant(fighter, weapons);
}

export function isGranted(item: ItemData | undefined): item is Granted {
  return item !== undefined && "source" in item;
}

/** Something that one of an actor's items can give, whether or not it does so now. */
interface Possible {
  id: string;
  name: string;
  type: Granted["type"];
  source: ItemData;
  row?: Row<"attack">;
}

function possibleFrom(source: ItemData): Possible[] {
  const attacks = Object.entries(source.system.effects).flatMap(([key, row]): Possible | [] => {
    if (row.kind !== "attack" || row.when === "hit") return [];
    // An effect that is put on a target goes by its item's name.
    const id = grantedId(row.when === "target" ? source.name : source.id, key);
    return { id, name: row.name || source.name, type: "weapon", source, row };
  });
  if (source.type === "implant" && source.system.attack.damage)
    attacks.unshift({ id: grantedId(source.id, BUILT_IN), name: source.name, type: "weapon", source });
  const powers = source.type === "gear" ? powersIn(source) : [];
  return [
    ...attacks,
    ...powers.flatMap((power) => [
      { id: power.id, name: power.name, type: power.type, source },
      ...possibleFrom(power),
    ]),
  ];
}

export function possibleGrants({ items }: ActorData): Possible[] {
  return items.flatMap(possibleFrom);
}

/** Finds by id or name what is given now, or else what could be, so that a refusal can say why it is not. */
export function grantedIdOf(fighter: Fighter, idOrName: string): string | undefined {
  const wanted = idOrName.trim().toLowerCase();
  const known = [...(fighter.derived.items ?? []), ...possibleGrants(fighter)];
  return known.find(({ id, name }) => id === idOrName || name.toLowerCase() === wanted)?.id;
}

/** Says why a fighter has no item with this id. */
function refuseMissing(fighter: Fighter, id: string): never {
  const wanted = possibleGrants(fighter).find((each) => each.id === id);
  if (!wanted) throw new RuleError(id.includes(":") ? "Refusal.GrantEnded" : "Refusal.NoItem");
  const { name, source, row } = wanted;
  const data = { who: who(fighter), name, source: source.name };
  if (!isEquipped(source))
    throw new RuleError(source.type === "implant" ? "Refusal.ImplantOff" : "Refusal.Stowed", { name: source.name });
  if ("dropped" in source.system && source.system.dropped)
    throw new RuleError("Refusal.Dropped", { name: source.name });
  const level = Math.max(row?.level ?? 1, source.type === "ability" ? source.system.level : 1);
  if (level > fighter.system.level) throw new RuleError("Refusal.NotAtLevel", { ...data, level });
  if (row) diceOf(row, fighter.system.level - row.level + 1);
  if (row?.when !== "always") throw new RuleError("Refusal.NotCalledUp", data);
  throw new RuleError(row.only === "condition" ? "Refusal.NotNow" : "Refusal.WrongForm", data);
}

/** The item that a command names. */
export function itemIn(fighter: Fighter, id: string): ItemData {
  return itemById(fighter, id) ?? refuseMissing(fighter, id);
}

/** What an attack is made with: an item, or else the weapon that the item gives. */
export function meansOfAttack(fighter: Fighter, id: string): ItemData | undefined {
  if (!id) return undefined;
  const item = itemIn(fighter, id);
  if (item.type === "weapon" || item.type === "gun") return item;
  const weapons = possibleFrom(item).filter(({ type }) => type === "weapon");
  const [first] = weapons;
  if (!first) return item;
  return weapons.map((each) => itemById(fighter, each.id)).find(Boolean) ?? refuseMissing(fighter, first.id);
}

/** Whether a weapon that lasts only while an effect runs has gone. This needs no derived stats. */
export function hasVanished(actor: ActorData, id: string): boolean {
  if (!id.includes(":") || actor.items.some((item) => item.id === id)) return false;
  if (runningOn(actor).some((running) => id.startsWith(grantedId(running.id, "")))) return false;
  const lasting = possibleGrants(actor).find((each) => each.id === id && (each.row?.when ?? "always") === "always");
  return !lasting || !isEquipped(lasting.source);
}

/** Whether a weapon belongs to a form that its owner has left. This needs no derived stats either. */
export function isOfOtherForm(actor: ActorData, id: string): boolean {
  const given = id.includes(":") ? possibleGrants(actor).find((each) => each.id === id) : undefined;
  const item = given?.source ?? actor.items.find((each) => each.id === id);
  if (!item) return false;
  const form = runningOn(actor).find((running) => givesForm(actor, running));
  const left = form ? "ownForm" : "otherForm";
  return given?.row?.only === left || ("form" in item.system && item.system.form === left && form?.item !== item.id);
}
