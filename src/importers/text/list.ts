import { Builder } from "../builder.ts";
import { complete } from "../complete.ts";
import type { Draft, Kind, ReadOptions } from "../draft.ts";
import { checkCount } from "../limits.ts";
import { after, cut, endOf, type Slice } from "../slice.ts";
import { findHits } from "../values/damage.ts";
import { ARMOR_WORD, itemName, readArmor, readsAsProse } from "../values/gear.ts";
import { readPartsInProse } from "../values/locations.ts";
import { findNumber } from "../values/numbers.ts";
import { looseStats } from "../values/pools.ts";
import { readWeaponStats } from "../values/weapons.ts";
import { type Block, isActor } from "./blocks.ts";
import type { CleanText } from "./clean.ts";
import { markDoubts } from "./doubts.ts";
import { readItem } from "./item.ts";
import { kindOfBlock } from "./kind.ts";
import { keepLeftovers } from "./leftovers.ts";
import type { Piece } from "./pieces.ts";
import { isPartHeading, isTitle } from "./titles.ts";

const BASE_AND_STEP = /\(?(\d{1,3}) ?% ?\(?\+ ?\d{1,2} ?%?(?: ?(?:per|\/) ?(?:level|lvl))?\)?/i;
const LIST_HEADING = /^(?:weapons|armor|equipment|skills)$/;

interface Row {
  kind: Kind;
  /** Where the stats start in the first piece. */
  figures: number;
  pieces: Piece[];
}

function linesOf(pieces: Piece[]): Piece[][] {
  const lines: Piece[][] = [];
  for (const piece of pieces) {
    if (piece.gap === "inline") lines.at(-1)?.push(piece);
    else lines.push([piece]);
  }
  return lines;
}

/** The item that a line describes from its name onward, if it does. */
function toRow(pieces: Piece[], longestName = 100): Row | undefined {
  const [first] = pieces;
  if (!first || first.label) return undefined;
  const signs = new Set(pieces.flatMap((piece) => piece.label ?? []));
  const hit = findHits(first)[0];
  const points = looseStats(first).find(
    ({ figure }) => figure === "mdc" || figure === "sdc" || figure === "armorRating",
  );
  const skill = BASE_AND_STEP.exec(first.text);
  const labelled = signs.size ? kindOfBlock({ pieces, signs }) : "npc";
  const row = (kind: Kind, figures: number) =>
    figures > 0 && figures < longestName ? { kind, figures, pieces } : undefined;
  if (hit && !(ARMOR_WORD.test(first.text.slice(0, hit.at - first.at)) && /c\.?$/i.test(hit.text)))
    return row("weapon", hit.at - first.at);
  const protection = points?.read ?? hit;
  if (protection && ARMOR_WORD.test(first.text)) return row("armor", protection.at - first.at);
  if (skill) return row("skill", skill.index);
  return labelled === "npc" ? undefined : row(labelled, first.head.text.length || first.text.length);
}

/** A list has an item on each line, and no fields of its own. */
export function isList({ pieces, signs }: Block, { kind }: ReadOptions): boolean {
  if (kind && !["weapon", "armor", "power", "skill"].includes(kind)) return false;
  const ownFields = pieces.some(
    (piece) => piece.label && piece.gap !== "inline" && (piece.value.text || !LIST_HEADING.test(piece.label)),
  );
  const fights = pieces.some((piece) => /attacks per melee|\blevel \d|th level/i.test(piece.text));
  return !ownFields && !fights && !isActor(new Set([...signs].filter((sign) => sign !== "skills")));
}

/** The kind of the item, when the block is a title and sentences about it. */
export function kindDescribed({ pieces }: Block): Kind | undefined {
  const [title, ...rest] = pieces;
  if (!title || !isTitle(title) || isPartHeading(title) || title.head.text) return undefined;
  const rows = linesOf(rest).flatMap((line) => toRow(line, Infinity) ?? []);
  const inSentence = ({ pieces: [first], figures }: Row) => {
    const words = first?.text.slice(0, figures) ?? "";
    return readsAsProse(words) || /[a-z]{4}\.$/.test(words);
  };
  if (!rows.length || !rows.every(inSentence)) return undefined;
  const signs = new Set(rest.flatMap((piece) => piece.label ?? []));
  return signs.has("locations") ? kindOfBlock({ pieces, signs }) : rows[0]?.kind;
}

/** Reads a list with one item a line. Other lines stay with the item above them, or the first. */
export function readList(block: Block, clean: CleanText, options: ReadOptions): Draft[] {
  const rows: (Row & { others: Piece[] })[] = [];
  const above: Piece[] = [];
  for (const line of linesOf(block.pieces)) {
    const row = toRow(line);
    if (row) rows.push({ ...row, others: rows.length ? [] : above });
    else for (const piece of line) (rows.at(-1)?.others ?? above).push(piece);
    checkCount(rows.length);
  }
  return rows.flatMap(({ kind, figures, pieces, others }) => {
    const [first, ...fields] = pieces;
    if (!first) return [];
    const line: Slice = { text: clean.text.slice(first.at, endOf(pieces.at(-1) ?? first)), at: first.at };
    const builder = new Builder(options.kind ?? kind, clean.locate(line), clean);
    const name = itemName(cut(first, 0, figures));
    builder.put(builder.draft, "name", name.text || undefined, name);
    readItem(builder, fields);
    if (builder.draft.damage === undefined || first.text.length - figures < 60)
      readItemStats(builder, after(first, name));
    if (!options.kind) builder.guess(builder.draft, "kind");
    complete(builder, options);
    markDoubts(builder, line);
    keepLeftovers(builder, [...pieces, ...others]);
    return [builder.finish()];
  });
}

function readItemStats(builder: Builder, text: Slice): void {
  const { draft } = builder;
  if (draft.kind === "weapon") readWeaponStats(builder, draft, text);
  if (draft.kind === "armor" && !readArmor(builder, text, draft)) readPartsInProse(builder, draft, text);
  const base = draft.kind === "skill" ? findNumber(text, BASE_AND_STEP) : undefined;
  if (!base) return;
  builder.put(draft, "base", base.value, base);
  builder.put(draft, "perLevel", findNumber(base, /\+ ?(\d+)/)?.value, base);
}
