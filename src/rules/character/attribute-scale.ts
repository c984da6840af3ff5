import type { Entry } from "../engine/pipeline.ts";
import type { Rulebook } from "../engine/rule-set.ts";
import type { Attribute } from "../stats.ts";

/** A scale for attributes other than the classic one. If several are enabled, the first is used. */
export interface AttributeScale extends Entry {
  /** What a classic score, such as a class's minimum, comes to on this scale. */
  convert(score: number): number;
  /** @internal The score that one would be if the scale were linear throughout. */
  linear?(score: number): number;
  /** The attributes that are worked out from the others, and so are not rolled. */
  derived: readonly Attribute[];
}

/** Converts a score on the classic scale to the scale in use. */
export function scaledScore(book: Rulebook, score: number): number {
  return book.attributeScales[0]?.convert(score) ?? score;
}
