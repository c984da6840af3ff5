import { followReversibly, maximaOf } from "../character/maxima.ts";
import { copy } from "../engine/changes.ts";
import type { Rulebook } from "../engine/rule-set.ts";
import { RuleError } from "../errors.ts";
import { phrase, total, type Localizable } from "../message.ts";
import { itemsOf, statOf, type Fighter, type ItemData } from "../fighter.ts";
import { HIGHEST_LEVEL } from "../shapes/common.ts";
import { PROFICIENCY_BONUSES } from "../skills/fields.ts";
import { bonusAtLevel } from "../skills/proficiency.ts";
import { ratingTerms } from "../skills/rating.ts";
import { isRolled } from "../skills/skill-roll.ts";
import { POOLS, STATS } from "../stats.ts";
import { deriveCharacter, planAdvance, type Advance, type Character, type BuildContext } from "./advance.ts";
import { reopen } from "./build.ts";
import { hasEarnedLevel, nextLevelAt } from "./experience.ts";
import { SavedRolls } from "./saved-rolls.ts";

/** Works out the next level. It adds to what is on the sheet, so it suits a character filled in by hand too. */
export function planLevelUp(context: BuildContext, character: Character): Advance {
  const { level, age, psychic: gift, build, mdc, experience } = character.system;
  if (level >= HIGHEST_LEVEL) throw new RuleError("Refusal.HighestLevel", { level });
  const next = copy(character);
  next.system.level += 1;
  const background = { race: itemsOf(character, "race")[0], career: itemsOf(character, "class")[0], gift, age };
  const savedRolls = new SavedRolls(build.rolls);
  const advance = planAdvance(context, character, {
    from: level,
    next,
    background,
    savedRolls,
    skippedPools: mdc.max > 0 ? ["hp"] : [],
  });
  const points = nextLevelAt(character, context.book.options);
  if (points !== undefined && !hasEarnedLevel(character, context.book.options)) {
    advance.problems.push({
      step: "finish",
      kind: "note",
      message: phrase("Builder.Unearned", { points, experience }),
    });
  }
  return advance;
}

export interface SheetChange {
  kind: "figure" | "proficiency" | "skill" | "gained";
  label: Localizable;
  from?: number | undefined;
  to?: number | undefined;
}

function skillChanges(book: Rulebook, before: Fighter, after: Fighter): SheetChange[] {
  const ratings = itemsOf(before, "skill")
    .filter(isRolled)
    .map((skill): SheetChange => {
      const later = itemsOf(after, "skill").find(({ id }) => id === skill.id) ?? skill;
      const [from, to] = [total(ratingTerms(book, before, skill)), total(ratingTerms(book, after, later))];
      return { kind: "skill", label: skill.name, from, to };
    });
  const ladders = itemsOf(before, "proficiency").flatMap(({ name, system }) =>
    PROFICIENCY_BONUSES.map((ladder): SheetChange => {
      const levels = [before, after].map((fighter) => fighter.system.level - system.learnedAt + 1);
      const [from, to] = levels.map((level) => bonusAtLevel(system.ladders[ladder], level));
      const label = phrase(`Builder.Ladder.${ladder}`, { name });
      return { kind: "proficiency", label, from, to };
    }),
  );
  return [...ladders, ...ratings];
}

/** Every number and trait on the sheet that an advance changes. */
export function sheetChanges(book: Rulebook, { before, after }: Pick<Advance, "before" | "after">): SheetChange[] {
  const statChange = (key: string, from?: number, to?: number): SheetChange => ({
    kind: "figure",
    label: phrase(`Stat.${key}`),
    from,
    to,
  });
  const stats = [...new Set([...POOLS, ...STATS])];
  const old = new Map(Object.entries(before.derived.thresholds));
  const changed = [
    ...stats.map((stat) => statChange(stat, statOf(before, stat), statOf(after, stat))),
    ...Object.entries(after.derived.thresholds).map(([key, to]) => statChange(key, old.get(key), to)),
    ...skillChanges(book, before, after),
  ].filter(({ from, to }) => from !== to);
  const traits = book.traits.filter(
    ({ id }) => after.derived.traits.includes(id) && !before.derived.traits.includes(id),
  );
  return [...changed, ...traits.map(({ id }): SheetChange => ({ kind: "gained", label: phrase(`Trait.${id}`) }))];
}

export interface Undo {
  /** The level to return to; 0 when the build itself is undone. */
  to: number;
  system: Character["system"];
  /** The items to delete. */
  items: ItemData[];
  /** How the typed percentages of skills change. */
  raised: Advance["raised"];
}

/** Undoes the last advance, unless the level has been typed over since. Its dice and picks stay stored. */
export function planUndo(book: Rulebook, character: Character): Undo | undefined {
  const last = character.system.advances.at(-1);
  if (last?.to !== character.system.level) return undefined;
  const next = copy(character);
  const { system } = next;
  system.advances.pop();
  system.gains = system.gains.filter(({ level }) => level <= last.from);
  // Credits that have been spent or typed since stay as they are, and a second build adds none to them.
  if (system.credits === last.credits) system.credits = 0;
  if (last.from) system.level = last.from;
  else reopen(next, last, book.options);
  next.items = next.items.filter(({ id }) => !last.items.includes(id));
  followReversibly(deriveCharacter(book, next), maximaOf(deriveCharacter(book, character)));
  const raised = last.raised.map(({ item, by }) => ({ item, by: -by }));
  return { to: last.from, system, raised, items: character.items.filter(({ id }) => last.items.includes(id)) };
}
