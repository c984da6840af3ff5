/** The conditions that keep a fighter from fighting, and how much of a fight each takes away. */
import { escapeNumber } from "../rules/close-combat/holds.ts";
import type { Row } from "../rules/effects/fields.ts";
import type { Rulebook } from "../rules/engine/rule-set.ts";
import { statOf, type Fighter, type ItemData } from "../rules/fighter.ts";
import { clamp } from "../rules/numbers.ts";

const BLINDED = "lf-blinded";
/** Each grip, and the attribute that gets out of it. */
const GRIPS: Partial<Record<string, "ps" | "pp">> = { held: "ps", entangled: "pp" };

export function isDisabling(book: Rulebook, condition: string): boolean {
  return book.conditions.some(({ id, helpless }) => id === condition && (helpless ?? (id === BLINDED || id in GRIPS)));
}

export function disablingRows(book: Rulebook, { system }: ItemData): Row[] {
  return Object.values(system.effects).filter(
    (row) => row.kind === "condition" && row.when === "target" && isDisabling(book, row.condition),
  );
}

/** The actions that a condition costs its victim, of the `most` that it has left. The blind fight half as well. */
export function actionsLost(book: Rulebook, victim: Fighter, condition: string, melees: number, most: number): number {
  const lasts = Math.min(most, melees ? melees * statOf(victim, "actions") : Infinity);
  const attribute = GRIPS[condition];
  if (!attribute) return condition === BLINDED ? lasts / 2 : lasts;
  // A grip that no running effect keeps up is left at the first try.
  const escapes = melees ? clamp(21 - escapeNumber.of(book.options) + statOf(victim, attribute), 0, 20) / 20 : 1;
  return Math.min(lasts, 1 / escapes);
}
