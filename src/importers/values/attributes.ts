import type { Builder } from "../builder.ts";
import { type Amount, type Attribute, ATTRIBUTES, type StrengthClass } from "../draft.ts";
import { across, after, cut, numericMatches, firstMatch, letters, matched, type Slice, vocabulary } from "../slice.ts";
import { AMOUNT, leadingAmount, negated, toAmount } from "./amounts.ts";
import { dotted, pattern } from "./numbers.ts";

export const ATTRIBUTE_NAMES = vocabulary<Attribute>({
  iq: "iq, intelligence quotient, intelligence",
  me: "me, mental endurance",
  ma: "ma, mental affinity",
  ps: "ps, physical strength, strength",
  pp: "pp, physical prowess",
  pe: "pe, physical endurance",
  pb: "pb, physical beauty",
  spd: "spd, speed",
});

const SHORT = ATTRIBUTES.map(dotted).join("|");
const LONG = String.raw`(?:intelligence quotient|(?<![a-z,] )intelligence(?!:? ?\(?\+?\d{1,3} ?%|:? \(?\+)|mental (?:endurance|affinity)|physical (?:strength|prowess|endurance|beauty)|speed|(?<!spell |magic )strength)\b`;
/** The guards keep P.P. and P.E. from matching inside P.P.E. */
export const ATTRIBUTE = String.raw`(?<![a-z]|\b[a-z]\.|(?<![a-z.])p\. )(?!${dotted("ppe")})(?:${SHORT}|${LONG})`;

const NAMES = String.raw`${ATTRIBUTE}(?:(?:,? and |, ?| ?[/&] ?| or )${ATTRIBUTE}){0,7}`;
const CLASS_WORD = String.raw`(?:supernat(?:ural|\.)?|robot(?:ic)?|augmented|bionic)`;
const LINK = String.raw`(?: attribute)?(?: ?\([a-z. ]{1,24}\))?(?: ?[:=]| -(?= )|-(?=\d))? ?(?:(?:of|is|starts(?: at)?|equal to|at least|needs?|must be|an?|minimum|${CLASS_WORD}) ){0,2}`;
const NOT_A_SCORE = String.raw`(?! ?(?:%|mph|km|feet|ft\b|lbs?\b|miles|yards|knots))`;
const SCORE = pattern(String.raw`(${NAMES})${LINK}(?:([+-]|[x*]) ?)?(?=\(?\d|d\d)`, "g");
/** "Add" stands for a plus sign, also before the later numbers of its sentence. */
export const ADDS = String.raw`\badds? |(?<=\badds? \d[^;()]{1,60})(?:and|,) `;
const CHANGE = pattern(
  String.raw`(?:(?<![\w.] ?(?=[+-] ?\d)(?<=\d ?))([+-]) ?|${ADDS})(${AMOUNT}) (?:to |on )?(?:the )?(${NAMES})(?!:| ?\d)`,
  "g",
);
const EACH_NAME = pattern(ATTRIBUTE, "g");
const IS_SCORE = pattern(`^${NOT_A_SCORE}`);

export type ScoreUse = "attributes" | "requirements" | "modifiers";

const namesIn = (text: string): Attribute[] =>
  [...text.matchAll(EACH_NAME)].flatMap(([name]) => ATTRIBUTE_NAMES.get(letters(name)) ?? []);

/** The attributes that a text gives a score. */
export const scoredIn = (text: string): Attribute[] =>
  numericMatches(text, SCORE).flatMap(([whole, names = "", sign]) =>
    sign || (/^s[pt][er]/i.test(whole) && !/^s[pt][er]\w+:? ?$/i.test(whole)) ? [] : namesIn(names),
  );

/** Reads "+1D4 to P.S. and P.E.". */
export function readChanges(builder: Builder, from: Slice): void {
  const slice = builder.remaining(from);
  for (const match of numericMatches(slice.text, CHANGE)) {
    const [, sign, figure = "", names = ""] = match;
    const amount = toAmount(figure);
    if (amount === undefined) continue;
    for (const name of namesIn(names)) {
      builder.put(builder.group("modifiers"), name, sign === "-" ? negated(amount) : amount, matched(slice, match));
    }
  }
}

/** Reads every "I.Q. 11" in a text. A number with a sign before it is a modifier, whatever `use` says. */
export function readScores(builder: Builder, from: Slice, use: ScoreUse): void {
  const slice = builder.remaining(from);
  const matches = numericMatches(slice.text, SCORE);
  matches.forEach((match, index) => {
    const [, names = "", sign] = match;
    const label = matched(slice, match);
    const rest = cut(slice, match.index + match[0].length, matches[index + 1]?.index);
    const amount = leadingAmount(rest);
    if (!amount || !IS_SCORE.test(after(rest, amount).text)) return;
    // Once a score is known, "Spd x 20" is arithmetic and "P.S. +5" has been counted already.
    const scored = namesIn(names).some((name) => builder.draft.attributes?.[name] !== undefined);
    if (sign && use !== "modifiers" && scored) return;
    const tail = after(rest, amount);
    const least = /^(?:\+(?! ?\d)| or (?:higher|above|better|more|greater))/i.exec(tail.text);
    const isRolled = use === "requirements" && typeof amount.value === "string";
    const group = sign ? "modifiers" : least ? "requirements" : isRolled ? "attributes" : use;
    const read = across(slice, label, least ? matched(tail, least) : amount);
    for (const name of namesIn(names)) builder.put(builder.group(group), name, signed(sign, amount.value), read);
    setDerivedAside(builder, tail, index + 1 < matches.length);
  });
}

const SHARED = pattern(
  String.raw`(?:\b(\d{1,2}) in (?:everything|all (?:attributes|stats|categories))|\ball (?:attributes|stats) (?:are |at ){1,2}(\d{1,2})(?![\dd%]))(?:,? (?:but|except(?: for)?) (${NAMES}))?`,
);

/** Reads "22 in everything but P.B.". */
export function readSharedScore(builder: Builder, slice: Slice): void {
  const match = SHARED.exec(slice.text);
  if (!match) return;
  const excepted = namesIn(match[3] ?? "");
  for (const name of ATTRIBUTES.filter((attribute) => !excepted.includes(attribute))) {
    builder.put(
      builder.group("attributes"),
      name,
      Number(match[1] ?? match[2]),
      cut(slice, match.index, match.index + match[0].length - (match[3]?.length ?? 0)),
      true,
    );
  }
}

function signed(sign: string | undefined, amount: Amount): Amount {
  if (sign === "-") return negated(amount);
  return sign && sign !== "+" ? `*${amount}` : amount;
}

/** A bonus printed beside a score is printed again among the combat totals. */
function setDerivedAside(builder: Builder, tail: Slice, more: boolean): void {
  const derived = /^(?: ?\([^()]{0,200}\))?(?: [+-] ?\d.*)?/.exec(tail.text);
  if (!derived) return;
  const stop = more ? -1 : derived[0].search(/[.;] [A-Z+]/);
  builder.setAside(cut(tail, 0, stop < 0 ? derived[0].length : stop));
}

const STRENGTH_CLASSES = [
  ["supernatural", /^(?:supernat|sn)/i],
  ["robotic", /^robot/i],
  ["augmented", /^(?:augmented|bionic)/i],
] as const;
const STRENGTH = String.raw`(?<![a-z.])(?:${dotted("ps")}|(?:physical )?strength)`;
const STRENGTH_CLASS = pattern(
  String.raw`(${CLASS_WORD}) (?:${STRENGTH}|attributes\b(?!:))|${STRENGTH}(?: and (?:${ATTRIBUTE}|endurance))?\)?:? ?(?:${AMOUNT})?(?: \(\d{1,3})?[ ,(-]{0,3}(?:(?:is|are|considered|both|to be) ){0,3}(${CLASS_WORD}|sn\b)(?! ${ATTRIBUTE}(?<=e\.?))`,
  "d",
);

export const toStrengthClass = (text: string): StrengthClass | undefined => firstMatch(STRENGTH_CLASSES, text);

export function readStrengthClass(builder: Builder, slice: Slice): void {
  const match = STRENGTH_CLASS.exec(slice.text);
  const place = match?.indices?.[1] ?? match?.indices?.[2];
  if (!place || builder.draft.strengthClass) return;
  const word = cut(slice, ...place);
  builder.put(builder.draft, "strengthClass", toStrengthClass(word.text), word);
}
