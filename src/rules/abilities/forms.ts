/** What a fighter has only in its own form, or only in another. */
import type { Row, Running } from "../effects/fields.ts";
import type { ActiveRow } from "../effects/rows.ts";
import { itemById, type ActorData, type Fighter, type ItemData } from "../fighter.ts";

declare module "../fighter.ts" {
  interface Derived {
    /** @internal The row that has changed its form. Absent in its own form. */
    form?: ActiveRow;
  }
}

export function givesForm(fighter: ActorData, { switched, item = "", effects }: Partial<Running>): boolean {
  const rows = Object.values((switched ? itemById(fighter, item)?.system.effects : effects) ?? {});
  const isOn = ({ when, level }: Row) => !switched || (when === "switch" && level <= fighter.system.level);
  return rows.some((row) => row.kind === "form" && isOn(row));
}

/** What gives a form is never shut out by it. */
export function suitsForm({ derived: { form } }: Fighter, { id, system }: ItemData): boolean {
  if (!("form" in system) || system.form === "any" || form?.item === id) return true;
  return system.form === (form ? "otherForm" : "ownForm");
}

/** Of several forms, the one started last counts, and then the one from the highest level. */
function chosenForm({ system }: Fighter, rows: readonly ActiveRow[]): ActiveRow | undefined {
  const started = ({ running }: ActiveRow) => system.running.findIndex(({ id }) => id === running?.id);
  const nameOf = ({ item, id }: ActiveRow) => `${item} ${id}`;
  const forms = rows.filter(({ row }) => row.kind === "form");
  return forms.sort(
    (a, b) => started(b) - started(a) || b.row.level - a.row.level || (nameOf(a) < nameOf(b) ? -1 : 1),
  )[0];
}

/** Settles which one form a fighter is in, and gives the rows that hold in it. */
export function rowsInForm(fighter: Fighter, rows: readonly ActiveRow[]): ActiveRow[] {
  const form = chosenForm(fighter, rows);
  if (form) fighter.derived.form = form;
  const otherwise = form ? "ownForm" : "otherForm";
  const shutOut = fighter.items.filter((item) => !suitsForm(fighter, item)).map(({ id }) => id);
  return rows.filter((active) =>
    active.row.kind === "form" ? active === form : active.row.only !== otherwise && !shutOut.includes(active.item),
  );
}
