import { ATTRIBUTE } from "../values/attributes.ts";
import { PART } from "../values/locations.ts";
import { COUNT, dotted, pattern, toNumber } from "../values/numbers.ts";
import { STAT_NAME } from "../values/pools.ts";
import { lookUp } from "./labels.ts";
import type { Rewrite } from "./rewrite.ts";
import { respell } from "./spelling.ts";

const STAT = `(?:${ATTRIBUTE}|${STAT_NAME})`;
const SLASHED = pattern(
  String.raw`(?<![a-z./])(?=[a-z. ]{2,10}/)(${STAT}(?: ?/ ?${STAT}){1,12}):? (\d{1,5}(?: ?/ ?\d{1,5}){1,12})(?![\dd/])`,
  "g",
);

/** Pairs "P.S./P.P.: 20/14" off. */
function paired([whole, names = "", figures = ""]: RegExpExecArray): string {
  const [labels = [], values = []] = [names, figures].map((run) => run.split(/ ?\/ ?/));
  if (labels.length !== values.length || lookUp(names)) return whole;
  return labels.map((label, index) => `${label}: ${values[index]}`).join(", ");
}

/** Pairs a row of bonuses with the row of names above it. */
function bonusesUnderHeadings([whole, above = "", below = ""]: RegExpExecArray): string {
  const [labels = [], values = []] = [above, below].map((row) => row.split(" "));
  const fits = labels.length === values.length && labels.every((label) => lookUp(label));
  return fits ? labels.map((label, index) => `${label}: ${values[index]}`).join("\n") : whole;
}

const POINTS_OF_PART = String.raw`(?<=^|[.;,] )(${PART}(?: \(\d{1,2}\))?) ${dotted("mdc")}: (?=\d)`;
const FOLLOWS_PART = pattern(String.raw`${POINTS_OF_PART}[^\n]{1,20}\n?$`, "m");

/** Turns "Head M.D.C.: 40" into a location, and heads the first of a run. */
function asLocation({ 1: part, index, input }: RegExpExecArray): string {
  const above = input.slice(Math.max(0, index - 70), index);
  const goesOn = FOLLOWS_PART.test(above.slice(above.lastIndexOf("\n", above.length - 2) + 1));
  return `${goesOn ? "" : "Locations: "}${part} - `;
}

/** Other writers' ways of saying a thing, put in the way that the readers know. */
export const WORDING: Rewrite[] = [
  [/^[a-z][a-z ./]{4,30}(?=:)/gim, ([label]) => respell(label)],
  [/^o (?=[A-Z][^\n:]{1,30}:)/gm, "• "],
  [/ -- /g, " - "],
  [pattern(String.raw`^(${STAT}) ?(?:::|;|→|=>|->) ?(?=\d)`, "gm"), ([, label]) => `${label}: `],
  [pattern(String.raw`^(${STAT}) ?[([](\d[\dd+x]{0,12})[)\]]$`, "gm"), ([, label, value]) => `${label}: ${value}`],
  // A label with its own abbreviation.
  [
    /^([a-z. ]{2,30}) \(([a-z. ]{2,30})\) (?=\d)/gim,
    ([whole, label = "", aside = ""]) => (lookUp(label) && lookUp(label) === lookUp(aside) ? `${label}: ` : whole),
  ],
  [/^([a-z][a-z. ]{1,24}?) ?\.{3,80} ?(?=[a-z])/gim, ([whole, label = ""]) => (lookUp(label) ? `${label}: ` : whole)],
  [/\bhit(?<=\+ ?\d{1,2} to hit)(?! points| location)|\bhit(?<=\bto hit)(?=: ?[+-]?\d)/gi, "strike"],
  [/\bS\/P\/D\b/g, "strike/parry/dodge"],
  [/\bP\/F\/I\b/g, "punch/fall/impact"],
  // Bonuses from cells that were run together.
  [/\+(?<=\+ ?\d{1,2}%? [a-z][a-z ./]{2,30}[a-z.]\+)(?= ?\d{1,2}%? (?:to|on|vs|save))/gi, ", +"],
  // A number given in both words and digits.
  [
    pattern(String.raw`\b(?=[a-z-]{3,12} \(\d)(${COUNT}) \((\d{1,2})\)`, "g"),
    ([whole, word = "", digits]) => (toNumber(word) === Number(digits) ? word : whole),
  ],
  [SLASHED, paired],
  [/^((?:[a-z]{4,10} ){1,8}[a-z]{4,10})\n((?:[+-]?\d{1,2} ){1,8}[+-]?\d{1,2})$/gim, bonusesUnderHeadings],
  [pattern(POINTS_OF_PART, "gm"), asLocation],
];
