import { cut, firstMatch, matched, type Slice } from "../slice.ts";

/** A value, and the text that gave it. */
export interface Found<T> extends Slice {
  value: T;
}

const CARDINALS =
  "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty".split(
    " ",
  );
const ORDINALS =
  "zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth".split(
    " ",
  );
const TENS = "thirty forty fifty sixty seventy eighty ninety".split(" ");
const WORDS = new Map<string, number>([
  ["a", 1],
  ...CARDINALS.map((word, value) => [word, value] as const),
  ...ORDINALS.map((word, value) => [word, value] as const),
  ...TENS.map((word, index) => [word, 30 + index * 10] as const),
]);

const UNITS = `(?:${CARDINALS.slice(1, 10).join("|")})`;

/** Patterns to build others from. None has a capturing group. */
export const INTEGER = String.raw`(?:\d{1,3}(?:,\d{3}){1,3}|\d{1,10})(?!\d)`;
export const DECIMAL = String.raw`(?:\d{1,3}(?:[,.' ]\d{3}){1,3}(?!\d)|\d{1,10})(?:[.,]\d{1,6})?(?!\d)`;
export const COUNT = String.raw`(?:(?<![\w.,])${INTEGER}(?!d\d)|\b(?:(?:twenty|${TENS.join("|")})(?:-${UNITS})?|${CARDINALS.join("|")})\b(?: hundred| thousand)?)`;
export const ORDINAL = String.raw`\b(?:\d{1,2} ?(?:st|nd|rd|th)|${ORDINALS.join("|")})\b`;
const QUANTITY = String.raw`(?:(?<![\w.,])${DECIMAL}|(?<!\w)\.\d{1,3}|\bhalf(?: an?)?|\ba(?= mile)|${COUNT})`;

export const pattern = (source: string, flags = ""): RegExp => new RegExp(source, `i${flags}`);

/** The source of a pattern for an abbreviation, with or without its dots. */
export const dotted = (abbreviation: string): string => `${[...abbreviation].join(String.raw`(?:\. ?)?`)}(?![a-z])\\.?`;

/** Reads a number in words or digits. A lone mark before exactly three digits groups thousands, unless `fractional`. */
export function toNumber(text: string, fractional = false): number {
  if (/^half/i.test(text)) return 0.5;
  if (/^[a-z]/i.test(text)) {
    const add = (sum: number, word: string) =>
      word === "hundred" ? sum * 100 : word === "thousand" ? sum * 1000 : sum + (WORDS.get(word) ?? 0);
    return text.toLowerCase().split(/[ -]/).reduce(add, 0);
  }
  const digits = text.replace(/[^\d.,]/g, "");
  const grouped = /^[1-9]\d{0,2}([.,])\d{3}(?:\1\d{3})*$/.test(digits);
  if (grouped && !(fractional && isAmbiguous(digits))) return Number(digits.replace(/\D/g, ""));
  const mark = Math.max(digits.lastIndexOf("."), digits.lastIndexOf(","));
  return mark < 0 ? Number(digits) : Number(`${digits.slice(0, mark).replace(/\D/g, "")}.${digits.slice(mark + 1)}`);
}

/** "1.200" is 1200 in Berlin and 1.2 in Boston. */
export const isAmbiguous = (text: string): boolean => /^[1-9]\d{0,2}[.,]\d{3}$/.test(text);

/** The first match of a pattern whose first group to take part is a number. */
export function findNumber(slice: Slice, expression: RegExp): Found<number> | undefined {
  const match = expression.exec(slice.text);
  const digits = match?.slice(1).find(Boolean);
  return match && digits ? { ...matched(slice, match), value: toNumber(digits) } : undefined;
}

type Units = readonly (readonly [factor: number, spelling: RegExp])[];

export interface Measure {
  units: Units;
  expression: RegExp;
  decimals: number;
}

function measure(units: Record<string, number>, decimals: number): Measure {
  const any = `(?:${Object.keys(units).join("|")})(?![a-z])`;
  const conversion = String.raw`(?:\.? ?\( ?${QUANTITY} ?${any}\.? ?\)|\.? ?/ ?${QUANTITY} ?${any})?`;
  return {
    units: Object.entries(units).map(([spelling, factor]) => [factor, pattern(`^(?:${spelling})$`)]),
    expression: pattern(`(${QUANTITY})[ -]?(${any})${conversion}`),
    decimals,
  };
}

export const FEET = measure(
  {
    "feet|foot|ft|'|’": 1,
    "yards?|yds?": 3,
    "miles?|mi": 5280,
    "kilomet(?:er|re)s?|km": 3280.84,
    "met(?:er|re)s?|m(?!\\. ?d)": 3.28084,
  },
  0,
);
export const POUNDS = measure(
  { "lbs?|pounds?": 1, "ounces?|oz": 1 / 16, "kgs?|kilo(?:gram)?s?": 2.20462, "tons?": 2000 },
  2,
);
export const MPH = measure(
  { "mph|m\\.p\\.h|miles (?:per|an) hour": 1, "km/h|kph|kmph|km": 0.621371, knots: 1.15078 },
  0,
);

export const unitFactor = (unit: string, { units }: Measure): number | undefined => firstMatch(units, unit);

export const rounded = (value: number, { decimals }: Measure): number => Number(value.toFixed(decimals));

/** The first number with a unit, converted. A conversion printed after it is part of the match. */
export function findMeasure(slice: Slice, kind: Measure): Found<number> | undefined {
  const match = kind.expression.exec(slice.text);
  if (!match) return undefined;
  const [, figure = "", unit = ""] = match;
  const fractional = figure.includes(".") && /^(k|mi|ton|lb|pound)/i.test(unit);
  return {
    ...matched(slice, match),
    value: rounded(toNumber(figure, fractional) * (unitFactor(unit, kind) ?? 1), kind),
  };
}

const PRICE = pattern(
  String.raw`(${QUANTITY})(?: ?(?:-|to) ?${DECIMAL})? ?(million|billion|mil\b|k\b)? ?(?:credits?|cr\b)?`,
);
const MULTIPLES: Record<string, number> = { k: 1e3, m: 1e6, b: 1e9 };

/** Credits. Of a price range, the lower end. */
export function findPrice(slice: Slice): Found<number> | undefined {
  const match = PRICE.exec(slice.text);
  // "The price of the original, plus 8,000 credits" is no price.
  if (!match || /plus|\+|add/i.test(slice.text.slice(0, match.index))) return undefined;
  const [, figure = "", multiple = ""] = match;
  if (!multiple && !/\d/.test(figure)) return undefined;
  // In "60-75,000" the thousands belong to both ends.
  const shared = /^(\d{1,3}) ?(?:-|to) ?(\d{1,3}),000/.exec(match[0]);
  const thousands = shared && Number(shared[1]) < Number(shared[2]) ? 1000 : 1;
  const value = toNumber(figure, Boolean(multiple)) * (MULTIPLES[multiple.charAt(0).toLowerCase()] ?? thousands);
  const read = /-|to/.test(match[0]) ? cut(slice, match.index, match.index + figure.length) : matched(slice, match);
  return { ...read, value: Math.round(value * 100) / 100 };
}

/** True for the ways of writing that there is no value. */
export const isNothing = (text: string): boolean =>
  /^(?:none|nil|no|n\/?a|not applicable|no [a-z.]{2,6}|unknown|[-+?]{0,3})[.,;]?$/i.test(text.trim());
