import { copy } from "../engine/changes.ts";
import { phrase, type Message } from "../message.ts";
import type { ActorSystem, ItemData, ItemSystem } from "../fighter.ts";
import { identityOf, needsSubject, type Catalogue } from "./catalogue.ts";
import type { Slot } from "./slots.ts";

export type Picked = ActorSystem<"character">["build"]["picks"][number];

/** One skill or power in a slot. */
export interface LearnedItem {
  slot: Slot;
  /** Absent when the slot left no choice. */
  pick?: Picked;
  item: ItemData;
  /** Why the item cannot be kept. */
  faults: Message[];
  /** True for a duplicate, or a style that another has replaced. Neither adds an item to the character. */
  absorbed?: boolean;
}

type Origin = ItemSystem<"skill">["origin"];

const GRANTED: readonly Slot["kind"][] = ["race", "class", "everyman"];
const TAUGHT_TWICE_BONUS = 10;

/** Copies a catalogue entry for a character, with its origin, level, bonus and subject filled in. */
export function learned(
  entry: ItemData,
  { origin, level, bonus = 0, subject = "" }: { origin: Origin; level: number; bonus?: number; subject?: string },
): ItemData {
  const item = copy(entry);
  if (item.type === "skill" || item.type === "proficiency") Object.assign(item.system, { origin, learnedAt: level });
  if (item.type !== "skill") return item;
  item.system.bonus += bonus;
  if (needsSubject(item) && subject.trim()) {
    item.system.subject = subject.trim();
    item.name = `${item.name}: ${item.system.subject}`;
    item.id = `${item.id}#${item.system.subject}`;
  }
  return item;
}

/** The id of the catalogue's entry that an item was learned from. */
export function entryId({ id }: ItemData): string {
  return id.replace(/#.*/s, "");
}

/** What an entry would be if it were learned in a slot. */
export function learnedIn(slot: Slot, entry: ItemData, subject = ""): ItemData {
  const { kind, level } = slot;
  const origin = kind === "everyman" || kind === "later" || kind === "powers" || kind === "abilities" ? "other" : kind;
  const item = learned(entry, { origin, level, bonus: slot.bonusFor(entry) ?? 0, subject: slot.subject || subject });
  if (item.type === "skill") Object.assign(item.system, slot.figures);
  return item;
}

/** Merges a skill learned twice. The better start is kept, with a bonus if both race and class teach the skill. */
function merge(earlier: LearnedItem, later: LearnedItem): void {
  later.absorbed = true;
  if (earlier.item.type !== "skill" || later.item.type !== "skill") return;
  const [kept, other] = [earlier.item.system, later.item.system];
  const lead = other.base + other.bonus - kept.base - kept.bonus || other.perLevel - kept.perLevel;
  if (lead > 0) Object.assign(kept, { base: other.base, bonus: other.bonus, perLevel: other.perLevel });
  if (earlier.slot.kind === "race" && later.slot.kind === "class") kept.bonus += TAUGHT_TWICE_BONUS;
}

/** Finds what an item conflicts with: another copy of the same skill or, for a style, any other style. */
function conflictsOf({ item }: LearnedItem, others: readonly LearnedItem[], known: readonly ItemData[]) {
  const identity = identityOf(item);
  const conflicts = (other: ItemData) =>
    other.type === item.type && (item.type === "style" || identityOf(other) === identity);
  const owned = known.find(conflicts);
  const twin = others.find((other) => !other.absorbed && !other.faults.length && conflicts(other.item));
  const held = owned ?? twin?.item;
  return { owned, twin, held, same: held !== undefined && identityOf(held) === identity };
}

/** Why an item cannot be learned beside the others and what the character already has; undefined if it can. */
export function whyCannotLearn(
  learnedItem: LearnedItem,
  others: readonly LearnedItem[],
  known: readonly ItemData[],
): Message | undefined {
  const { slot } = learnedItem;
  const { owned, twin, held, same } = conflictsOf(learnedItem, others, known);
  if (!held || slot.fixed) return undefined;
  const wasGranted = twin !== undefined && GRANTED.includes(twin.slot.kind) && twin.slot.kind !== slot.kind;
  if (GRANTED.includes(slot.kind) && (owned ?? wasGranted)) return undefined;
  if (same) return phrase("Builder.Known");
  // At creation, a style that is picked takes the place of one that was granted.
  return wasGranted && slot.level === 1 ? undefined : phrase("Builder.OneStyle", { name: held.name });
}

function resolveConflict(learnedItem: LearnedItem, earlier: readonly LearnedItem[], known: readonly ItemData[]): void {
  const clash = whyCannotLearn(learnedItem, earlier, known);
  const { owned, twin, same } = conflictsOf(learnedItem, earlier, known);
  if (clash) learnedItem.faults.push(clash);
  else if (owned) learnedItem.absorbed = true;
  else if (twin && same) merge(twin, learnedItem);
  else if (twin) twin.absorbed = true;
}

/** Fills slots from a character's picks. Picks for other slots are left alone, as they may be wanted again. */
export function learnedItemsIn(
  slots: readonly Slot[],
  picks: readonly Picked[],
  catalogue: Catalogue,
  known: readonly ItemData[],
): LearnedItem[] {
  const learnedItems: LearnedItem[] = [];
  const add = (learnedItem: LearnedItem) => {
    if (!learnedItem.faults.length) resolveConflict(learnedItem, learnedItems, known);
    learnedItems.push(learnedItem);
  };
  for (const slot of slots) {
    if (slot.fixed) add({ slot, item: learnedIn(slot, slot.fixed), faults: [] });
    let filled = 0;
    for (const pick of slot.fixed ? [] : picks) {
      const entry = pick.slot === slot.id ? catalogue.find(({ id }) => id === pick.id) : undefined;
      if (!entry) continue;
      const item = learnedIn(slot, entry, pick.subject);
      const faults = [
        ...(slot.bonusFor(entry) === undefined ? ["NotOffered"] : []),
        ...(++filled > slot.count ? ["OneTooMany"] : []),
        ...(needsSubject(item) ? ["NoSubject"] : []),
      ];
      add({ slot, pick, item, faults: faults.map((fault) => phrase(`Builder.${fault}`)) });
    }
  }
  return learnedItems;
}
