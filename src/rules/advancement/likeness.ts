import damerauLevenshtein from "damerau-levenshtein";
import { spellingOf } from "./spelling.ts";

/** Edits from one word to another, a swap of neighbours counting as one. */
const distance = (a: string, b: string) => damerauLevenshtein(a, b).steps;

export interface SkillMatch {
  name: string;
  /** False when a typing error was forgiven or words were left over, so that the user should check. */
  exact: boolean;
}

/**
 * Makes a function that finds a skill among `names` despite case, punctuation, word order, abbreviations and typing
 * errors. It finds nothing when two names fit equally well.
 */
export function skillMatcher(names: readonly string[]): (name: string) => SkillMatch | undefined {
  const known = names.map((name) => ({ name, ...spellingOf(name) }));
  const only = (found: typeof known, exact: boolean) =>
    found.length === 1 && found[0] ? { name: found[0].name, exact } : undefined;
  return (name) => {
    const { words, joined, sorted } = spellingOf(name);
    if (!joined) return undefined;
    const same = known.filter((skill) => skill.joined === joined || skill.sorted === sorted);
    if (same[0]) return { name: (same.find((skill) => skill.name === name) ?? same[0]).name, exact: true };
    const allowed = joined.length < 5 ? 0 : joined.length < 10 ? 1 : 2;
    const near = known.filter((skill) => Math.abs(skill.joined.length - joined.length) <= allowed);
    const edits = near.map((skill) => Math.min(distance(joined, skill.joined), distance(sorted, skill.sorted)));
    const least = Math.min(allowed, ...edits);
    const mistyped = near.filter((_skill, index) => edits[index] === least);
    if (mistyped.length) return only(mistyped, false);
    // "Language: Spanish" is a case of "Language", and "Hovercraft" is short for "Pilot: Hovercraft".
    const broader = known.filter(
      (skill) => skill.words.length && skill.words.every((word) => words.includes(word) || word === "other"),
    );
    const longest = Math.max(...broader.map((skill) => skill.words.length));
    if (broader.length)
      return only(
        broader.filter((skill) => skill.words.length === longest),
        false,
      );
    return only(
      known.filter((skill) => words.every((word) => skill.words.includes(word))),
      false,
    );
  };
}
