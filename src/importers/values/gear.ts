import type { Builder } from "../builder.ts";
import type { PowerType, Protection, Scale, Weapon } from "../draft.ts";
import { across, after, bare, cut, endOf, type Slice, split, trim, withoutAsides, wordCount } from "../slice.ts";
import { leadingAmount, MEGA } from "./amounts.ts";
import { clausesAround, findHits, readActionCost } from "./damage.ts";
import { BODY_PART, readLocations } from "./locations.ts";
import { dotted, FEET, findMeasure, isNothing, pattern } from "./numbers.ts";
import { looseStats } from "./pools.ts";
import { NATURAL, readWeaponStats } from "./weapons.ts";

export const BETWEEN_ITEMS =
  /,(?!\d{3})(?: and\b)?|[;•](?: and\b)?|(?<=[a-z]{3}|\u2423)\. (?=[A-Z])|(?<=\u2423) and |(?<=[.DC]) and (?=an? )/g;
export const ARMOR_WORD =
  /armou?r|\beba\b|\bplate\b|\bmail\b|\bvest\b|\bsuit\b|shield|force ?field|helmet|leathers?\b/i;

/** A fragment that goes on describing the item before it. */
const FIGURES_ONLY = pattern(
  String.raw`^(?:[+-] ?\d|\d{0,3}d\d|\d[\d,.]{0,8}[ -]?(?:ft|feet|foot|'|m\b|miles?|km|shots?|rounds?|rds|blasts?|charges|${MEGA}|${dotted("sdc")})|(?:or|range|rng|payload|ammo|damage|dmg|does|doing|which|inflicts?|single|burst|counts|unlimited|volleys?|rof|main body|helmet|head|arms?|legs?)\b(?=[^(]{0,24}(?:\d|two|$))|(?:an? )?(?:${dotted("ar")}|${dotted("mdc")}|${dotted("sdc")})(?::| of)? ?\d)`,
);
const NAME_START =
  /^(?:(?:and|or|an?|the|his|her|their|its|plus|carries|wears|wields|uses|has|armed with|suit of|he|she|also|usually|always|favou?rs|prefers|carry|wear|carrying|wearing|they|each|\d{1,2}[.)]) ){0,5}/i;
const NAME_END =
  /(?: (?:does|do|doing|deals?|inflicts?|inflicting|that|which|both|each|with|has|for|at|is|damage|dmg|mega-damage|range|single shot)){1,4}$/i;

/** The name of an item, from the words before its stats. */
export function itemName(words: Slice): Slice {
  const open = words.text.lastIndexOf("(");
  const closed = open < 0 || words.text.includes(")", open) ? words : cut(words, 0, open);
  const start = bare(cut(closed, 0, 120));
  const name = cut(start, NAME_START.exec(start.text)?.[0].length ?? 0);
  const cost = name.text.search(/ ?\((?:(?:counts as )?\w+ (?:attacks|actions)|\d{1,2}(?:[;,][^()]{0,40})?)\)/i);
  const short = bare(cut(name, 0, cost < 0 ? undefined : cost));
  const tidy = bare(cut(short, 0, NAME_END.exec(short.text)?.index));
  // A calibre keeps its point.
  return words.text.charAt(tidy.at - words.at - 1) === "." && /^\d/.test(tidy.text)
    ? cut(words, tidy.at - words.at - 1, endOf(tidy) - words.at)
    : tidy;
}

/** Splits a list of gear into items, each with the fragments that describe it. */
export function splitItems(slice: Slice): Slice[] {
  const items: Slice[] = [];
  for (const part of split(slice, BETWEEN_ITEMS)) {
    const last = items.at(-1);
    if (last && FIGURES_ONLY.test(part.text)) items[items.length - 1] = across(slice, last, part);
    else items.push(part);
  }
  return items;
}

export const isStatsOnly = (text: string): boolean => FIGURES_ONLY.test(text);

/** Reads "Ranger plate, 60 M.D.C." Returns nothing unless the item has points. */
export function readArmor(builder: Builder, item: Slice, known?: Protection): Protection | undefined {
  const figures = looseStats(item).filter(({ figure }) => ["mdc", "sdc", "armorRating"].includes(figure));
  const part = pattern(String.raw`${BODY_PART.source}(?: \(\d\))?[ :-]{1,3}\d|\d [a-z. ]{0,7}main body`).exec(
    item.text,
  );
  const start = Math.min(
    figures[0]?.read.at ?? Infinity,
    part ? item.at + item.text.slice(0, part.index + 1).search(/(?:\d[\dd+x]{0,12})?.$/i) : Infinity,
  );
  if (start === Infinity) return undefined;
  const last = figures.at(-1)?.read;
  const before = itemName(cut(item, 0, start - item.at));
  const name = before.text || known || !last ? before : itemName(trim(after(item, last), " )"));
  const armor = known ?? builder.add("armor", name.text ? { name: name.text } : {}, name);
  const pool = figures.some(({ figure }) => figure === "sdc") ? "sdc" : "mdc";
  if (part) readLocations(builder, armor, cut(item, start - item.at), pool);
  for (const { figure, value, read } of figures) {
    const amount = leadingAmount(value)?.value;
    if (builder.remaining(value).text !== value.text) continue;
    if (figure === "armorRating" && typeof amount === "number") builder.put(armor, figure, amount, read);
    else if (figure === "mdc" || figure === "sdc") builder.put(armor, figure, amount, read);
  }
  builder.setAside(item);
  return armor;
}

export function addWeapon(builder: Builder, name: Slice): Weapon {
  const natural = NATURAL.test(name.text) && !/vibro|gun|launcher|laser/i.test(name.text);
  return builder.add("weapons", { ...(name.text && { name: name.text }), ...(natural && { natural }) }, name);
}

/** Reads "ion pistol (3D6 M.D., 600 ft)". Returns nothing unless the item does damage and has a name. */
export function readWeapon(builder: Builder, item: Slice): Weapon | undefined {
  const [hit] = findHits(item);
  if (!hit) return undefined;
  const range = findMeasure(cut(item, 0, hit.at - item.at), FEET);
  const start = range && range.at > item.at && !/mm$/.test(range.text) ? range : hit;
  const name = itemName(cut(item, 0, start.at - item.at));
  if (!name.text || wordCount(name.text) > 9) return undefined;
  const weapon = addWeapon(builder, name);
  readWeaponStats(builder, weapon, after(item, name));
  builder.setAside(item);
  return weapon;
}

const NAMED_AFTER =
  /^ ?(?:\+ ?[\w. ]{1,24}? )?(?:from|on|with|by|for|per) (?:an? |its |the |his |her )?([a-z][a-z /-]{1,40}?)(?= ?[(,.;]| or | and |$)|^ ([a-z][a-z /-]{1,30}?)(?= ?[(,.;]|$)/i;

/** Reads a list of attacks: "Bite does 2D6 M.D., claws 3D6, 1D4x10 on a power punch". */
export function readAttacks(builder: Builder, slice: Slice, implied?: Scale): Weapon | undefined {
  const hits = findHits(slice);
  const clauses = clausesAround(slice, hits);
  let weapon: Weapon | undefined;
  let scale = implied;
  hits.forEach((hit, index) => {
    const clause = clauses[index] ?? hit;
    const words = split(cut(clause, 0, hit.at - clause.at), /[;,] (?=\S)|(?<=[a-z]{3})\. /g).at(-1);
    const rest = after(clause, hit);
    const behind = NAMED_AFTER.exec(rest.text);
    const word = behind?.[1] ?? behind?.[2];
    const before = itemName(words ?? cut(hit, 0, 0));
    const useBehind = word && (!before.text || /^(?:does|inflicts?|damage)$/i.test(before.text));
    const name = useBehind ? cut(rest, rest.text.lastIndexOf(word, behind?.[0].length), behind?.[0].length) : before;
    if (wordCount(name.text) > 7 || (!name.text && index > 0)) return;
    weapon = addWeapon(builder, name);
    readWeaponStats(builder, weapon, cut(clause, hit.at - clause.at));
    readActionCost(builder, weapon, clause);
    if (implied && !weapon.scale) builder.put(weapon, "scale", implied, hit);
    builder.infer(weapon, "scale", scale ?? hits[index + 1]?.value.scale);
    scale = weapon.scale;
    builder.setAside(clause);
  });
  return weapon;
}

const POWER =
  /^([\p{L}][\p{L}:'’/&. -]{1,48}?)(?: ?\((\d{1,4})(?: ?[a-z.]{3,6})?\)| ?\([^()]{1,60}\)| ?[-:] (\d{1,4}) ?(?:p\.?p\.?e|i\.?s\.?p)\.?)?\.?$/iu;
const NOT_A_POWER =
  /\b(?:none|following|all|any|is|are|has|have|knows?|can|psionics?|psychic$|spells?|levels?|powers?|only|plus|he|she|they|considered|major|minor|master|^standard$|^normal$|same|yes|no$|permanent|physical$|sensitive$|see (?:above|below))\b/i;

const PROSE =
  /\b(?:i|you|he|she|it|they|these|this|there|who|which|if|may|must|will|should|cannot|has an?|have an?|chance)\b/i;

/** Whether words are a sentence about something, not the name of it. */
export const isProse = (text: string): boolean => PROSE.test(withoutAsides(text));

const SENTENCE =
  /^(?:an?|this|these|it|its)\b (?=[a-z])|[a-z]{4}[.!?] [A-Z]|\b(?:is|are|was|were|has|have|can|does not|that|when|but|not|from|his|her|their)\b/;

/** A looser test than `isProse`, for when a false positive costs little. */
export const readsAsProse = (text: string): boolean => {
  const words = withoutAsides(text);
  return isProse(text) || wordCount(words) > 8 || SENTENCE.test(words.charAt(0).toLowerCase() + words.slice(1));
};

/** The items of a list. Of a sentence that turns into prose, only a run of three or more before the turn is trusted. */
function listedIn(list: Slice): Slice[] {
  return split(list, /(?<=[a-z]{2}|\u2423)[.!] (?=[A-Z\u2400])/g).flatMap((sentence) => {
    const parts = split(sentence, BETWEEN_ITEMS);
    const turn = parts.findIndex((part) => isProse(part.text));
    if (turn >= 0) return turn < 3 ? [] : parts.slice(0, turn);
    return parts.flatMap((part, index) =>
      index === parts.length - 1 || part.text.includes(") and ") ? split(part, / and /g) : [part],
    );
  });
}

/** Reads a list of spells or psionic powers, with the costs printed in brackets. */
export function readPowers(builder: Builder, from: Slice, powerType: PowerType): void {
  const slice = builder.remaining(from);
  if (/^none\b/i.test(slice.text)) return;
  const lead =
    /^.{0,160}?(?:includes?|including|following|knows|possesses|(?:level \w{1,8}|powers|spells|physical|sensitive|healing|super)(?=:)):? /i.exec(
      slice.text,
    );
  const introduction = /^[^,():]{0,160}\b(?:spells|powers|following|abilities): /i.exec(slice.text);
  const list = cut(slice, (introduction ?? lead)?.[0].length ?? 0);
  for (const part of listedIn(list)) {
    const item = bare(cut(part, part.text.lastIndexOf("\u2400") + 1));
    const match = POWER.exec(item.text);
    const name = match?.[1];
    if (!name || isNothing(name) || wordCount(name) > 5 || NOT_A_POWER.test(name)) continue;
    const cost = match[2] ?? match[3];
    const pool = powerType === "psionic" ? "isp" : "ppe";
    builder.add(
      "powers",
      { name, powerType, ...(cost && { [pool]: Number(cost) }) },
      cost ? item : cut(item, 0, name.length),
    );
  }
}
