import { HAS_DICE } from "../values/amounts.ts";
import type { Piece } from "./pieces.ts";

type Item = "weapon" | "armor" | "power";

const HOLDS: Record<string, Item[]> = {
  weapons: ["weapon", "armor"],
  weaponSystems: ["weapon", "armor", "power"],
  equipment: ["weapon", "armor"],
  armor: ["armor"],
  attacks: ["weapon", "power"],
  spells: ["power"],
  psionics: ["power"],
  abilities: ["weapon", "power"],
};
const ENDS = /^(?:skills|combat|attributes|actions|hp)$/;
const OF_AN_ITEM = /^(?:damage|megaDamage|range|locations|duration|mdc|weight)$/;

function itemWith(signs: Set<string>): Item {
  if (["duration", "savingThrow", "ppe", "isp"].some((sign) => signs.has(sign)) && !signs.has("payload"))
    return "power";
  return ["damage", "megaDamage", "range", "payload"].some((sign) => signs.has(sign)) ? "weapon" : "armor";
}

/** The last heading in an actor's block under which it may describe its own items in full. */
export class GearHeading {
  #holds: Item[] = [];
  /** How the items under it have been written so far. */
  #style: "lines" | "blocks" | undefined;
  #hasPrices = false;

  pass(piece: Piece): void {
    const label = piece.label ?? (/^(?:\w+ )?powers?:?$/i.test(piece.text) ? "abilities" : "");
    const isBare = !piece.label || !piece.value.text;
    if (HOLDS[label] || ENDS.test(label) || (label === "remark" && isBare)) {
      if (label === "combat" && !isBare && this.#style === "blocks") return;
      this.#holds = isBare || label === "weaponSystems" ? (HOLDS[label] ?? []) : [];
      this.#style = undefined;
      this.#hasPrices = false;
    } else if (OF_AN_ITEM.test(label) && piece.gap !== "inline") this.#style = "blocks";
    else if (!label && piece.text.length < 100 && HAS_DICE.test(piece.text)) this.#style ??= "lines";
    else if (!label && this.#holds.join() === "power" && piece.text.includes(",")) this.#style ??= "lines";
    if (piece.label === "cost") this.#hasPrices = true;
  }

  /** Whether an item with these fields belongs to the actor. It does not if it is laid out unlike those above it. */
  owns(signs: Set<string>): boolean {
    const item = itemWith(signs);
    if (!this.#holds.includes(item)) return false;
    if (this.#style === "lines") return !signs.has("cost") && item !== "power";
    return !this.#style || this.#hasPrices || !(signs.has("cost") && signs.has("weight"));
  }
}
