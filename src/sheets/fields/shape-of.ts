import type { SheetDocument } from "../../apps/feature.ts";
import { ACTOR_SHAPES } from "../../rules/shapes/actors.ts";
import { ITEM_SHAPES } from "../../rules/shapes/items.ts";
import type { Spec } from "../../rules/shapes/shape.ts";

const SHAPES: Record<SheetDocument["plain"]["type"], Spec> = { ...ACTOR_SHAPES, ...ITEM_SHAPES };

export function shapeOf(document: SheetDocument): Spec {
  return SHAPES[document.plain.type];
}
