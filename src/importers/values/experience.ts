import type { Builder } from "../builder.ts";
import { across, numericMatches, matched, type Slice } from "../slice.ts";
import { type Found, INTEGER, pattern, toNumber } from "./numbers.ts";

const ROW = pattern(
  String.raw`(?:\b(?:level|lvl) )?(?<![\w,.+])(\d{1,2})(?:st|nd|rd|th)?(?:[.:;)]| -)? (0,?000|${INTEGER})(?:(?: ?- ?| to )${INTEGER})?(?![\dd%])`,
  "g",
);
const FEWEST_ROWS = 3;
/** Smaller numbers beside the second level are something else, such as a spell's cost. */
const LEAST_POINTS = 500;

type Row = Found<number> & { level: number };

function follows(last: Row, row: Row): boolean {
  const gap = row.at - last.at - last.text.length;
  return row.level === last.level + 1 && row.value > Math.max(last.value, LEAST_POINTS) && gap < 12;
}

/** Reads a run of levels with the points at which each starts. Returns the text that it covers. */
export function readExperienceTable(builder: Builder, slice: Slice): Slice | undefined {
  let rows: Row[] = [];
  for (const match of numericMatches(slice.text, ROW)) {
    const row = { ...matched(slice, match), level: Number(match[1]), value: toNumber(match[2] ?? "") };
    const last = rows.at(-1);
    if (last && follows(last, row)) rows.push(row);
    else if (rows.length >= FEWEST_ROWS) break;
    else rows = row.level === 1 || (row.level === 2 && row.value > LEAST_POINTS) ? [row] : [];
  }
  const [first, last] = [rows[0], rows.at(-1)];
  if (!first || !last || rows.length < FEWEST_ROWS) return undefined;
  for (const row of rows) {
    if (row.level > 1) builder.put(builder.group("experienceTable"), String(row.level), row.value, row);
  }
  const table = across(slice, first, last);
  builder.take(table);
  return table;
}
