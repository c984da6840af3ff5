/** Making rows on an item, and bringing one into view. */
import { rollTotal } from "../../platform/dice.ts";
import { updatePaths } from "../../platform/documents.ts";
import { isRolledOnce } from "../../rules/effects/describe-size.ts";
import type { Row } from "../../rules/effects/fields.ts";
import { makeRow } from "../../rules/effects/rows.ts";
import { t } from "../../platform/localize.ts";
import type { ItemData } from "../../rules/fighter.ts";
import { usualWhen, type Kind } from "./options.ts";

const ICONS: Record<Kind, string> = {
  stat: "fa-plus-minus",
  trait: "fa-star",
  condition: "fa-person-rays",
  damage: "fa-fire",
  layer: "fa-shield-halved",
  attack: "fa-hand-fist",
  regenerate: "fa-heart-pulse",
  form: "fa-dragon",
};

export function kindView(kind: Kind) {
  return { kind, icon: ICONS[kind], label: t(`Effects.Kind.${kind}.name`), example: t(`Effects.Kind.${kind}.example`) };
}

/** A row starts at the highest level so far, which keeps it at the end of a progression. */
export function newRow(item: ItemData, kind: Kind): Row {
  const level = Math.max(1, ...Object.values(item.system.effects).map((row) => row.level));
  return makeRow({ kind, level, when: usualWhen(item, kind) });
}

/** The amount of a row that has dice: their roll if it is an actor's own, or else 0 until they are rolled. */
export async function amountFor(item: Item.Implementation, row: Row): Promise<{ amount?: number }> {
  if (!("amount" in row) || !row.dice) return {};
  return { amount: item.actor && isRolledOnce(row) ? await rollTotal(row.dice) : 0 };
}

/** Stores a new row, and opens its form, alone, on the item's sheet. */
export async function addAndReveal(item: Item.Implementation, row: Row): Promise<void> {
  const id = foundry.utils.randomID();
  await updatePaths(item, { [`system.effects.${id}`]: row });
  const { sheet } = item;
  if (!(sheet instanceof foundry.applications.api.ApplicationV2)) return;
  const { element } = await sheet.render({ force: true });
  const added = element.querySelector(`[data-row="${id}"]`);
  for (const fold of element.querySelectorAll<HTMLDetailsElement>("[data-row] > details")) {
    fold.open = fold.parentElement === added;
  }
  added?.scrollIntoView({ block: "nearest" });
  added?.querySelector<HTMLElement>("input, select")?.focus();
}
