import Papa from "papaparse";
import { Builder } from "../builder.ts";
import { complete } from "../complete.ts";
import type { Draft, Kind, Progress, ReadOptions, Span } from "../draft.ts";
import { checkCount } from "../limits.ts";
import { ImportError } from "../messages.ts";
import { firstMatch, type Slice } from "../slice.ts";
import { CleanText } from "../text/clean.ts";
import { saysSomething } from "../text/leftovers.ts";
import { isNothing } from "../values/numbers.ts";
import { isWords, readCell, toKind } from "./cells.ts";
import { EXPORT_TYPE, toHeading, unescapeCell, type Column, type Heading } from "./columns.ts";

const DELIMITERS = ["\t", ";", ",", "|"];
const LINES_ABOVE_HEADER = 30;
const LONGEST_PARSED_CELL = 2000;
const BEING_STAT = /\b(?:i\.?q|h\.?p|hit points|crew)\b[.:* ]{0,5}[\d|\t]/i;
const ROWS_PER_STEP = 50;

export interface Header {
  delimiter: string;
  headings: Heading[];
  /** Where the rows start. */
  end: number;
  /** The lines above it. */
  title: string[];
}

interface Row {
  cells: string[];
  span: Span;
}

/** Finds a row of headings: a name and one other known column, or in a file named as a table, any known column. */
export function findHeader(text: string, isNamedTable: boolean): Header | undefined {
  const title: string[] = [];
  let nameless: Header | undefined;
  for (const match of text.slice(0, 50_000).matchAll(/[^\r\n]+/g)) {
    const line = match[0].replace(/^\ufeff/, "");
    for (const delimiter of DELIMITERS) {
      const headings = (Papa.parse<string[]>(line, { delimiter }).data[0] ?? []).map((cell) =>
        toHeading(unescapeCell(cell).trim()),
      );
      const known = new Set(headings.flatMap(({ column }) => column ?? []));
      const header = { delimiter, headings, end: match.index + match[0].length, title: [...title] };
      const isLabels = headings.some(({ text: words }) => /:./.test(words));
      const isExport = headings.some(({ text: words }) => words === EXPORT_TYPE);
      if (known.has("name") && !isLabels && (known.size > 1 || isExport || (isNamedTable && line.includes(delimiter))))
        return header;
      if (known.size > 1 && isNamedTable) nameless ??= header;
    }
    if (/[^\s,;|"]/.test(line) && !/^"?sep=/i.test(line)) title.push(line.replace(/[\s,;|]{1,200}$/, ""));
    // A table under a stat block belongs to that block.
    const isBlock = title.filter((above) => /: ?\d/.test(above)).length > 1 || BEING_STAT.test(line);
    if (title.length > LINES_ABOVE_HEADER || (!isNamedTable && isBlock)) break;
  }
  if (nameless)
    throw new ImportError("NoNameColumn", { headings: nameless.headings.map(({ text: words }) => words).join(", ") });
  return undefined;
}

function parseRows(text: string, { delimiter, end, headings }: Header): Row[] {
  // One kind of line end, at the same offsets, so that a file may mix them.
  const body = text.slice(end).replace(/\r\n/g, "\n\n").replace(/\r/g, "\n");
  const rows: Row[] = [];
  let from = end;
  Papa.parse<string[]>(body, {
    delimiter,
    newline: "\n",
    step: ({ data, errors, meta }) => {
      const source = text.slice(from, end + meta.cursor);
      const span: Span = [from, from + source.trimEnd().length];
      const line = () => text.slice(0, from).split(/\r\n?|\n/).length;
      // Cells copied from a spreadsheet are quoted only when they hold a line break, so a stray quote is text.
      if (errors.length && (delimiter !== "\t" || /[\r\n]/.test(source.trim())))
        throw new ImportError("Quotes", { line: line() });
      const rereadLines = source.trim().includes("\r\n")
        ? Papa.parse<string[]>(source.replace(/\r\n/g, "\n"), { delimiter, newline: "\n" }).data[0]
        : undefined;
      const cells = errors.length ? source.trimEnd().split(delimiter) : (rereadLines ?? data);
      const repeatsHeader = cells.every((cell, index) => cell.trim() === headings[index]?.text);
      if (cells.some((cell) => /[^\s\p{Cc}:-]/u.test(cell)) && !repeatsHeader) rows.push({ cells, span });
      checkCount(rows.length);
      from = end + meta.cursor;
    },
  });
  return rows;
}

const KINDS_BY_COLUMN: [Kind, Column[]][] = [
  ["npc", ["iq", "ps", "pp", "hp"]],
  ["skill", ["base", "perLevel", "percent"]],
  ["weapon", ["payload", "rateOfFire", "weaponType"]],
  ["power", ["ppe", "isp", "duration", "savingThrow", "powerType"]],
  ["weapon", ["damage", "range"]],
  ["armor", ["mdc", "sdc", "armorRating", "locations"]],
];
const KINDS_BY_NAME = [
  ["weapon", /weapon/i],
  ["armor", /armou?r/i],
  ["skill", /skill/i],
  ["power", /power|spell|psionic/i],
  ["monster", /monster/i],
] as const;
const BODY_PART = /^(?:helmet|head|arms?|legs?|(?:left|right) (?:arm|leg))\b/i;

/** Text copied from a web page or a terminal brings spaces and colour codes that nobody can see. */
const tidyName = (name: string) =>
  name
    .replace(/\p{Cc}\[[\d;]{1,12}m/gu, "")
    .replaceAll("\u00a0", " ")
    .trim();

function guessKind({ headings }: Header, cells: string[]): Kind | undefined {
  const filled = headings.filter((_heading, index) => !isNothing(cells[index] ?? ""));
  const byColumns = (among: Heading[]) =>
    KINDS_BY_COLUMN.find(([, columns]) => among.some(({ column }) => column && columns.includes(column)))?.[0];
  const typed = cells[headings.findIndex(({ text }) => /^type$/i.test(text))];
  const named = firstMatch(KINDS_BY_NAME, headings.find(({ column }) => column === "name")?.text ?? "");
  return toKind(typed ?? "") ?? named ?? byColumns(filled) ?? byColumns(headings);
}

function readRow(text: string, header: Header, { cells, span }: Row, options: ReadOptions): Builder {
  const { headings } = header;
  const isExport = headings.some((heading) => heading.text === EXPORT_TYPE);
  const listed = toKind(cells[headings.findIndex(({ column }) => column === "kind")] ?? "");
  const stated = isExport ? "item" : (options.kind ?? listed);
  const kind = stated ?? guessKind(header, cells);
  if (!kind) throw new ImportError("NoKind", { headings: headings.map((heading) => heading.text).join(", ") });
  const source = text.slice(...span);
  let place: Span = span;
  let clean: CleanText | undefined;
  let at = 0;
  const builder = new Builder(kind, span, {
    locate: () => place,
    repaired: (slice) => clean?.repaired({ ...slice, at: slice.at - at }) ?? false,
  });
  if (!stated) builder.guess(builder.draft, "kind");
  let searched = 0;
  cells.forEach((saved, index) => {
    const heading = headings[index];
    const raw = unescapeCell(heading?.column === "name" ? tidyName(saved) : saved);
    if (!raw.trim()) return;
    const offset = source.slice(searched, searched + saved.length + 200).indexOf(saved);
    place = offset < 0 ? span : [span[0] + searched + offset, span[0] + searched + offset + saved.length];
    searched += offset < 0 ? saved.length : offset + saved.length;
    const nothing: Slice = { text: "", at };
    const column = heading?.column;
    if (!heading?.text) {
      builder.warn("ExtraCell", { text: raw });
      builder.unread(raw, nothing);
      builder.note(raw);
    } else if (column === "notes") builder.note(raw);
    else if (isWords(column)) builder.put(builder.draft, column, column === "description" ? raw : raw.trim(), nothing);
    else if (!column && kind === "armor" && BODY_PART.test(heading.text) && /^\d{1,6}$/.test(raw.trim())) {
      builder.put(builder.group("locations"), heading.text, Number(raw), nothing);
    } else if (!column) builder.put(builder.group("extra"), heading.text, raw, nothing);
    else if (!isNothing(raw) && !(column === "kind" && (listed ?? isExport))) {
      clean = new CleanText(raw.replace(/[\r\n]+/g, "; "));
      const cell = { text: clean.text, at };
      if (cell.text.length <= LONGEST_PARSED_CELL || /^[[{]/.test(raw))
        readCell(builder, { ...heading, column }, cell, raw);
      keepLeftover(builder, cell, `${heading.text}: ${raw}`);
      at += cell.text.length + 1;
      clean = undefined;
    }
  });
  // An export always has these columns, so an empty cell there is deliberate and nothing is inferred.
  if (!stated || !headings.some(({ column }) => column === "kind")) complete(builder, options);
  else if (kind === "weapon" && !headings.some(({ column }) => column === "weaponType")) complete(builder, options);
  return builder;
}

function keepLeftover(builder: Builder, cell: Slice, quoted: string): void {
  const left = builder.leftovers(cell);
  const untouched = left[0]?.text === cell.text;
  if (!untouched && !left.some((part) => saysSomething(part.text))) return;
  builder.note(quoted);
  if (untouched) builder.warn("Cell", { text: quoted });
  if (untouched || left.some((part) => /\d/.test(part.text))) builder.unread(quoted, cell);
}

/** Takes the units from a row under the headings that has no name and no numbers. Returns whether it was one. */
function readUnits({ headings }: Header, { cells }: Row): boolean {
  const isUnit = (cell: string, index: number) =>
    !cell.trim() || (headings[index]?.column !== "name" && /^\D{1,12}$/.test(cell));
  if (!cells.every(isUnit)) return false;
  for (const [index, heading] of headings.entries()) heading.unit ||= cells[index]?.replace(/[()[\]. ]/g, "") ?? "";
  return true;
}

/** Whether a row is a total, or a lone cell such as a subheading or a footnote. */
function isRemark({ headings }: Header, { cells }: Row): boolean {
  if (headings.some(({ column }) => column === "kind")) return false;
  const [first = ""] = cells;
  const isLone = headings.length > 2 && cells.filter((cell) => cell.trim()).length === 1;
  return (
    /^(?:grand |sub)?totals?:?$/i.test(first.trim()) ||
    (isLone && (cells.length < headings.length || /^(?:#|notes?:|source:)/i.test(first)))
  );
}

/** Reads each row as an entry. */
export function* readTable(text: string, header: Header, options: ReadOptions): Generator<Progress, Draft[]> {
  const rows = parseRows(text, header);
  if (rows[0] && readUnits(header, rows[0])) rows.shift();
  const drafts: Draft[] = [];
  const skipped: Row[] = [];
  for (const [index, row] of rows.entries()) {
    if (isRemark(header, row)) skipped.push(row);
    else drafts.push(readRow(text, header, row, options).finish());
    if (index % ROWS_PER_STEP === 0) yield { done: index, total: rows.length };
  }
  if (!drafts.length) throw new ImportError("NoRows");
  for (const { cells, span } of skipped) {
    const owner = drafts.findLast(({ source }) => source.span[0] < span[0]) ?? drafts[0];
    const words = cells.filter(Boolean).join(" ").trim();
    owner?.unread.push(words);
    owner?.source.unread.push(span);
    if (owner) owner.notes = owner.notes ? `${owner.notes}\n${words}` : words;
  }
  return drafts;
}
