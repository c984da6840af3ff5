import type { Scale } from "../dice/parse.ts";
import type { Fighter } from "../fighter.ts";
import { phrase, type Localizable, type Message } from "../message.ts";
import { rowsOf } from "./active.ts";
import type { Row } from "./fields.ts";
import { pointsOf, type ActiveRow } from "./rows.ts";

/** A layer of protection. Setting `value` stores the damage on its row. */
export class Layer {
  readonly name: Localizable;
  readonly scale: Scale;
  readonly max: number;

  constructor(readonly active: ActiveRow<Row<"layer">>) {
    this.name = active.row.name || active.label;
    this.scale = active.row.scale;
    this.max = Math.max(0, pointsOf(active));
  }

  get value(): number {
    return Math.max(0, this.max - this.active.row.lost);
  }

  set value(left: number) {
    this.active.row.lost = this.max - left;
  }
}

/** The layers at one place that have points left. */
export function layersAt(fighter: Fighter, place: Row<"layer">["place"]): Layer[] {
  if (!fighter.derived.rows.length) return [];
  const rows = rowsOf(fighter, "layer").filter(({ row }) => row.place === place);
  return rows.map((active) => new Layer(active)).filter(({ value }) => value > 0);
}

/** A layer's points, labelled as capacity (M.D.C.) rather than as damage (M.D.). */
export function layerPoints(amount: number | string, scale: Scale): Message {
  return phrase("Powers.Amount", { amount, pool: phrase(scale === "md" ? "Stat.mdc" : "Stat.sdc") });
}
