import { EFFECT_FIELDS } from "../effects/fields.ts";
import { RuleError } from "../errors.ts";
import type { ActorData, ActorType, ItemData, ItemType } from "../fighter.ts";
import { ACTOR_SHAPES } from "./actors.ts";
import { fill, isRecord } from "./fill.ts";
import { RETIRED, upgradeActor, upgradeItem } from "./format-1.ts";
import { ITEM_SHAPES } from "./items.ts";
import type { Spec } from "./shape.ts";

export interface PartialItem {
  id?: string;
  name: string;
  type: string;
  system?: unknown;
}

export interface PartialActor extends PartialItem {
  items?: PartialItem[];
  conditions?: string[];
}

export function isItemType(type: string): type is ItemType {
  return Object.hasOwn(ITEM_SHAPES, type);
}

export function isActorType(type: string): type is ActorType {
  return Object.hasOwn(ACTOR_SHAPES, type);
}

/** A program or a file may give the fields of format 1. */
function upgraded(system: unknown, type: string): unknown {
  if (!isRecord(system)) return system;
  const current = { ...system };
  if (isActorType(type)) upgradeActor(current, true);
  else upgradeItem(current, type, true);
  return current;
}

/** Makes a whole item from the fields that differ from the defaults. Its id is its name unless one is given. */
export function makeItem({ name, id = name, type, system }: PartialItem): ItemData {
  if (!isItemType(type)) throw new RuleError("Shape.UnknownType", { name, type });
  const shape: Spec = ITEM_SHAPES[type];
  // The system was filled from the shape of this very type, a link that the compiler cannot follow.
  return { id, name, type, system: fill(shape, upgraded(system, type), name) } as ItemData;
}

/** Makes a whole actor from the fields that differ from the defaults. Its id is its name unless one is given. */
export function makeActor({ name, id = name, type, system, items = [], conditions = [] }: PartialActor): ActorData {
  if (!isActorType(type)) throw new RuleError("Shape.UnknownType", { name, type });
  const shape: Spec = ACTOR_SHAPES[type];
  const rest = { items: items.map(makeItem), conditions: [...conditions], effects: [] };
  // The system was filled from the shape of this very type, a link that the compiler cannot follow.
  return { id, name, type, system: fill(shape, upgraded(system, type), name), ...rest } as ActorData;
}

function hasRetired(system: object, keys: readonly string[]): boolean {
  for (const key of keys) if (key in system && Object.prototype.propertyIsEnumerable.call(system, key)) return true;
  return false;
}

/** An actor itself, or a copy in the current shape if a program kept it from format 1 or gave it those fields. */
export function upToDate(actor: ActorData): ActorData {
  const isOld = ({ system }: ItemData) => !system.effects || hasRetired(system, RETIRED.item);
  if (actor.system.running && !hasRetired(actor.system, RETIRED.actor) && !actor.items.some(isOld)) return actor;
  // The program may have put values in it that a shape would refuse, as it always could.
  const current = <Data extends ActorData | ItemData>(data: Data, shape: Spec): Data => {
    const system = Object(upgraded(data.system, data.type));
    const effects = system.effects && { effects: fill(EFFECT_FIELDS.effects, system.effects, data.name) };
    return { ...data, system: { ...Object(fill(shape)), ...system, ...effects } };
  };
  const items = actor.items.map((item) => current(item, ITEM_SHAPES[item.type]));
  return { ...current(actor, ACTOR_SHAPES[actor.type]), items };
}
