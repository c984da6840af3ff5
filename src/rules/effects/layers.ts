import type { Scale } from "../dice/parse.ts";
import type { Fighter, ItemData } from "../fighter.ts";
import { phrase, type Localizable, type Message } from "../message.ts";
import { rowsOf } from "./active.ts";
import type { Row } from "./fields.ts";
import { pointsOf, type ActiveRow } from "./rows.ts";

/** Names the item or the running effect that carries a row. */
export function sourceOf({ item, running }: ActiveRow): string {
  return item || `running ${running?.id}`;
}

/** The layers of equipment are repaired. Those of a race, a class or an ability heal. */
export function isEquipment({ system }: ItemData): boolean {
  return "weight" in system;
}

/** A layer of protection. Setting `value` stores the damage on its row. */
export class Layer {
  readonly name: Localizable;
  readonly scale: Scale;
  readonly max: number;
  readonly place: Row<"layer">["place"];
  readonly source: string;
  /** What stays the same however often the layer is looked up. */
  readonly key: object;

  constructor(readonly active: ActiveRow<Row<"layer">>) {
    this.name = active.row.name || active.label;
    this.scale = active.row.scale;
    this.max = Math.max(0, pointsOf(active));
    this.place = active.row.place;
    this.source = sourceOf(active);
    this.key = active.row;
  }

  get value(): number {
    return Math.max(0, this.max - this.active.row.lost);
  }

  set value(left: number) {
    this.active.row.lost = this.max - left;
  }
}

/** What is running is outside what lasts, and one part's layer outside one for all. The rest go by name. */
function orderOf({ active, name, source }: Layer): string {
  return JSON.stringify([!active.running, active.row.location === "all", name, source, active.id]);
}

/** The layers, or those at one place, from the outside in. Those that are spent are among them. */
export function allLayers(fighter: Fighter, place?: Layer["place"]): Layer[] {
  if (!fighter.derived.rows.length) return [];
  const rows = rowsOf(fighter, "layer").filter(({ row }) => !place || row.place === place);
  return rows.map((active) => new Layer(active)).sort((first, second) => (orderOf(first) < orderOf(second) ? -1 : 1));
}

/** The layers at one place that have points left. */
export function layersAt(fighter: Fighter, place: Layer["place"]): Layer[] {
  return allLayers(fighter, place).filter(({ value }) => value > 0);
}

/** A layer's points, labelled as capacity (M.D.C.) rather than as damage (M.D.). */
export function layerPoints(amount: number | string, scale: Scale): Message {
  return phrase("Powers.Amount", { amount, pool: phrase(scale === "md" ? "Stat.mdc" : "Stat.sdc") });
}
