import { isOneOf } from "../../rules/stats.ts";
import { POOLS } from "../draft.ts";
import { cut, endOf, type Slice, trim, withoutAsides } from "../slice.ts";
import { HAS_DICE } from "../values/amounts.ts";
import { isNothing, ORDINAL, pattern } from "../values/numbers.ts";
import { type Label, LISTS, lookUp, takesOneValue, WEAK } from "./labels.ts";
import { BULLET, type Line } from "./lines.ts";

/** A label with its value, or a run of text that has none. */
export interface Piece extends Slice {
  /** Absent when the label is none that we know. */
  label?: Label;
  /** The label as written, without its colon. Empty when there is none. */
  head: Slice;
  value: Slice;
  /** `inline` when it does not start a line. */
  gap: Line["gap"] | "inline";
  numbered: boolean;
}

interface Mark {
  from: number;
  to: number;
  valueFrom: number;
  label: Label | undefined;
}

/** The letters of "AR-15 Rifle" and "PE-5 Plasma Ejector" are no label. */
export const MODEL_CODE = /^[A-Z]{2,3}-\d{1,4}[A-Z]{0,2} (?=["“']?[A-Z](?:[a-z]{2}|[A-Z]{3}))(?!Spd|Speed|Hit)/;

const LONGEST_LABEL = 6;
/** After one of these, a known word belongs to a longer label. */
const BINDS =
  /^(?:vs\.?|versus|against|to|per|save|spell|next|critical|ranged|aimed|called|of|with|in|for|the|radar|sensor|lore:?|@|&|level|physical|racial|equivalent|available|psionic|skill|ley|line|death)$/i;
const IS_ORDINAL = pattern(`^${ORDINAL}$`);
const SKILL_FIGURE = /^ ?\(?\+?\d{1,3} ?%/;

const wordStarts = (text: string): number[] => [...text.matchAll(/(?<![^ ,;])[^ ,;]/g)].map(({ index }) => index);

function knownLabel(text: string, from: number, colon: number, previous: Mark | undefined): Mark | undefined {
  const start = Math.max(from, colon - 100);
  const words = text.slice(start, colon).replace(/ ?\u2423+$/, "");
  for (const offset of wordStarts(words).slice(-LONGEST_LABEL)) {
    const candidate = words.slice(offset);
    const label = /^[+#]?[a-z]|^# /i.test(candidate) && !/[,;\u2423]/.test(candidate) ? lookUp(candidate) : undefined;
    if (!label) continue;
    const before = words.slice(0, offset).trim();
    const word = before.slice(before.lastIndexOf(" ") + 1);
    // "Robot Combat: Basic" is a skill.
    if (label === "combat" && /^(?:robot|armou?r|vehicle|fighter)$/i.test(word) && previous?.label !== "name")
      return undefined;
    // "Ninth Level:" heads a list of spells.
    if (label === "level" && IS_ORDINAL.test(before) && !text.slice(colon + 1).trim()) return undefined;
    // "Sea Level" and "Tech Level" are not experience levels.
    if (label === "level" && /^(?:sea|ground|tech|threat|power|size|noise|skill)$/i.test(word)) return undefined;
    // In "psionic with 34 I.S.P.: sixth sense" the number is before its name, and the colon starts a list.
    if (/^(?:isp|ppe)$/.test(label) && /\b(?:with|has) \d{1,5}$/i.test(before)) return undefined;
    // In "60 M.D.C. Weight: 9 lbs" and "Race: Elf Level: 3" the word before is a value, not part of the label.
    const joined = /^[a-z][a-z'’-]*$/i.test(word);
    if (
      (BINDS.test(word) && label !== "style") ||
      (!before && previous && !previous.label && /^lore$/i.test(text.slice(previous.from, previous.to)))
    )
      return undefined;
    if (
      joined &&
      WEAK.has(label) &&
      (!previous ||
        (label === "damage" &&
          /^[A-Z]/.test(word) &&
          /[\d+] [^\d+]*$/.test(before) &&
          !/^(?:ft|feet|lbs|m|shots|rounds)$/i.test(word)))
    ) {
      if (previous || before.split(" ").length <= 3) return undefined;
    }
    if (
      SKILL_FIGURE.test(text.slice(colon + 1, colon + 9)) &&
      !["baseSkill", "remark", "itemRemark", "bonus", "skills"].includes(label)
    )
      return undefined;
    return { from: start + offset, to: colon, valueFrom: colon + 1, label };
  }
  return undefined;
}

function unknownLabel(text: string, from: number, colon: number, previous: Mark | undefined): Mark | undefined {
  const words = text.slice(from, colon);
  const mark = (offset: number): Mark => ({ from: from + offset, to: colon, valueFrom: colon + 1, label: undefined });
  if (
    !previous &&
    words.length <= 80 &&
    /\p{L}/u.test(words) &&
    !/[,;%]|[a-z]{3}\. |\dd\d/i.test(words.replace(/\b(?:vs|no|mr|dr|lt|sgt)\./gi, ""))
  )
    return mark(0);
  const tail = words.slice(-60);
  const run =
    /(?<=^| )(?:[A-Z][a-z'’/-]{1,20}(?: |$)|vs\.? |& |(?:POWER|RESTRAINED|LEAP|JUMP) |[A-Z]{2,12}$){1,5}\u2423*$/.exec(
      tail,
    );
  if (!run) return undefined;
  const offset = words.length - tail.length + run.index;
  const value = words.slice(0, offset).trim();
  const sentence = /(?:[a-z]{3}|[%\d\u2423])\.$/.test(value);
  if (sentence) return mark(offset);
  const listsParts = /^(?:mdc|sdc)$/.test(previous?.label ?? "") && /^ ?main body/i.test(words);
  if (listsParts || LISTS.has(previous?.label) || value.endsWith(",") || (!previous?.label && !/\d/.test(value)))
    return undefined;
  if (value) return mark(offset);
  // "Name: Old Tace Homeworld: Earth": the label is taken to be one word.
  const last = words.trimEnd().lastIndexOf(" ");
  return previous?.label && takesOneValue(previous.label) && last > 0 ? mark(last + 1) : undefined;
}

const NEEDS_COLON = new Set<Label | undefined>([
  "attribute",
  "hp",
  "sdc",
  "mdc",
  "ppe",
  "isp",
  "armorRating",
  "horrorFactor",
  "bonus",
  "style",
  "baseSkill",
  "remark",
  "groundSpeed",
  "waterSpeed",
]);

const BOXED = /^(?:Model|Crew|Armament|Manufacturer|Power System)$/;

/** A label with no colon, which starts a line and ends in a dash, a number or nothing. */
function bareLabel(text: string, from: number): Mark | undefined {
  const start = text.slice(from, from + 70);
  if (MODEL_CODE.test(start)) return undefined;
  const ends = [...start.matchAll(/(?<=[a-z.\u2423])(?= |$|-[\d ]|=)/gi)].slice(0, LONGEST_LABEL).reverse();
  for (const { index } of ends) {
    const words = start.slice(0, index).replace(/ ?\u2423+$/, "");
    const label = /[:,;\u2423]|- |^[^a-z]/i.test(words) ? undefined : lookUp(words);
    if (!label) continue;
    const rest = text.slice(from + index);
    const dash = /^ ?[-=] |^-(?=\d)|^=/.exec(rest)?.[0];
    if (SKILL_FIGURE.test(rest.slice(dash?.length)) && label !== "baseSkill") return undefined;
    const figure =
      /^ [+\d]/.test(rest) &&
      takesOneValue(label) &&
      !NEEDS_COLON.has(label) &&
      !/^(?:name|race|occupation|model)$/.test(label);
    const word =
      /^ [a-z]/i.test(rest) &&
      !rest.includes(":") &&
      /^(?:alignment|occ|rcc|o\.c\.c\.|r\.c\.c\.|name|race|rate of fire)$/i.test(words) &&
      rest.length < 40;
    // An info box that has lost its colons.
    const boxed = /^ [A-Z]/.test(rest) && !rest.includes(":") && BOXED.test(words) && rest.length < 80;
    const heading = !rest && !/^(?:groundSpeed|airSpeed|waterSpeed)$/.test(label);
    if (dash || figure || word || boxed || heading)
      return { from, to: from + index, valueFrom: from + index + (dash?.length ?? 0), label };
  }
  return undefined;
}

function marksIn(line: Line, start: number): Mark[] {
  const text = withoutAsides(line.text);
  const first = bareLabel(text, start);
  const marks = first ? [first] : [];
  let from = first?.valueFrom ?? start;
  for (let colon = text.indexOf(":", from); colon >= 0; colon = text.indexOf(":", colon + 1)) {
    const previous = marks.at(-1);
    const mark =
      knownLabel(text, from, colon, previous) ??
      (from === (previous?.valueFrom ?? start) ? unknownLabel(text, from, colon, previous) : undefined);
    if (mark) marks.push(mark);
    if (mark || previous) from = mark ? colon + 1 : from;
  }
  return marks;
}

/** Cuts a line at its labels. */
export function piecesOf(line: Line): Piece[] {
  const bullet = BULLET.exec(line.text)?.[0] ?? "";
  const marks = marksIn(line, bullet.length);
  if (marks[0]?.from !== bullet.length)
    marks.unshift({ from: bullet.length, to: bullet.length, valueFrom: bullet.length, label: undefined });
  return marks
    .map(({ from, to, valueFrom, label }, index): Piece => {
      const end = marks[index + 1]?.from;
      return {
        ...trim(cut(line, from, end)),
        ...(label && { label }),
        head: trim(cut(line, from, to)),
        value: trim(cut(line, valueFrom, end), " ;,"),
        gap: index ? "inline" : line.gap,
        numbered: !index && /\d/.test(bullet),
      };
    })
    .filter((piece) => piece.text);
}

/** Gives a label left alone on its line the value printed under it, as wikis' info boxes do. */
export function joinValue(above: Piece | undefined, piece: Piece): boolean {
  if (!above?.label || above.value.text || !takesOneValue(above.label) || piece.head.text || piece.gap === "inline")
    return false;
  const isText = /^(?:name|otherName|race|occupation|alignment|style|duration|savingThrow|rateOfFire|model)$/.test(
    above.label,
  );
  const fits = isText
    ? piece.text.length < 60 &&
      (above.label !== "style" || !HAS_DICE.test(piece.text)) &&
      (piece.gap === "none" || !above.text.endsWith(":"))
    : /^[+\d]/.test(piece.text) ||
      isNothing(piece.text) ||
      (isOneOf(POOLS, above.label) &&
        above.text.endsWith(":") &&
        HAS_DICE.test(piece.text) &&
        /[a-z]{3}[.;] /.test(piece.text));
  if (!fits || piece.numbered || piece.at - endOf(above) > 2) return false;
  above.text = above.text.padEnd(piece.at - above.at) + piece.text;
  above.value = piece.value;
  return true;
}
