import { kindsFor, onliesFor, whensFor } from "../../../apps/effects/options.ts";
import { kindView } from "../../../apps/effects/rows.ts";
import { localize, t } from "../../../platform/localize.ts";
import { currentRulebook } from "../../../platform/settings.ts";
import { describeRow } from "../../../rules/effects/describe.ts";
import type { Row } from "../../../rules/effects/fields.ts";
import { whatIsMissing } from "../../../rules/effects/missing.ts";
import type { ItemData } from "../../../rules/fighter.ts";
import { formOf, keepsRoll } from "./form.ts";
import { listsFor } from "./lists.ts";

/** Why a row does nothing, if it doesn't. */
function faultOf(item: ItemData, row: Row): string | undefined {
  const missing = whatIsMissing(currentRulebook(), row);
  if (missing) return localize(missing);
  if (row.when !== "always" && !whensFor(item, row.kind).includes(row.when)) return t(`Effects.Never.${row.when}`);
  return onliesFor(item, row).includes(row.only) ? undefined : t("Effects.Never.only");
}

/** A row's sentence on its own item, where the level has a column. */
export function sentenceOf(row: Row): string {
  return localize(describeRow(currentRulebook(), { ...row, level: 1 }));
}

/** An item's rows, for the `leyfall.rows` partial. Only those who may edit are sent the forms. */
export async function rowsView(document: Item.Implementation, root: string, editable: boolean) {
  const { plain: item, actor } = document;
  const entries = Object.entries(item.system.effects).sort(([, first], [, second]) => first.level - second.level);
  const lists = await listsFor(currentRulebook(), editable ? entries.map(([, row]) => row) : [], actor);
  const scope = { item, owned: actor !== null, root, lists };
  const learnedAt = "learnedAt" in item.system ? item.system.learnedAt : 1;
  const reached = actor ? Math.max(1, actor.plain.system.level - learnedAt + 1) : Infinity;
  const rows = entries.map(([id, row], index) => ({
    ...kindView(row.kind),
    id,
    level: row.level,
    repeatsLevel: entries[index - 1]?.[1].level === row.level,
    notYet: row.level > reached,
    sentence: sentenceOf(row),
    fault: faultOf(item, row),
    ...(editable && { ...formOf(id, row, scope), rolls: scope.owned && keepsRoll(row, true) }),
    picks: row.kind === "form" && game.user.can("FILES_BROWSE"),
  }));
  return {
    rows,
    levelled: rows.some(({ level }) => level > 1),
    kinds: kindsFor(item).map(kindView),
    menu: `${root}-kinds`,
  };
}
