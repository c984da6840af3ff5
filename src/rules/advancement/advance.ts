import { followReversibly, maximaOf } from "../character/maxima.ts";
import { copy } from "../engine/changes.ts";
import { isUnrolled } from "../effects/rows.ts";
import { derive } from "../engine/derive.ts";
import type { Rulebook } from "../engine/rule-set.ts";
import { phrase, type Message } from "../message.ts";
import type { ActorData, Fighter, ItemData } from "../fighter.ts";
import type { Pool } from "../stats.ts";
import { categoriesOf, categoryLabel, identityOf, unmetPrerequisites, type Catalogue } from "./catalogue.ts";
import type { BuildStep } from "./fields.ts";
import { gainsAt, type Background } from "./gains.ts";
import type { SavedRolls, PendingRoll } from "./saved-rolls.ts";
import { learnedItemsIn, type LearnedItem } from "./learned-items.ts";
import { slotsAt, type Slot } from "./slots.ts";
import { markCounted, raiseTypedPercentages } from "./typed-totals.ts";

export type Character = ActorData<"character">;

export type AdvanceRecord = Character["system"]["advances"][number];

export interface Problem {
  step: BuildStep;
  message: Message;
  /** A `gap` blocks everyone, a broken `rule` blocks all but a GM, and a `note` blocks no one. */
  kind: "gap" | "rule" | "note";
}

/** What a build or a level-up would do, as things stand. */
export interface Advance {
  from: number;
  slots: Slot[];
  learnedItems: LearnedItem[];
  /** The items that the advance adds. */
  items: ItemData[];
  /** The skills whose typed percentages rise, and by how much. */
  raised: AdvanceRecord["raised"];
  pendingRolls: PendingRoll[];
  problems: Problem[];
  before: Fighter<"character">;
  after: Fighter<"character">;
}

export interface BuildContext {
  book: Rulebook;
  catalogue: Catalogue;
}

interface AdvanceInput {
  /** The level that the advance starts from. It ends at the level of `next`. */
  from: number;
  /** A copy of the character, with whatever else the advance changes. */
  next: Character;
  background: Background;
  savedRolls: SavedRolls;
  /** Items to add besides skills and powers. */
  extras?: ItemData[];
  skippedPools?: Pool[];
  /** The typed totals already count the items that are added. */
  counted?: boolean;
}

export function deriveCharacter(book: Rulebook, character: Character): Fighter<"character"> {
  return { ...character, derived: derive(book, character).derived };
}

function rollRows(item: ItemData, savedRolls: SavedRolls): void {
  for (const [id, row] of Object.entries(item.system.effects)) {
    if (!isUnrolled(row)) continue;
    const stat = phrase(`Stat.${row.kind === "stat" ? row.stat : row.scale === "md" ? "mdc" : "sdc"}`);
    const label = phrase("Builder.Roll.gain", { stat, source: item.name });
    const key = `${identityOf(item)}.${id}`;
    row.amount = savedRolls.read({ step: "finish", key, dice: row.dice, label })?.total ?? 0;
  }
}

function slotProblems(slot: Slot, learnedItems: readonly LearnedItem[], catalogue: Catalogue): Problem[] {
  const problems: Problem[] = [];
  const add = (kind: Problem["kind"], key: string, data: NonNullable<Message["data"]>) =>
    problems.push({ step: "skills", kind, message: phrase(`Builder.${key}`, data) });
  const own = learnedItems.filter((learnedItem) => learnedItem.slot === slot);
  for (const { item, faults } of own) for (const fault of faults) add("rule", "Fault", { name: item.name, fault });
  for (const { category, count } of slot.least ?? []) {
    if (own.filter(({ item }) => categoriesOf(item).includes(category)).length >= count) continue;
    add("rule", "TooFewFrom", { count, category: categoryLabel(category) });
  }
  if (own.length >= slot.count) return problems;
  const what = slot.among ?? phrase(`Builder.Slot.${slot.kind}`, { level: slot.level });
  const open = catalogue.some((item) => slot.bonusFor(item) !== undefined);
  const count = slot.count - own.length;
  if (open) add("note", "Unspent", { count, what });
  else if (slot.kind === "related") add("note", "NoCategories", {});
  // What a race or a class names in vain is among the notes on its names.
  else if (!["race", "class", "abilities"].includes(slot.kind)) add("note", "NotFound", { what });
  return problems;
}

/** Takes a character through some levels: their picks, their dice and their pools. */
export function planAdvance({ book, catalogue }: BuildContext, character: Character, input: AdvanceInput): Advance {
  const { from, next, background, savedRolls, extras = [], skippedPools } = input;
  const levels = Array.from({ length: next.system.level - from }, (_, index) => from + 1 + index);
  const slots = levels.flatMap((level) => slotsAt(level, background, catalogue, book.options));
  const learnedItems = learnedItemsIn(slots, character.system.build.picks, catalogue, character.items);
  const kept = learnedItems.filter(({ absorbed, faults }) => !absorbed && !faults.length);
  const items = [...copy(extras), ...kept.map(({ item }) => item)];
  next.system.gains = [
    ...next.system.gains.filter(({ level }) => level <= from),
    ...levels.flatMap((level) => gainsAt(level, background, savedRolls, skippedPools)),
  ];
  for (const item of items) rollRows(item, savedRolls);
  for (const item of items) markCounted(item, input.counted ? next.system.level : 0);
  next.items = [...next.items, ...items];
  const [before, after] = [deriveCharacter(book, character), deriveCharacter(book, next)];
  followReversibly(after, maximaOf(before));
  const raised = from ? raiseTypedPercentages(book, before, after) : [];
  for (const learnedItem of kept)
    if (learnedItem.pick) learnedItem.faults.push(...unmetPrerequisites(learnedItem.item, after));

  const problems = slots.flatMap((slot) => slotProblems(slot, learnedItems, catalogue));
  for (const step of new Set(savedRolls.pending.map((pendingRoll) => pendingRoll.step))) {
    problems.push({ step, kind: "gap", message: phrase(`Builder.Unrolled.${step}`) });
  }
  return { from, slots, learnedItems, items, raised, pendingRolls: savedRolls.pending, problems, before, after };
}

export function canFinish({ problems }: Advance, isGM: boolean): boolean {
  return problems.every(({ kind }) => kind === "note" || (kind === "rule" && isGM));
}

/** The character's data once an advance is made, given the ids that its new items received. */
export function finished({ from, raised, before, after }: Advance, items: string[]): Character["system"] {
  const { system } = after;
  const { psychic, strength, horrorFactor, regeneration, credits } = before.system;
  const typed = { psychic, strength, horrorFactor, regeneration: regeneration.amount };
  const record = { from, to: system.level, items, credits: system.credits - credits, raised, typed };
  return { ...system, advances: [...system.advances.filter(({ to }) => to <= from), record] };
}
