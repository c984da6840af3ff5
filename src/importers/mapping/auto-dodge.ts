import { autoDodgeTerms } from "../../rules/close-combat/auto-dodge.ts";
import type { Fighter } from "../../rules/fighter.ts";
import { toText } from "../../rules/localize.ts";
import { isFromAttribute, total } from "../../rules/message.ts";
import type { Mapper } from "./mapper.ts";
import type { NewActor, NewItem } from "./sketch.ts";

type Rows = NewItem<"ability">["system"]["effects"];

/** The row for a printed automatic dodge. A penalty would give none, so that is the bare trait and stays in the notes. */
export function autoDodgeRows(mapper: Mapper): Rows {
  const { bonuses } = mapper.draft;
  if (bonuses?.autoDodge === undefined) return undefined;
  const amount = String(bonuses.autoDodge).startsWith("-") ? undefined : mapper.number(bonuses, "autoDodge");
  return {
    printedDodge:
      amount === undefined ? { kind: "trait", trait: "autoDodge" } : { kind: "stat", stat: "autoDodge", amount },
  };
}

/** Only items have rows, so an actor's goes on an ability. */
export function autoDodgeOf(mapper: Mapper): NewItem<"ability">[] {
  const effects = autoDodgeRows(mapper);
  return effects ? [{ name: toText({ key: "Trait.autoDodge" }), type: "ability", system: { effects } }] : [];
}

/** Takes off the row what the rules add to it, so that a character dodges as printed. */
export function settleAutoDodge({ items }: NewActor, fighter: Fighter, countsAttributes: boolean): void {
  const row = items.map(({ system }) => system.effects?.printedDodge).find(Boolean);
  if (row?.kind !== "stat" || row.amount === undefined) return;
  const terms = (autoDodgeTerms(fighter) ?? []).filter((term) => countsAttributes || !isFromAttribute(term));
  const own = row.amount - (total(terms) - row.amount);
  // Below 0 the row would be a penalty, and give no automatic dodge.
  if (own < 0) row.how = "set";
  else row.amount = own;
}
