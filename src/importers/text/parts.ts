import { cut } from "../slice.ts";
import type { Piece } from "./pieces.ts";

const PART = /^[a-z][a-z'’/& -]{1,40}(?:\([^()]{1,30}\))? ?[-:] ?\d[\d,]{0,6}(?: ?[ms]\.?d\.?c\.?)?(?: each| ea\.?)?$/i;
const HEADS_PARTS = /^(?:locations|mdc|sdc|armor)$/;
const SEARCH_WINDOW = 30;

const isPart = (piece?: Piece) => piece !== undefined && !piece.label && PART.test(piece.text);

/** Supplies the heading of a run of locations that has none. The main body shows what the run is. */
export function withPartsHeaded(pieces: Piece[]): Piece[] {
  return pieces.flatMap((piece, index) => {
    if (!isPart(piece) || isPart(pieces[index - 1])) return piece;
    const ahead = pieces.slice(index, index + SEARCH_WINDOW);
    const end = ahead.findIndex((other) => !isPart(other));
    const run = end < 0 ? ahead : ahead.slice(0, end);
    if (run.length < 2 || !run.some(({ text }) => /^main body/i.test(text))) return piece;
    if (pieces.slice(Math.max(0, index - SEARCH_WINDOW), index).some(({ label }) => HEADS_PARTS.test(label ?? "")))
      return piece;
    const nothing = cut(piece, 0, 0);
    const heading: Piece = { ...piece, ...nothing, label: "locations", head: nothing, value: nothing };
    return [heading, { ...piece, gap: "none" }];
  });
}
