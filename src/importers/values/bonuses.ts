import type { Builder } from "../builder.ts";
import type { Bonus, Save } from "../draft.ts";
import { after, cut, numericMatches, firstMatch, matched, type Slice } from "../slice.ts";
import { leadingAmount, negated, toAmount } from "./amounts.ts";
import { COUNT, dotted, findNumber, pattern, toNumber } from "./numbers.ts";

const KNOCK = String.raw`(?:an? )?(?:punch(?:es)?|falls?|impacts?|blows?)`;
const SPELLINGS: [Bonus, string][] = [
  ["autoDodge", String.raw`auto(?:matic)?[ -]?dodge`],
  ["initiative", String.raw`init(?:iative|ative|\.)?`],
  ["strike", "strike"],
  ["parry", "parry"],
  ["dodge", "dodge|ddg"],
  ["pull", String.raw`(?:pull|restrain)(?:ed)?(?: (?:a )?punch(?:es)?)?`],
  ["roll", String.raw`roll(?:(?: with| w/| ?/) ?${KNOCK}(?:(?:,? or |,? and |, | ?/ ?)${KNOCK}){0,2})?`],
  ["damage", String.raw`(?:${dotted("sdc")} )?(?:damage|dmg|dam)`],
  ["disarm", "disarm"],
  ["entangle", "entangle"],
  ["perception", "perception(?: rolls?| checks?)?"],
];
const TARGET = String.raw`\b(?:${SPELLINGS.map(([, source]) => source).join("|")})(?![a-z])`;
const TARGETS = SPELLINGS.map(([bonus, source]) => [bonus, pattern(`^(?:${source})$`)] as const);
const EACH_TARGET = pattern(TARGET, "g");

const AND = String.raw`(?:,? (?:and|or|&) |, ?| ?/ ?)`;
const FIGURE = String.raw`\d{1,2}(?:d\d{1,2})?(?![\d%])`;
/** In "+2 to strike, parry +3" the parry has a number of its own. */
const LIST = String.raw`${TARGET}(?:${AND}(?:to |on )?${TARGET}(?!:| ?[+-] ?\d{1,2}(?!\d| ?(?:to |on |vs)| ${TARGET}))){0,8}`;
const BONUS = pattern(
  String.raw`(?<!\dd\d{1,3} ?|\w)([+-]) ?(${FIGURE}) ?(?:bonus )?(?:to |on |for )?(?:all )?(${LIST})|(${TARGET}(?: ?[/&] ?${TARGET}){0,4})(?: bonus)?(?: ?[:=] ?| of | )?(\+|-(?! )) ?(${FIGURE})`,
  "g",
);
const CONDITION =
  /^[ ,]{0,2}\(?(?:but )?(?:only|with|w\/|when|while|if|in|on|using|against|vs|versus|underwater|at|from|during|for|flying|ranged|aimed)\b/i;
const NO_CONDITION =
  /^[ ,]{0,2}\(?(?:in (?:addition|all|total|hand|melee|close|combat|hth)|with (?:all|attribute|bonuses)|from (?:attribute|p\.?[ps]))/i;
const QUALIFIED = /\b(?:ranged|aimed|called|critical|burst|kick|flying|w\.?p\.? \w+:?) $/i;

/** Reads "+2 to strike, parry and dodge" and "init +2". A bonus with a condition is left unread. */
export function readBonuses(builder: Builder, from: Slice): void {
  const slice = builder.remaining(from);
  for (const match of numericMatches(slice.text, BONUS)) {
    const read = matched(slice, match);
    const amount = toAmount(match[2] ?? match[6] ?? "");
    const next = slice.text.slice(match.index + match[0].length, match.index + match[0].length + 40);
    const before = slice.text.slice(Math.max(0, match.index - 24), match.index);
    if (
      amount === undefined ||
      (CONDITION.test(next) && !NO_CONDITION.test(next)) ||
      (match[4] && QUALIFIED.test(before))
    ) {
      builder.setAside(read);
      continue;
    }
    const value = (match[1] ?? match[5]) === "-" ? negated(amount) : amount;
    if (match[4] && readPaired(builder, bonusesIn(match[4]), cut(slice, match.index + match[0].search(/[+-] ?\d/)))) {
      builder.take(read);
      continue;
    }
    for (const bonus of bonusesIn(match[3] ?? match[4] ?? ""))
      builder.put(builder.group("bonuses"), bonus, value, read);
  }
}

/** Reads "+4/+5" after "Parry/Dodge". Returns whether there was a number for each. */
function readPaired(builder: Builder, bonuses: Bonus[], value: Slice): boolean {
  const run = /^[+-]?\d{1,2}(?: ?\/ ?[+-]?\d{1,2}){1,4}(?![\dd])/i.exec(value.text);
  const figures = run?.[0].split("/") ?? [];
  if (!run || figures.length !== bonuses.length) return false;
  bonuses.forEach((bonus, index) =>
    builder.put(builder.group("bonuses"), bonus, Number(figures[index]), matched(value, run)),
  );
  return true;
}

export const bonusesIn = (text: string): Bonus[] =>
  [...text.matchAll(EACH_TARGET)].flatMap(([name]) => firstMatch(TARGETS, name) ?? []);

/** Reads the value of "Strike: +3". Of two columns, the first is taken. */
export function readLabelledBonus(builder: Builder, bonuses: Bonus[], value: Slice): void {
  if (readPaired(builder, bonuses, value)) return;
  const sign = /^(?:([+-]) ?)?(?=\d)/.exec(value.text);
  const amount = sign && leadingAmount(cut(value, sign[0].length));
  if (!sign || !amount) return;
  const rest = after(value, amount).text;
  if (rest.startsWith("%") || (CONDITION.test(rest) && !NO_CONDITION.test(rest))) return;
  const columns = /^ [+-]?\d{0,2}$/.test(rest);
  if (columns) builder.warn("TwoColumns");
  const read = cut(value, 0, sign[0].length + amount.text.length);
  for (const bonus of bonuses) {
    builder.put(builder.group("bonuses"), bonus, sign[1] === "-" ? negated(amount.value) : amount.value, read, columns);
  }
}

const SAVES: [Save, string][] = [
  ["magic", "magic(?! illusion)|spells?"],
  ["psionics", "psionics?(?: attacks?)?|psychic attacks?|psi"],
  ["poison", "poisons?|toxins?|drugs?"],
  ["disease", "diseases?"],
  ["insanity", "insanity"],
  ["possession", "possession"],
  ["mindControl", "mind[ -]?control"],
  ["pain", "pain"],
  ["horror", `horror(?: factor)?|${dotted("hf")}`],
  ["coma", "coma(?: ?(?:/|and|&) ?death)?"],
];
const THREAT = String.raw`(?:${SAVES.map(([, source]) => source).join("|")})(?![a-z])`;
const THREATS = String.raw`${THREAT}(?:${AND}${THREAT}){0,6}`;
const VERSUS = String.raw`(?:vs?\.?|versus|against) `;
const SAVE = pattern(
  String.raw`\+ ?(\d{1,2})%? (?:to |on )?(?:saves? |saving throws? )?${VERSUS}(?:(?:all )?other |all )?(${THREATS})(?![a-z/ ]{0,24}: ?\+?\d)|(?:saves? )?${VERSUS}(${THREATS})(?::? ?\+ ?|: (?=\d{1,2}%))(\d{1,2})%?`,
  "g",
);

const EVERY_SAVE = /\+ ?(\d{1,2}) (?:to|on) all (?:saves|saving throws)(?= ?(?:[,.;]|and |$))/i;

function putSaves(builder: Builder, threats: string, bonus: number, from: Slice): void {
  for (const [save, source] of SAVES) {
    if (pattern(`\\b(?:${source})`).test(threats)) builder.put(builder.group("saves"), save, bonus, from);
  }
}

export function readSaves(builder: Builder, from: Slice): void {
  const slice = builder.remaining(from);
  for (const match of numericMatches(slice.text, SAVE)) {
    putSaves(builder, match[2] ?? match[3] ?? "", toNumber(match[1] ?? match[4] ?? ""), matched(slice, match));
  }
  const all = findNumber(slice, EVERY_SAVE);
  // The save against coma is a percentage.
  for (const [save] of SAVES) if (all && save !== "coma") builder.put(builder.group("saves"), save, all.value, all);
}

const SAVE_LABEL = pattern(String.raw`^\+?(?:saves? )?(?:${VERSUS})?${THREATS}`);

/** Reads "Magic: +1". Returns whether it was a save. */
export function readLabelledSave(builder: Builder, label: string, value: Slice): boolean {
  const threats = SAVE_LABEL.exec(label)?.[0];
  const bonus = findNumber(value, /^\+ ?(\d{1,2})(?![\dd])%?|^(\d{1,2})%/i);
  if (threats && bonus) putSaves(builder, threats, bonus.value, bonus);
  return Boolean(threats && bonus);
}

const KIND_OF_ATTACK = String.raw`(?:(?:physical|hand to hand|hth|melee|total|or|psionic|combat) ){0,4}`;
const PER_MELEE = String.raw`(?: per | ?/ ?| a | each )(?:melee(?: round)?|round)`;
const ACTIONS = pattern(
  String.raw`(?<![+-] ?|\b(?:as|uses|takes|costs|adds?|plus|additional|extra|or) )(${COUNT}) (?:${KIND_OF_ATTACK}(?:attacks?|actions?)(?:/actions)?${PER_MELEE}|melee (?:actions|attacks)|(?:attacks|actions)(?= ?[,.;]|$)|${dotted("apm")})|\b(?:(?:attacks|actions)${PER_MELEE}|apm|#? ?attacks)(?: is| -|:)? (${COUNT})(?! ?%)`,
);

export function readActions(builder: Builder, from: Slice): void {
  const found = findNumber(builder.remaining(from), ACTIONS);
  if (found && builder.draft.actions === undefined) builder.put(builder.draft, "actions", found.value, found);
}

const HAND_TO_HAND = String.raw`\b(?:hand[ -]to[ -]hand|h[t2]h|h-t-h)`;
const STYLE = String.raw`basic|expert|martial arts?|assassin|commando`;
const NAMED_STYLE = pattern(
  String.raw`${HAND_TO_HAND}(?: combat)?(?: \([a-z]{1,12}\))?(?: ?[:-] ?| \(| )(${STYLE})\)?|\b(${STYLE}) ${HAND_TO_HAND}`,
);

export function readStyle(builder: Builder, from: Slice): void {
  const slice = builder.remaining(from);
  const match = NAMED_STYLE.exec(slice.text);
  if (match) builder.put(builder.draft, "handToHand", match[1] ?? match[2], matched(slice, match));
}

const ON_TOP =
  /(?:in addition to|on top of|plus|not includ\w+|exclud\w+|before)(?: \w+){0,4}[ ,/]{1,2}attribute|attribute bonuses (?:are )?not included/i;
const COUNTED =
  /includ\w+(?: \w+){0,3}[ ,]{1,2}attribute|all bonuses (?:are )?included|attribute bonuses (?:are )?included|includ\w+ all bonuses/i;

/** Reads a statement of whether attribute bonuses are in the printed ones. */
export function readInclusion(builder: Builder, slice: Slice): void {
  const onTop = ON_TOP.exec(slice.text);
  const match = onTop ?? COUNTED.exec(slice.text);
  if (match) builder.put(builder.draft, "bonusesIncludeAttributes", !onTop, matched(slice, match));
}
