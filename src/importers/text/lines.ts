import { type Slice, withoutAsides } from "../slice.ts";
import { ATTRIBUTE } from "../values/attributes.ts";
import { pattern } from "../values/numbers.ts";
import { STAT_NAME } from "../values/pools.ts";
import { lookUp } from "./labels.ts";

export interface Line extends Slice {
  /** What separates this line from the one before. */
  gap: "none" | "blank" | "rule";
}

/** Longer lines are cut at a space, which bounds the work of every pattern. */
const LONGEST_LINE = 4000;
const FULL_LINE = 36;

/** A line that always parts two entries, for when their titles do not. */
export const DIVIDER = "+++";

const RULE = /^(?:[-=_*~#] ?){3,}$/;
export const BULLET =
  /^(?:[*•>]{1,4} ?|\[\d\] |- (?=\D)|-(?=[a-z])|\d{1,2}(?: ?[&-] ?\d{1,2})?[.)] (?=\D|\d{1,3} ?mm))/i;
const OWN_LABEL = /^\+?([a-z][a-z./'’&() -]{0,40}):/i;
const CONNECTOR =
  /(?:[,/&(]|\d ?[x+]|(?:^| )\+|(?<![\w.])(?:to|and|or|of|per|with|on|vs\.?|by|the|as|at|an|a|plus|for|in|is|are|W\.?P\.?|counts))$/;
const AWAITS_FIGURE = pattern(String.raw`(?<!\d ?)(?:${ATTRIBUTE}|${STAT_NAME}|\blevel|\brange)$`);
const ENDS_IN_SCORES = pattern(String.raw`${ATTRIBUTE} \d{1,2} ${ATTRIBUTE} \d{1,2}$`);
const STARTS_WITH_SCORE = pattern(String.raw`^(?!i)${ATTRIBUTE} \d{1,2}\b`);
const UNIT =
  /^(?:[MS]\.D\.(?:C\.)?(?![:C]| ?\d| by|(?: \([^()]{1,40}\))? ?[=:])|MD\b(?!:)|feet\b|ft\b|shots\b(?!:)|credits\b(?!:)|(?:to|on) (?:strike|parry|dodge|init|roll|save|pull|damage)(?!\w*:))/i;

/** Whether a line break is only the wrapping of a page or a mail program. */
function isWrap(above: string, width: number, line: string): boolean {
  if (BULLET.test(line) || line === DIVIDER || above === DIVIDER) return false;
  const words = above.split(" ");
  const label = OWN_LABEL.exec(line)?.[1];
  if (label !== undefined) {
    const splitLabel = [1, 2, 3].some(
      (count) =>
        !words.at(-count)?.includes(":") &&
        count <= words.length &&
        lookUp(`${words.slice(-count).join(" ")} ${label}`),
    );
    if (splitLabel && (width >= FULL_LINE || !lookUp(label))) return true;
    if (lookUp(label)) return false;
  }
  if (CONNECTOR.test(above) || /\d (?:TO|ON)$/.test(above)) return true;
  if (withoutAsides(above).includes("(") && /^[^(]{0,200}\)/.test(line)) return true;
  if (/^\d/.test(line) && AWAITS_FIGURE.test(above)) return true;
  if (/\d$/.test(above) && UNIT.test(line) && (width >= FULL_LINE || (!/\d/.test(line) && !lookUp(line)))) return true;
  if (/[a-z]$/.test(above) && /^[+-] ?\d{1,2}(?:,| \/|\.?$)/.test(line) && /[,/] [a-z ]{3,20}$/i.test(above))
    return true;
  if (/[,;:] [+-] ?\d{1,2}$/.test(above) && /^[a-z]/.test(line) && label === undefined && width >= FULL_LINE)
    return true;
  if (above.length < FULL_LINE || lookUp(line)) return false;
  if (ENDS_IN_SCORES.test(above) && STARTS_WITH_SCORE.test(line)) return true;
  if (
    /^\(|^\d{1,3}%/.test(line) ||
    (/[a-z:]$/.test(above) &&
      /^[+\d]/.test(line) &&
      !/(?:strike|parry|dodge|tive|each|melee|impact|punch|damage)$/.test(above))
  )
    return true;
  const lastItem = above.slice(above.lastIndexOf(",") + 1);
  if (/^[a-z]/.test(line) && /[A-Z]/.test(above))
    return label === undefined || /\d|\. /.test(line.slice(0, label.length)) || label.split(" ").length > 3;
  if (label !== undefined && !/[,%]/.test(label + line.slice(label.length, label.length + 30))) return false;
  return lastItem !== above && /^[^\d()]{1,30}[a-z:]$/i.test(lastItem) && !/[.]$/.test(above) && /[,%(]|\.$/.test(line);
}

/** Splits text into lines as their writer meant them, undoing hard wraps. */
export function* logicalLines(text: string): Generator<Line> {
  let open: Line | undefined;
  let gap: Line["gap"] = "blank";
  let above = "";
  let width = 0;
  for (let at = 0; at < text.length;) {
    const window = text.slice(at, at + LONGEST_LINE);
    const newline = window.indexOf("\n");
    const space =
      newline < 0 && window.length === LONGEST_LINE
        ? Math.max(window.lastIndexOf(". ") + 1, 0) || window.lastIndexOf(" ")
        : newline;
    const line = space < 0 ? window : window.slice(0, space);
    if (!line) gap = gap === "rule" ? gap : "blank";
    // A rule straight under a line underlines it.
    else if (RULE.test(line)) gap = gap === "none" && !/[\d:]/.test(above) ? gap : "rule";
    else {
      if (
        open &&
        gap === "none" &&
        open.at + open.text.length + 1 === at &&
        open.text.length < LONGEST_LINE &&
        isWrap(above, width, line)
      ) {
        open.text += ` ${line}`;
      } else {
        if (open) yield open;
        open = { text: line, at, gap };
      }
      above = open.text.slice(-160);
      width = line.length;
      gap = "none";
    }
    at += line.length + (space < 0 ? 0 : 1);
  }
  if (open) yield open;
}
