import { letters, withoutAsides, wordCount } from "../slice.ts";
import { HAS_DICE } from "../values/amounts.ts";
import { scoredIn } from "../values/attributes.ts";
import { LOCATION_LINE } from "../values/locations.ts";
import { looseStats } from "../values/pools.ts";
import { MODEL_CODE, type Piece } from "./pieces.ts";

/** A short line of words, as a name or an unknown heading is. */
export function isTitle(piece: Piece): boolean {
  if (piece.label || piece.gap === "inline" || (piece.head.text && piece.value.text)) return false;
  const text = withoutAsides(piece.text).replace(MODEL_CODE, "");
  if (
    text.length > 90 ||
    wordCount(text) > 11 ||
    !/\p{L}/u.test(text) ||
    /^\+|%| [+-]\d|^[\d,.]{1,9} (?:lbs|kg|mph|km|feet)\b/.test(text) ||
    HAS_DICE.test(text)
  )
    return false;
  if (/[a-z]{3}[.!?]$/.test(text) && wordCount(text) > 4) return false;
  return (
    !LOCATION_LINE.test(text) &&
    !/ - \d{1,5}(?: each)?$|- ?\d{1,5} ?[ms]\.?d\.?c\.?(?: each)?$|\d each$|\battacks per\b/i.test(text) &&
    !scoredIn(text).length &&
    !looseStats({ text, at: 0 }).length
  );
}

/** A name such as "Teleport: Lesser", which looks like a field. */
export const isTwoPartTitle = ({ label, text }: Piece): boolean =>
  !label && /^[\p{L} '’-]{1,30}: [\p{L} '’-]{1,24}$/u.test(text);

const SHEET_WORDS = new Set(
  `and of the other basic general personal physical mental vital vitals core base main primary secondary special natural
  racial occupational character sheet game rpg quick info information data details stats statistics statistical
  attributes abilities powers traits health defense defenses defence offense combat bonuses saves saving throws skills
  weapons armor armour gear equipment magic psionics movement identity profile misc miscellaneous notes creation costs
  usage use converted weapon systems features occ rcc`.split(/\s+/),
);

/** A title such as "Personal Data", which heads a part of a sheet and names nothing. */
export const isPartHeading = ({ text }: Piece): boolean =>
  text.split(/[ /&]/).every((word) => !/\p{L}/u.test(word) || SHEET_WORDS.has(letters(word)));
