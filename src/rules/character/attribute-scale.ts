import type { Entry } from "../engine/pipeline.ts";
import type { Rulebook } from "../engine/rule-set.ts";
import type { Attribute } from "../stats.ts";

/** A scale for attributes other than the classic one. The first in play is the table's. */
export interface AttributeScale extends Entry {
  /** What a classic score, such as a class's minimum, comes to on this scale. */
  convert(score: number): number;
  /** The attributes that are worked out from the others, and so are not rolled. */
  derived: readonly Attribute[];
}

/** What a score that a rule names on the classic scale comes to at this table. */
export function scaledScore(book: Rulebook, score: number): number {
  return book.attributeScales[0]?.convert(score) ?? score;
}
