/** What a fighter adds to each save, and which saves it has besides the built-in ones. */
import { namesIn, normalizeName } from "../advancement/names.ts";
import { rowsOf } from "../effects/active.ts";
import type { Row } from "../effects/fields.ts";
import { rowsFor, withRows } from "../effects/stats.ts";
import { termsOf, type Fighter } from "../fighter.ts";
import type { Term } from "../message.ts";
import { coversSave, isBuiltIn, saveCalled, SAVES } from "./names.ts";

/** A row with no subject is for every save on a d20. Coma is in percent, and perception is no save. */
function isFor({ stat, subject }: Row<"stat">, save: string): boolean {
  if (stat !== "save") return false;
  const names = namesIn(subject);
  return names.length ? names.some((name) => coversSave(name, save)) : save !== "coma" && save !== "perception";
}

/** A machine saves with its pilot's rows, as it does with their stats. */
function withCrew(fighter: Fighter): Fighter[] {
  return fighter.derived.operator ? [fighter, fighter.derived.operator] : [fighter];
}

export function saveTerms(fighter: Fighter, save: string): Term[] {
  const rows = withCrew(fighter).flatMap((each) => rowsFor(each, (row) => isFor(row, save)));
  return withRows(isBuiltIn(save) ? termsOf(fighter, SAVES[save].bonus) : [], rows);
}

function namesOn({ stat, subject, only, onlyWith }: Row<"stat">): string[] {
  return stat === "save" ? namesIn(subject.trim() || (only === "against" ? onlyWith : "")) : [];
}

/** The saves that these fighters' rows name, other than the built-in ones, each once and in order. */
export function namedSaves(fighters: readonly Fighter[]): string[] {
  const rows = fighters.flatMap(withCrew).flatMap((fighter) => rowsOf(fighter, "stat"));
  const names = rows.flatMap(({ row }) => namesOn(row).map(saveCalled)).filter((name) => !isBuiltIn(name));
  const byKey = new Map(names.sort().map((name) => [normalizeName(name), name]));
  return [...byKey.keys()].sort().flatMap((key) => byKey.get(key) ?? []);
}
