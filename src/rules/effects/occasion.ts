/** What is known of one roll, which decides whether a row that holds only sometimes counts for it. */
import { namesIn, normalizeName } from "../advancement/names.ts";
import { areSpelledAlike, usualProficiencyName } from "../advancement/spelling.ts";
import type { Occasion } from "../fighter.ts";
import type { Localizable } from "../message.ts";
import { namesAny } from "../protection/kinds.ts";
import { isSituational, type ActiveRow } from "./rows.ts";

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
function namesOneOf(list: string, names: readonly string[]): boolean {
  const wanted = namesIn(list).map(usualProficiencyName);
  return names.some((name) => wanted.some((each) => areSpelledAlike(each, usualProficiencyName(name))));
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
