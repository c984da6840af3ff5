/** Reads the lines of a race or a class as books print them. */
import { SKILL_CATEGORIES } from "../skills/fields.ts";
import type { Catalogue, Category } from "./catalogue.ts";
import { Finder, type Found } from "./finder.ts";
import { namesIn } from "./names.ts";
import { areSpelledAlike } from "./spelling.ts";

const NUMBERS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];
export const COUNT = String.raw`\d{1,4}|${NUMBERS.join("|")}`;
export const OF_CHOICE = String.raw`of (?:\S+ )?choice`;

const PERCENT = /\(\s*(\+)?\s*(\d{1,3})\s*%\s*\)|(?:\bat |(\+))(\d{1,3})\s*%/i;
const PICKS = new RegExp(
  String.raw`[:\s(-]*\b(?:any (${COUNT})|(${COUNT})(?: others?)? ${OF_CHOICE}|${OF_CHOICE})\)?`,
  "i",
);
const OTHER_CATEGORY_NAMES: Partial<Record<Category, string[]>> = { weapon: ["W.P.", "Weapon Proficiencies"] };

export function countOf(word: string): number {
  return NUMBERS.indexOf(word.toLowerCase()) + 1 || Number(word);
}

function categoryNamed(name: string): Category | undefined {
  return SKILL_CATEGORIES.find((category) =>
    [category, ...(OTHER_CATEGORY_NAMES[category] ?? [])].some((known) => areSpelledAlike(known, name)),
  );
}

/** A typed name, and the entry that it was taken for. */
export interface Named {
  given: string;
  found: Found | undefined;
}

export interface SkillLine {
  names: string[];
  categories: Category[];
  named: Named[];
  /** From "(+10%)". */
  bonus: number;
  /** From "at 98%". */
  base: number | undefined;
  /** From "two of choice". */
  count: number | undefined;
}

export function readSkillLine(line: string, catalogue: Catalogue): SkillLine {
  const [, plus, figure, barePlus, bareFigure] = PERCENT.exec(line) ?? [];
  const percent = Number(figure ?? bareFigure ?? 0);
  const isBonus = (plus ?? barePlus) !== undefined;
  const [, any, some] = PICKS.exec(line) ?? [];
  const names = namesIn(line.replace(new RegExp(PERCENT, "gi"), "").replace(PICKS, ""));
  const finder = Finder.of(catalogue);
  return {
    names,
    categories: names.flatMap((name) => categoryNamed(name) ?? []),
    named: names.flatMap((given) => (categoryNamed(given) ? [] : { given, found: finder.learnable(given) })),
    bonus: isBonus ? percent : 0,
    base: (!isBonus && percent) || undefined,
    count: countOf(any ?? some ?? "") || undefined,
  };
}
