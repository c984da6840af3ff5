import type { Row } from "../src/rules/effects/fields.ts";
import type { PackItem } from "./entry.ts";

type StatRow = Row<"stat">;
export type PackRows = NonNullable<PackItem<"gear">["system"]["effects"]>;

/** One row for each stat: an amount, or dice. */
export function stats(
  amounts: Partial<Record<StatRow["stat"], number | string>>,
  shared: Partial<StatRow> = {},
): PackRows {
  const rows = Object.entries(amounts).map(([stat, amount]) => {
    const size = typeof amount === "string" ? { dice: amount } : { amount };
    return [stat, { kind: "stat", stat, ...size, ...shared }];
  });
  return Object.fromEntries(rows);
}

export function traits(...ids: string[]): PackRows {
  return Object.fromEntries(ids.map((trait) => [`trait-${trait}`, { kind: "trait", trait }]));
}

/** A condition that a power gives its targets. */
export function inflicts(condition: string): PackRows {
  return { condition: { kind: "condition", when: "target", condition } };
}
