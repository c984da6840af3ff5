import type { ItemData } from "../fighter.ts";
import { entriesOf, type Catalogue } from "./catalogue.ts";
import type { Background } from "./gains.ts";
import { isCalled, namesIn } from "./names.ts";
import type { Slot } from "./slots.ts";

/** The abilities that a race or a class lists, each at the level from which it is had. */
export function abilitySlots(level: number, { race, career }: Background, catalogue: Catalogue): Slot[] {
  const names = new Set([race, career].flatMap((origin) => namesIn(origin?.system.abilities ?? "")));
  return [...names].flatMap((name): Slot | [] => {
    const fixed = entriesOf(catalogue, "ability").find((entry) => isCalled(entry, name));
    if ((fixed?.system.level ?? 1) !== level) return [];
    // A name that matches nothing leaves its slot empty, which the builder reports.
    const bonusFor = (item: ItemData) => (item === fixed ? 0 : undefined);
    return {
      id: `ability.${name}`,
      kind: "abilities",
      among: name,
      count: 1,
      level,
      bonusFor,
      ...(fixed && { fixed }),
    };
  });
}
