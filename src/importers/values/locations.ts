import type { Builder } from "../builder.ts";
import type { Protection } from "../draft.ts";
import { bare, cut, numericMatches, matched, type Slice, wordCount } from "../slice.ts";
import { AMOUNT, MEGA, ORDINARY, toAmount, toScale } from "./amounts.ts";
import { COUNT, findNumber, pattern } from "./numbers.ts";

/** The source of a pattern for the parts that suits and machines usually have. */
export const PART = String.raw`\b(?:(?:left|right|upper|lower|front|rear) )?(?:main body|body|torso|chest|hull|helmet|head|(?:fore)?arms?|hands?|legs?|feet|wings?|tires?|wheels?|treads?|turrets?|cockpit)\b`;
const NAME = String.raw`(?:\d{1,3} ?(?:mm|cal\.?) )?[a-z](?:[a-z'’"“”/&]|\.(?! ?\.)|-(?=[a-z])|(?<=\b[a-z]{1,4})(?<!${PART})-\d{1,4}[a-z]{0,2}(?= [a-z]{3})(?! each)|(?<=[a-z])\d{1,3}(?= [a-z]{3})| (?=[a-z&"“])){0,60}?`;
const POINTS = String.raw`(${AMOUNT})(?![\d%]| ?(?:[x*] ?\d|feet|ft\b|lbs|mph|tons))(?: ?(${MEGA}|${ORDINARY})| points)?(?: ?\(?(?:each|ea\b\.?|per \w+)\)?)?`;
const NAME_FIRST = pattern(
  String.raw`(?<![\w'’-])(?:(\d{1,2}) (?!mm|cal))?(${NAME})\*{0,3}(?: ?\(([^()]{1,60})\)| x ?(\d{1,2})(?= ?[:-]))?\*{0,3}(?: ?(?:[:=]|-(?!(?<=[a-z]-)(?<!${PART}-)\d{1,4}[a-z]{0,2} (?!each|mdc|max)[a-z]{3})|\.{2,60}) ?| )(?:max\.? )?${POINTS}`,
  "g",
);
const POINTS_FIRST = pattern(
  String.raw`${POINTS} (?:(?:for|on|to|in) )?(?:the |each )?([a-z][a-z ]{1,30}?)(?: each)?(?=[,;.)]| and | ?/|$)`,
  "g",
);
const BRACKETED = /(?<=[a-z] )\((\d{2,5})( each)?\)(?= ?(?:[,;.]|$))/gi;
const LEADING_COUNT = pattern(String.raw`^(${COUNT})`);

export const MAIN_BODY = /^(?:main[ -]?body|body|torso|chest|hull|main hull)\b/i;
export const BODY_PART = /\b(?:main body|helmet|head|arms?|legs?|torso)\b/i;
/** A line that gives a location's points, though no heading announced it. */
export const LOCATION_LINE =
  /^(?:main body|helmet|head|(?:left |right )?(?:arm|leg)s?)(?: \(\d\))?(?::| -)? \d{1,5}(?![\dd%])/i;
const PROSE = /\b(?:is|are|will|has|have|the|a|to|at|by|if|when|takes?|see|page|per|it|weighs|costs|adds?)\b/i;

/** Reads "Arms (2) - 35 each" and "main body 60, helmet 35". Returns whether it found any. */
export function readLocations(builder: Builder, owner: Protection, from: Slice, pool: "mdc" | "sdc" = "mdc"): boolean {
  const rest = builder.remaining(from);
  const slice = {
    ...rest,
    text: rest.text.replace(BRACKETED, (_all, points: string, each = "") => `:${points}${each} `),
  };
  let found = false;
  const store = (read: Slice, name: string, figure = "", unit?: string, count?: number) => {
    const points = toAmount(figure);
    if (points === undefined || !name || PROSE.test(name) || wordCount(name) > 7) return;
    found = true;
    builder.put(builder.group("locations", owner), name, points, read);
    if (count && count > 1) builder.put(builder.group("locationCounts", owner), name, count, read);
    const stated = unit && toScale(unit) === "sdc" ? "sdc" : pool;
    if (/^main[ -]?body/i.test(name) && owner[stated] === undefined) builder.put(owner, stated, points, read);
  };
  if (/^\d[\d,d+x]{1,12}(?: ?[ms]\.?d\.?c\.?)? [a-z ]{3,30}(?:[,;/]|\.?$)/i.test(slice.text)) {
    for (const match of slice.text.matchAll(POINTS_FIRST))
      store(matched(slice, match), match[3] ?? "", match[1], match[2]);
    return found;
  }
  for (const match of slice.text.matchAll(NAME_FIRST)) {
    const [, before, words = "", aside = "", times, figure, unit] = match;
    const name = bare({ text: words.replace(/^(?:and|each) | (?:max|[ms]\.?d\.?c)\.?$/gi, ""), at: 0 }).text;
    if (/^(?:[ms]\.?d\.?c|a\.?r|x)$|^h\.?p\b/i.test(name)) continue;
    const count = findNumber({ text: before ?? times ?? aside, at: 0 }, LEADING_COUNT)?.value;
    const sentence = slice.text.slice(Math.max(0, match.index - 40), match.index);
    if (/[a-z] $/i.test(sentence) && !found) continue;
    const twin = Object.hasOwn(owner.locations ?? {}, name) && aside;
    store(
      cut(slice, match.index, match.index + match[0].length),
      twin ? `${name} (${aside})` : name,
      figure,
      unit,
      count,
    );
  }
  return found;
}

const PART_FIRST = pattern(String.raw`(${PART})(?: (?:has|have|is|with|of))? ${POINTS}`, "g");
const PART_LAST = pattern(
  String.raw`(?<![\w+])${POINTS} (?:\(|(?:for|on|to|in) )?(?:the |each )?(${PART})(?: each)?\)?(?! ?[:-]? ?\d)`,
  "g",
);

/** Reads the points of well-known parts from a sentence, before or after each name. Each is a guess. */
export function readPartsInProse(builder: Builder, owner: Protection, from: Slice): void {
  for (const expression of [PART_LAST, PART_FIRST]) {
    const slice = builder.remaining(from);
    for (const match of numericMatches(slice.text, expression)) {
      const [name = "", figure = ""] = expression === PART_LAST ? [match[3], match[1]] : match.slice(1);
      const points = toAmount(figure);
      if (points === undefined || /^feet$/i.test(name)) continue;
      builder.put(builder.group("locations", owner), name, points, matched(slice, match), true);
    }
  }
}

/** Where no location is called the main body, takes the torso or hull for the pool. */
export function inferMainBody(builder: Builder, owner: Protection): void {
  if (owner.mdc !== undefined || owner.sdc !== undefined || !owner.locations) return;
  const body = Object.entries(owner.locations).find(([name]) => MAIN_BODY.test(name));
  if (body) builder.infer(owner, "mdc", body[1]);
  else builder.warn("NoMainBody");
}
