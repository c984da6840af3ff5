import { isOneOf } from "../../rules/stats.ts";
import type { Builder } from "../builder.ts";
import { type Pool, POOLS } from "../draft.ts";
import { across, after, cut, numericMatches, letters, matched, type Slice, trim, vocabulary } from "../slice.ts";
import { AMOUNT, DICE, leadingAmount, PER_LEVEL, toAmount } from "./amounts.ts";
import { ADDS, ATTRIBUTE, ATTRIBUTE_NAMES } from "./attributes.ts";
import { dotted, INTEGER, pattern } from "./numbers.ts";

export type StatKey = Pool | "horrorFactor" | "armorRating";

export const STAT_SPELLINGS: Record<StatKey, string> = {
  hp: "hp, hps, hit points, hit point, hit pts, health points, health, total hp, base hp, average hit points",
  sdc: "sdc, base sdc, total sdc, physical sdc, personal sdc, natural sdc, average sdc, structural damage capacity",
  mdc: "mdc, base mdc, total mdc, physical mdc, personal mdc, natural mdc, average mdc, mega-damage capacity, mdc protection, mega-damage creature",
  ppe: "ppe, ppe base, base ppe, total ppe, average ppe, permanent ppe, permanent base ppe, permanent ppe base, ppe cost, potential psychic energy",
  isp: "isp, isp base, base isp, total isp, average isp, isp cost, inner strength, inner strength points",
  horrorFactor:
    "hf, horror factor, horror/awe factor, awe/horror factor, horror factor/awe, horror/awe, awe factor, horror",
  armorRating: "ar, armor rating, armour rating, natural ar, natural armor rating, natural armour rating",
};
const FIGURES = vocabulary(STAT_SPELLINGS);

const SHORT = ["hp", "sdc", "mdc", "ppe", "isp", "hf", "ar"].map(dotted).join("|");
export const STAT_NAME = String.raw`(?<![a-z]|\b[a-z]\.)(?:${SHORT}|hit points|(?:horror|awe) factor|armou?r rating)`;

const LOOSE = pattern(
  String.raw`(?<!(?:vs\.?|versus|against|save|to|per|costs?|every) )(${STAT_NAME})(?: ?[:=]| -| of| is)? ?(?=\d)|(?<![\w+.,/]|\+ |\d ?- ?|\b(?:adds?|gains?) )(${INTEGER}) ?(${STAT_NAME})(?!:)|(?<=\b(?:with|has) )(${INTEGER}) (${STAT_NAME})`,
  "g",
);
const WORN_BEFORE = /(?<!natural )(?:armou?r|force ?field|shield|\beba)\b[^.;,\d]{0,24},? ?$/i;
const WORN_AFTER = /^ \(?(?:(?:from|in|of|body|worn|his|her) ){0,2}(?:armou?r(?! rating|:)|force ?field)/i;
const RATE = /^ ?(?:%|(?:[a-z.]{3,6} )?(?:per (?!level)|to (?:recharge|reload|activate))|\/ ?(?:min|melee))/i;
const SPENT = /^ ?(?:%|per (?!level)|to |each|for |damage|\/ ?(?:min|melee))/i;
const GROWTH = pattern(String.raw`(?:\+|plus|and|adds?|gains?) ?(?:an additional |another )?(${AMOUNT})${PER_LEVEL}`);
const NUMBER_WORDS = String.raw`(?: attribute)?(?: number| score)?`;
const FORMULA = pattern(
  String.raw`^(?:(${AMOUNT}) ?(?:\+|plus) ?)?(?:the )?(${ATTRIBUTE})${NUMBER_WORDS}(?: ?[x*] ?(\d{1,4}))?(?:,? ?(?:\+|plus) ?(${AMOUNT})(?![\dd]|${PER_LEVEL}))?(?! ?:| \d)`,
);
const LEAD_IN =
  /^(?:(?:about|approx\.?|approximately|typically|usually|normally|generally|around|roughly|averages?|base|of|has|roll|only|is|starts with|max\.?|main body:?) |[+~=] ?){0,3}/i;

/** Reads the value of a labelled pool: an amount or a formula, and its growth. */
export function readStat(builder: Builder, figure: StatKey, from: Slice): void {
  const { draft } = builder;
  const value = cut(from, LEAD_IN.exec(from.text)?.[0].length ?? 0);
  if (figure === "armorRating" || figure === "horrorFactor") return readRating(builder, figure, value);
  const amount = leadingAmount(value);
  if (!readFormula(builder, figure, value) && amount && !RATE.test(after(value, amount).text)) {
    builder.put(draft, figure, amount.value, amount);
    if (/^-\d|^ to \d|^\/\d/.test(after(value, amount).text)) builder.guess(draft, figure);
  }
  if (!amount && draft.formulas?.[figure] === undefined) readDiceInProse(builder, figure, value);
  readGrowth(builder, figure, value);
}

/** A rating that stands later in its sentence is a guess. */
function readRating(builder: Builder, figure: "armorRating" | "horrorFactor", value: Slice): void {
  const words = /^(?!no)[^\d;(]{1,90} (?=\d{1,2}(?:d\d|\+\d|[,.;]|$| (?:when|if|for|to|in|at)\b))/i.exec(
    value.text,
  )?.[0];
  const amount = leadingAmount(value) ?? (words ? leadingAmount(cut(value, words.length)) : undefined);
  if (!amount) return;
  const isLate = amount.at > value.at;
  if (figure === "horrorFactor") builder.put(builder.draft, figure, amount.value, amount, isLate);
  else if (typeof amount.value === "number") builder.put(builder.draft, figure, amount.value, amount, isLate);
}

const CLOSING_DICE = pattern(String.raw`(?:[.;,] |\broll )(${DICE})(?=\.(?: |$)|$)`, "d");

/** "Sturdy for its size; 3D12." */
function readDiceInProse(builder: Builder, pool: Pool, value: Slice): void {
  const place = CLOSING_DICE.exec(value.text.slice(0, 200))?.indices?.[1];
  const dice = place && cut(value, ...place);
  if (dice) builder.put(builder.draft, pool, toAmount(dice.text), dice, true);
}

const ADDITION = pattern(
  String.raw`(?:(?<![\w)] ?(?<=[\d)] ?))\+ ?|${ADDS})(${AMOUNT}) (?:to )?(?:the |physical |base )?(${STAT_NAME})(?!\.?:|\.? ?\d|\.? damage|\.?${PER_LEVEL})`,
  "g",
);

/** Reads "+2D6+10 to S.D.C.". */
export function readAdditions(builder: Builder, from: Slice): void {
  const slice = builder.remaining(from);
  for (const match of numericMatches(slice.text, ADDITION)) {
    const pool = FIGURES.get(letters(match[2] ?? "")) ?? "";
    if (isOneOf(POOLS, pool))
      builder.put(builder.group("additions"), pool, toAmount(match[1] ?? ""), matched(slice, match));
  }
}

function readFormula(builder: Builder, pool: Pool, value: Slice): boolean {
  const match = FORMULA.exec(value.text);
  if (!match) return false;
  const [, before, name = "", times, added] = match;
  const terms = [before, added].flatMap((term) => (term ? (toAmount(term) ?? []) : []));
  const formula = [`${ATTRIBUTE_NAMES.get(letters(name))}${times ? `*${times}` : ""}`, ...terms].join("+");
  builder.put(builder.group("formulas"), pool, formula, matched(value, match));
  builder.warn("Formula", { field: pool, text: match[0] });
  return true;
}

function readGrowth(builder: Builder, pool: Pool, value: Slice): void {
  const match = GROWTH.exec(value.text.slice(0, 120));
  const amount = match?.[1] ? toAmount(match[1]) : undefined;
  if (match && amount !== undefined) builder.put(builder.group("growth"), pool, amount, matched(value, match));
}

/** Reads "30/64" or "40 of each" under a label that names two pools. */
export function readTwoPools(builder: Builder, [first, second]: readonly [Pool, Pool], value: Slice): void {
  const one = leadingAmount(value);
  if (!one) return;
  const rest = after(value, one);
  const each = /^ (?:of |for )?(?:each|both)/i.exec(rest.text);
  const other = /^ ?[/,&]/.test(rest.text) ? leadingAmount(trim(rest, " /,&")) : undefined;
  builder.put(builder.draft, first, one.value, one, !each && !other);
  if (each) builder.put(builder.draft, second, one.value, across(value, one, matched(rest, each)));
  else if (other) builder.put(builder.draft, second, other.value, other);
  else builder.warn("OneOfTwo", { field: first, text: value.text });
}

export interface LooseStat {
  figure: StatKey;
  /** The stat's name together with its number. */
  read: Slice;
  value: Slice;
}

/** Finds "HP 28" and "28 HP" where no colon marks a label. */
export function looseStats(slice: Slice): LooseStat[] {
  const found: LooseStat[] = [];
  let from = 0;
  for (;;) {
    LOOSE.lastIndex = from;
    const match = LOOSE.exec(slice.text);
    if (!match) return found;
    const [whole, before, count = match[4], behind = match[5]] = match;
    const figure = FIGURES.get(letters(before ?? behind ?? ""));
    const end = match.index + whole.length;
    // In "Spd 12 HP 30" the 12 is not the hit points.
    const claimed =
      count &&
      /^ ?\d/.test(slice.text.slice(end, end + 2)) &&
      /[a-z.:] ?$/i.test(slice.text.slice(Math.max(0, match.index - 2), match.index)) &&
      !found.at(-1)?.read.text.match(/^\d/);
    if (claimed) {
      from = match.index + count.length;
      continue;
    }
    const value = count
      ? cut(slice, match.index, match.index + count.length)
      : leadingAmount(cut(slice, end, end + 60));
    from = count || !value ? end : end + value.text.length;
    if (!figure || !value || SPENT.test(slice.text.slice(from, from + 12))) continue;
    found.push({ figure, value, read: cut(slice, match.index, from) });
  }
}

export function readUnlabelledStats(
  builder: Builder,
  from: Slice,
  wanted: (figure: StatKey) => boolean = () => true,
): void {
  const slice = builder.remaining(from);
  const found = looseStats(slice);
  found.forEach(({ figure, read, value }, index) => {
    if (!wanted(figure) || builder.draft[figure] !== undefined) return;
    const start = read.at - slice.at;
    const isProtection = builder.draft.kind !== "armor" && /^(?:mdc|sdc|armorRating)$/.test(figure);
    if (
      isProtection &&
      (WORN_BEFORE.test(slice.text.slice(Math.max(0, start - 40), start)) ||
        WORN_AFTER.test(after(slice, read).text.slice(0, 30)))
    )
      return;
    const next = found[index + 1]?.read.at;
    readStat(builder, figure, cut(slice, value.at - slice.at, next && next - slice.at));
    if (builder.draft[figure] !== undefined) builder.take(read);
  });
}
