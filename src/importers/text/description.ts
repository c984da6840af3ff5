import type { Builder } from "../builder.ts";
import { cut, firstMatch, type Slice, split } from "../slice.ts";
import { findHits, readDamage } from "../values/damage.ts";
import { readWeapon } from "../values/gear.ts";
import { readPartsInProse } from "../values/locations.ts";
import { FEET, findMeasure, findPrice, MPH, POUNDS } from "../values/numbers.ts";
import { findShots } from "../values/weapons.ts";
import type { Piece } from "./pieces.ts";

const CLAUSES = /(?<=[a-z]{3}|[\d\u2423])\. |,(?!\d)|;| and | or (?=an? )/g;
const GUN = /(?<=\ban? )[a-z][a-z -]{2,30} \(\d{1,2}d\d/i;
const MEDIA = [
  ["air", /\bfl(?:y|ies|ight)|\bair\b/i],
  ["water", /swim|water/i],
  ["ground", /\brun|\bdriv|ground|\bland\b/i],
] as const;
/** How many pieces below a heading such as "Flying" its speed may stand. */
const MAX_PIECES_BELOW = 3;

/** What follows a word in a clause. */
function from(clause: Slice, word: RegExp): Slice {
  const at = clause.text.search(word);
  return cut(clause, at < 0 ? clause.text.length : at);
}

function readClause(builder: Builder, clause: Slice): void {
  const { draft } = builder;
  const fill = (key: "weight" | "cost" | "range" | "payload", found?: Slice & { value: number }) => {
    if (found && draft[key] === undefined) builder.put(draft, key, found.value, found, true);
  };
  fill("weight", findMeasure(from(clause, /\bweighs\b/i), POUNDS));
  fill("cost", findPrice(from(clause, /\b(?:costs|sells for|priced at) (?:about )?\d[^a-z]{0,12}(?:million )?cr/i)));
  if (draft.kind === "machine") {
    const weapon = readWeapon(builder, from(clause, GUN));
    if (weapon) builder.guess(weapon, "name");
  }
  if (draft.kind !== "weapon") return;
  if (draft.damage === undefined && findHits(clause).length) {
    readDamage(builder, draft, clause);
    builder.guess(draft, "damage");
  }
  fill("range", findMeasure(from(builder.remaining(clause), /\b(?:range|reach(?:es)?|out to)\b/i), FEET));
  if (!draft.unlimitedPayload) fill("payload", findShots(builder.remaining(clause)));
}

function readSpeeds(builder: Builder, pieces: Piece[]): void {
  pieces.forEach((piece, index) => {
    const speed = /\d ?(?:mph|k)/i.test(piece.text) && findMeasure(builder.remaining(piece), MPH);
    if (!speed || !/mph|kph|kmph|km\/h/i.test(speed.text)) return;
    const nearby = pieces.slice(Math.max(0, index - MAX_PIECES_BELOW), index + 1).reverse();
    const medium = nearby.map(({ text }) => firstMatch(MEDIA, text.slice(0, 60))).find(Boolean);
    if (medium && builder.draft.speeds?.[medium] === undefined)
      builder.put(builder.group("speeds"), medium, speed.value, speed, true);
  });
}

/** Fills what an item's or a machine's fields left out from the sentences about it. Each such value is a guess. */
export function readDescription(builder: Builder, pieces: Piece[]): void {
  const { draft } = builder;
  if (!["weapon", "armor", "machine"].includes(draft.kind)) return;
  const hasParts = draft.kind === "weapon" || draft.locations !== undefined;
  for (const piece of pieces) {
    if (piece.label && piece.label !== "remark" && piece.label !== "locations") continue;
    if (!hasParts && /\bm\.?d\.?c/i.test(piece.text)) readPartsInProse(builder, draft, piece);
    for (const clause of split(builder.remaining(piece), CLAUSES)) readClause(builder, clause);
  }
  if (draft.kind === "machine") readSpeeds(builder, pieces);
}
