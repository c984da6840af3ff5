import type { Builder } from "../builder.ts";
import { after, bare, endOf, letters, type Slice } from "../slice.ts";
import { isNothing } from "../values/numbers.ts";
import { takesOneValue } from "./labels.ts";
import type { Piece } from "./pieces.ts";

/** Words that say nothing once the numbers beside them have been read. */
const FILLER = new Set(
  "a an the and or of to at per each is are has have with does do inflicts inflict both plus equal about maximum max range damage single shot shots blast blasts burst round rounds melee attack attacks action actions point points level bonus bonuses ps md mdc sdc wp running".split(
    " ",
  ),
);

const BRACKETED_FIGURE = /[([][^\d)\]]{0,40}\d/;

export const saysSomething = (text: string): boolean =>
  /\d/.test(text) || text.split(/[ /,;()]/).some((word) => /\p{L}/u.test(word) && !FILLER.has(letters(word)));

/** Whether a number was left unread, other than in a leading bracket that restates or qualifies what was read. */
const hasFigures = (text: string): boolean =>
  /\d/.test(text.replace(/^\([^()]*(?:lift|carry|run|mph|km|skill)[^()]*\)/i, ""));

/**
 * Accounts for text that gave no value. A piece that gave none is unread, and so is a number left in one that gave
 * some. Either way, and when only words were left, the whole piece goes to the notes.
 */
export function keepLeftovers(builder: Builder, pieces: Piece[]): void {
  for (const piece of pieces) {
    if (piece.label === "player") continue;
    const body: Slice = piece.label ? piece.value : piece;
    const parts = builder.leftovers(body);
    const untouched = parts[0]?.text === body.text;
    // "S.D.C. (35)" may be a value as well as a label.
    const isBlank = piece.label && isNothing(body.text) && (takesOneValue(piece.label) || untouched);
    if (isBlank && !BRACKETED_FIGURE.test(piece.head.text)) continue;
    if (untouched || isBlank) {
      builder.unread(piece.text, piece);
      builder.note(piece.text);
      continue;
    }
    const left = parts.map((part) =>
      bare(
        endOf(part) > endOf(piece.head) && part.at < endOf(piece.head) && part.at > piece.at
          ? after(part, piece.head)
          : part,
      ),
    );
    if (!left.some((part) => saysSomething(part.text))) continue;
    builder.note(piece.text);
    for (const part of left) if (hasFigures(part.text)) builder.unread(part.text, part);
  }
}
