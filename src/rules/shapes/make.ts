import { RuleError } from "../errors.ts";
import type { ActorData, ActorType, ItemData, ItemType } from "../fighter.ts";
import { ACTOR_SHAPES } from "./actors.ts";
import { fill, isRecord } from "./fill.ts";
import { upgradeActor, upgradeItem } from "./format-1.ts";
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
