import type { Builder } from "../builder.ts";
import { after, bare, cut, matched, type Slice, trim, withoutAsides } from "../slice.ts";
import { leadingAmount } from "../values/amounts.ts";
import { ATTRIBUTE } from "../values/attributes.ts";
import { STAT_NAME } from "../values/pools.ts";
import { COUNT, dotted, findNumber, INTEGER, isNothing, ORDINAL, pattern } from "../values/numbers.ts";

const LEVEL = pattern(String.raw`(${ORDINAL})[ -](?:level|lvl)\b|\b(?:level|lvl|lv)\.? ?(${COUNT})(?![\d%])`);
const LEADING_LEVEL = pattern(String.raw`^(?:(${ORDINAL})|(${COUNT}))`);
const POINTS = pattern(String.raw`^(${INTEGER})(?! ?(?:st|nd|rd|th))`);
const CLASS_SUFFIX = pattern(
  String.raw`[ ,(-]{1,3}(?:optional )?(?:${["occ", "rcc", "pcc"].map(dotted).join("|")})\)?$`,
);
const NAME_EXTRAS =
  / \[| or ["“]| NPC (?:and|or|&|villain|animal|monster)\b|,? \(?(?:a\.?k\.?a\b|also known as)| \((?:level|lvl|\d+(?:st|nd|rd|th))/i;
const SPELL_LEVEL = / \((?:(?:level|lvl) (\d{1,2})|(\d{1,2})(?:st|nd|rd|th) level)\)/i;
const FIRST_FIGURE = pattern(String.raw`(?:${ATTRIBUTE}|${STAT_NAME})(?::| [-=])? ?\d|\b\d{1,6} ?${STAT_NAME}`, "g");
const ALIGNMENT = /\b(?:principled|scrupulous|unprincipled|anarchist|miscreant|abb?err?ant|diabolic)\b/i;

/** The words before any score or pool, which in a flattened block follow with no mark between. */
export function beforeStats(slice: Slice): Slice {
  const figure = [...withoutAsides(slice.text).matchAll(FIRST_FIGURE)].find(([text]) => !/^[a-z]{2}\d/i.test(text));
  return figure ? trim(cut(slice, 0, figure.index)) : slice;
}

/** Stores a value that is words, up to the end of its first sentence. */
export function readWords(
  builder: Builder,
  key: "race" | "occupation" | "alignment" | "handToHand" | "model",
  value: Slice,
): void {
  const end = withoutAsides(value.text).search(/(?<=[a-z]{3})\.(?: |$)|;|, (?=[^,]*\d)| \+\d/i);
  const words = bare(beforeStats(cut(value, 0, end < 0 ? undefined : end)));
  if (!isNothing(words.text.replace(/[,(].*/, "")) && words.text.length <= 80 && builder.draft[key] === undefined)
    builder.put(builder.draft, key, words.text, words);
}

export function readName(builder: Builder, value: Slice, isBeing: boolean, guess = false): void {
  const suffix = CLASS_SUFFIX.exec(value.text);
  const extras = value.text.search(isBeing ? NAME_EXTRAS : SPELL_LEVEL);
  const name = trim(cut(value, 0, extras > 0 ? extras : suffix?.index), " ,;:*~-");
  const tidy = /[a-z]{4}\.$/.test(name.text) ? cut(name, 0, -1) : name;
  if (!tidy.text || /^(?:none|n\/a|-+)\.?$/i.test(tidy.text) || builder.draft.name !== undefined) return;
  builder.put(builder.draft, "name", tidy.text, tidy, guess);
  if (suffix) builder.take(matched(value, suffix));
}

/** Reads a title, which may go on to a level and class: "Mara Quill, 5th level Scout". */
export function readTitle(builder: Builder, title: Slice, isBeing: boolean): void {
  const level = isBeing ? LEVEL.exec(title.text) : null;
  const named = level ? bare(trim(cut(title, 0, level.index), " (")) : title;
  const comma = level ? named.text.search(/, | - | \(/) : -1;
  readName(builder, comma > 0 ? cut(named, 0, comma) : named, isBeing);
  if (level) readLevelPhrase(builder, title);
  if (level) readLooseAlignment(builder, title);
  const spellLevel = isBeing ? undefined : findNumber(title, SPELL_LEVEL);
  if (spellLevel) builder.put(builder.draft, "level", spellLevel.value, spellLevel);
}

/** Reads the "Grunt" of "Level: 3 Grunt". */
export function readClassAfterLevel(builder: Builder, value: Slice): void {
  const rest = builder.remaining(value);
  const words = /(?<=^\u2400{1,8} (?:level )?)[A-Z][a-z-]{2,20}(?: [A-Z][a-z-]{2,20}){0,2}(?=[,.;]|$)/.exec(rest.text);
  if (words && !/^level/i.test(words[0])) readWords(builder, "occupation", matched(rest, words));
}

/** Reads "6th level Scout" and "Level 6 Scout". */
export function readLevelPhrase(builder: Builder, from: Slice): boolean {
  const slice = builder.remaining(from);
  const level = findNumber(slice, LEVEL);
  if (!level || builder.draft.level !== undefined) return false;
  const rest = beforeStats(after(slice, level));
  const several = LEVEL.test(rest.text);
  builder.put(builder.draft, "level", level.value, level, several);
  const occupation = /^ ?[a-z][a-z' -]{2,40}?(?=[,.;()]| and | with |$)/i.exec(rest.text);
  if (occupation && !/^ ?(?:of|or|in|at)\b/i.test(occupation[0]))
    readWords(builder, "occupation", matched(rest, occupation));
  return true;
}

export function readLevel(builder: Builder, value: Slice): void {
  const dice = leadingAmount(cut(value, /^(?:average|typically|usually|about) |/i.exec(value.text)?.[0].length ?? 0));
  if (typeof dice?.value === "string") return builder.put(builder.draft, "level", dice.value, dice);
  const phrase = LEVEL.exec(value.text);
  const level = findNumber(value, LEADING_LEVEL);
  if (level && phrase?.index !== 0)
    builder.put(builder.draft, "level", level.value, level, /^ ?(?:-|to|or) ?\d/.test(after(value, level).text));
  else readLevelPhrase(builder, value);
}

/** "XP" may give points, a level, or the name of a table. */
export function readExperience(builder: Builder, value: Slice): void {
  readLevelPhrase(builder, value);
  const points = findNumber(builder.remaining(value), POINTS);
  if (points) builder.put(builder.draft, "experience", points.value, points);
}

/** Reads a class, which may come with its level: "Scout (level 6)", "6th level Scout". */
export function readOccupation(builder: Builder, value: Slice): void {
  const level = LEVEL.exec(value.text);
  readWords(builder, "occupation", level ? trim(cut(value, 0, level.index), " (") : value);
  readLevelPhrase(builder, value);
}

export function readLooseAlignment(builder: Builder, from: Slice): void {
  const slice = builder.remaining(from);
  const match = ALIGNMENT.exec(slice.text);
  if (match) readWords(builder, "alignment", matched(slice, match));
}
