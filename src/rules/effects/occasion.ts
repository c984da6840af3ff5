/** What is known of one roll, which decides whether a row that holds only sometimes counts for it. */
import { namesIn, normalizeName } from "../advancement/names.ts";
import type { Fighter } from "../fighter.ts";
import type { Localizable } from "../message.ts";
import { namesAny } from "../protection/kinds.ts";
import { isSituational, type ActiveRow } from "./rows.ts";

export interface Occasion {
  /** What is saved against, defended against or struck at. */
  against: readonly string[];
  /** The names and proficiencies of what is wielded. */
  weapons: readonly string[];
  /** The ids of the tick-boxes that are on. */
  ticked: readonly string[];
  /** Who works a machine, since that may be a gunner in the pilot's place. */
  operator?: Fighter | undefined;
}

declare module "../fighter.ts" {
  interface Derived {
    /** @internal The roll that these stats were worked out for. Without one, no situational row is in them. */
    occasion?: Occasion;
  }
}

export interface Tick {
  id: string;
  label: Localizable;
}

const TICK = "tick-";

export function isTick(input: string): boolean {
  return input.startsWith(TICK);
}

/** Rows with one label share a tick-box. A row with no label takes its item's name. */
export function tickOf({ row, label: source }: ActiveRow): Tick {
  const label = row.onlyWith.trim() || source;
  return { id: TICK + (typeof label === "string" ? normalizeName(label) : ""), label };
}

/** "W.P. Sword", "swords" and `sword` are one word. */
function stemOf(name: string): string {
  return normalizeName(name.replace(/^\s*w\.?\s?p\b\.?/i, ""))
    .replace(/ves$/, "f")
    .replace(/(?<=..)(es|e|s)$/, "");
}

function namesOneOf(list: string, names: readonly string[]): boolean {
  const wanted = namesIn(list).map(stemOf);
  return names.some((name) => name !== "" && wanted.includes(stemOf(name)));
}

/** Whether a row counts, on an occasion or in the totals that hold for every roll. */
export function holdsOn(active: ActiveRow, occasion: Occasion | undefined): boolean {
  const { row } = active;
  if (!isSituational(row)) return true;
  if (!occasion) return false;
  if (row.only === "ticked") return occasion.ticked.includes(tickOf(active).id);
  if (row.only === "weapon") return namesOneOf(row.onlyWith, occasion.weapons);
  // A kind of damage also goes by its synonyms.
  return namesOneOf(row.onlyWith, occasion.against) || namesAny(row.onlyWith, occasion.against);
}
