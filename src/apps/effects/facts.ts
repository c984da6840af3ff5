import { localize, t } from "../../platform/localize.ts";
import { currentRulebook } from "../../platform/settings.ts";
import { describeActive } from "../../rules/effects/describe-active.ts";
import { describeRow } from "../../rules/effects/describe.ts";
import { whatIsMissing } from "../../rules/effects/missing.ts";
import type { ActiveRow } from "../../rules/effects/rows.ts";
import type { Fighter, ItemData } from "../../rules/fighter.ts";

export function sentencesFor(actives: readonly ActiveRow[]): string[] {
  return describeActive(currentRulebook(), actives).map((sentence) => localize(sentence));
}

/** What an item is doing for its owner now. A style's moves are too many for its line, and are listed as traits. */
export function sentencesOf({ derived }: Fighter, { id, type }: ItemData): string[] {
  return sentencesFor(derived.rows.filter(({ item, row }) => item === id && (type !== "style" || row.kind === "stat")));
}

/** What a weapon leaves on whoever it hits, or on everyone near. */
export function ridersOf({ system: { effects, rider } }: ItemData): string[] {
  const { radius, save } = rider;
  const book = currentRulebook();
  const rows = Object.values(effects).filter((row) => row.when === "hit" && !whatIsMissing(book, row));
  if (!rows.length) return [];
  const does = rows.map((row) => localize(describeRow(book, row, undefined, "hit"))).join(", ");
  const what = save ? t("Row.RiderSave", { what: does }) : does;
  return [t(radius ? "Row.RiderArea" : "Row.When.hit", { radius, what })];
}
