import { keyOf } from "../src/rules/advancement/names.ts";
import type { ItemSystem } from "../src/rules/fighter.ts";
import type { PackItem } from "./entry.ts";

type Details = PackItem<"skill">["system"];
type Row = [name: string, base: number, perLevel: number, details?: Details];

/** The skills of one category, with the details that they share. */
export function skillsIn(
  category: ItemSystem<"skill">["category"],
  icon: string,
  shared: Details,
  rows: Row[],
): PackItem<"skill">[] {
  return rows.map(([name, base, perLevel, details]) => ({
    name,
    icon,
    type: "skill",
    system: { key: keyOf(name), category, base, perLevel, ...shared, ...details },
  }));
}

type Grant = ItemSystem<"skill">["grants"][string];

/** One grant for each stat: an amount, or dice. */
export function grants(amounts: Partial<Record<Grant["stat"], number | string>>, shared: Partial<Grant> = {}) {
  const rows = Object.entries(amounts).map(([stat, amount]) => {
    const size = typeof amount === "string" ? { dice: amount } : { amount };
    // The keys of `amounts` are stats, which `Object.entries` forgets.
    return [stat, { stat: stat as Grant["stat"], ...size, ...shared }] as const;
  });
  return Object.fromEntries(rows);
}

export function unlocks(...traits: string[]) {
  return Object.fromEntries(traits.map((trait) => [trait, { trait }]));
}
