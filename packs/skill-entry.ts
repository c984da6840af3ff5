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
