import { phrase } from "../message.ts";
import { toText } from "../localize.ts";
import type { Advance } from "./advance.ts";
import { categoriesOf, needsSubject, unmetPrerequisites, type Catalogue } from "./catalogue.ts";
import { whyCannotLearn, learnedIn, type LearnedItem, type Picked } from "./learned-items.ts";

export function oneOf<Entry>(entries: readonly Entry[], random: () => number): Entry | undefined {
  return entries[Math.floor(random() * entries.length)];
}

/** Picks that fill what is left of each slot, within its limits and prerequisites. */
export function randomPicks(advance: Advance, catalogue: Catalogue, random: () => number): Picked[] {
  const learnedItems: LearnedItem[] = [...advance.learnedItems];
  const picks: Picked[] = [];
  const ready = catalogue.filter((entry) => !unmetPrerequisites(entry, advance.after).length);
  for (const slot of advance.slots) {
    const own = () => learnedItems.filter((learnedItem) => learnedItem.slot === slot);
    let open = ready.filter((entry) => slot.bonusFor(entry) !== undefined);
    while (own().length < slot.count && open.length) {
      const owed = slot.least?.find(
        ({ category, count }) => own().filter(({ item }) => categoriesOf(item).includes(category)).length < count,
      );
      const owing = open.filter((entry) => owed && categoriesOf(entry).includes(owed.category));
      // Only a person can name a subject, so such skills are the last resort.
      const whole = (owing.length ? owing : open).filter((entry) => !needsSubject(entry));
      const entry = oneOf(whole.length ? whole : owing.length ? owing : open, random);
      if (!entry) break;
      const subject = needsSubject(entry) ? toText(phrase("Builder.Unnamed", { number: picks.length + 1 })) : "";
      if (!subject || slot.subject) open = open.filter((other) => other !== entry);
      const learnedItem = { slot, item: learnedIn(slot, entry, subject), faults: [] };
      const restyles = entry.type === "style" && learnedItems.some(({ item }) => item.type === "style");
      if (restyles || whyCannotLearn(learnedItem, learnedItems, advance.before.items)) continue;
      learnedItems.push(learnedItem);
      picks.push({ slot: slot.id, id: entry.id, subject });
    }
  }
  return picks;
}
