import { localize, t } from "../../platform/localize.ts";
import type { Advance } from "../../rules/advancement/advance.ts";
import { needsSubject, unmetPrerequisites, type Catalogue } from "../../rules/advancement/catalogue.ts";
import { whyCannotLearn, learnedIn, type LearnedItem } from "../../rules/advancement/learned-items.ts";
import { normalizeName } from "../../rules/advancement/names.ts";
import type { Slot } from "../../rules/advancement/slots.ts";
import type { Rulebook } from "../../rules/engine/rule-set.ts";
import { phrase, total } from "../../rules/message.ts";
import { ratingTerms } from "../../rules/skills/rating.ts";
import { isRolled } from "../../rules/skills/skill-roll.ts";
import type { Candidate } from "./picker.ts";

function itemsIn({ learnedItems }: Advance, slot: Slot): LearnedItem[] {
  return learnedItems.filter((learned) => learned.slot === slot);
}

export function isFull(plan: Advance, slot: Slot): boolean {
  return itemsIn(plan, slot).length >= slot.count;
}

export function candidatesFor(plan: Advance, slot: Slot, catalogue: Catalogue): Candidate[] {
  const full = isFull(plan, slot) ? phrase("Builder.Full") : undefined;
  return catalogue
    .filter((entry) => slot.bonusFor(entry) !== undefined)
    .map((entry) => {
      const item = learnedIn(slot, entry);
      const clash = needsSubject(item)
        ? undefined
        : whyCannotLearn({ slot, item, faults: [] }, plan.learnedItems, plan.before.items);
      return { entry, item, blocked: clash ?? full, needs: unmetPrerequisites(entry, plan.after) };
    });
}

function learnedItemView(book: Rulebook, { after }: Advance, { item, pick, faults, absorbed }: LearnedItem) {
  const rated = item.type === "skill" && isRolled(item) && !absorbed;
  return {
    name: item.name,
    percent: rated && `${total(ratingTerms(book, after, item))}%`,
    note: absorbed && t(item.type === "style" ? "Builder.Replaced" : "Builder.Merged"),
    faults: faults.map((fault) => localize(fault)).join(", "),
    pick,
  };
}

/** The slots under their headings, each with what fills it so far. */
export function slotsView(book: Rulebook, plan: Advance, current: Slot | undefined) {
  const groups = new Map<string, Slot[]>();
  for (const slot of plan.slots) {
    const heading = t(`Builder.Slot.${slot.kind}`, { level: slot.level });
    groups.set(heading, [...(groups.get(heading) ?? []), slot]);
  }
  return [...groups].map(([heading, slots]) => ({
    heading,
    slots: slots
      .toSorted((first, second) => Number(!first.fixed) - Number(!second.fixed))
      .map((slot) => {
        const items = itemsIn(plan, slot);
        const choice = {
          id: slot.id,
          key: normalizeName(slot.id),
          label: slot.among ? localize(slot.among) : t(`Builder.Among.${slot.kind}`),
          count: t("Builder.Count", { taken: items.length, count: slot.count }),
          full: isFull(plan, slot),
          current: slot === current,
        };
        return {
          choice: !slot.fixed && choice,
          learnedItems: items.map((learned) => learnedItemView(book, plan, learned)),
        };
      }),
  }));
}
