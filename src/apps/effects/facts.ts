import { localize } from "../../platform/localize.ts";
import { currentRulebook } from "../../platform/settings.ts";
import { describeActive } from "../../rules/effects/describe-active.ts";
import { describeRows } from "../../rules/effects/describe.ts";
import type { ActiveRow } from "../../rules/effects/rows.ts";
import type { Fighter, ItemData } from "../../rules/fighter.ts";

export function sentencesFor(actives: readonly ActiveRow[]): string[] {
  return describeActive(currentRulebook(), actives).map((sentence) => localize(sentence));
}

/** What an item is doing for its owner now. A style's moves are too many for its line, and are listed as traits. */
export function sentencesOf({ derived }: Fighter, { id, type }: ItemData): string[] {
  return sentencesFor(derived.rows.filter(({ item, row }) => item === id && (type !== "style" || row.kind === "stat")));
}

/** What a weapon leaves on whoever it hits. */
export function ridersOf({ system }: ItemData): string[] {
  const riders = Object.entries(system.effects).filter(([, { when }]) => when === "hit");
  return describeRows(currentRulebook(), Object.fromEntries(riders)).map((sentence) => localize(sentence));
}
