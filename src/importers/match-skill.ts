import damerauLevenshtein from "damerau-levenshtein";

/** Spellings that mean the same, and the word they are compared as. */
const SYNONYMS = new Map(
  Object.entries({
    math: "mathematic",
    maths: "mathematic",
    piloting: "pilot",
    nav: "navigation",
    armour: "armor",
    op: "operation",
    ops: "operation",
    comp: "computer",
    adv: "advanced",
    id: "identify",
    hth: "hand",
    h2h: "hand",
    e: "energy",
    literate: "literacy",
    speak: "language",
    car: "automobile",
    auto: "automobile",
    equip: "equipment",
    tech: "technology",
    eng: "engineer",
    engineering: "engineer",
  }),
);
const IGNORED = new Set(["and", "of", "the", "to", "skill", "general"]);

function wordsOf(name: string): string[] {
  const plain = name
    .slice(0, 120)
    .normalize("NFKD")
    .toLowerCase()
    .replace(/weapon proficiency/, "wp")
    .replace(/[\p{M}.'’]/gu, "");
  const words = plain.split(/[^\p{L}\d]+/u).filter((word) => word && !IGNORED.has(word));
  return [...new Set(words.map((word) => stem(SYNONYMS.get(word) ?? word)))];
}

const stem = (word: string) =>
  word.length > 3
    ? word
        .replace(/(?:ing|s)$/, "")
        .replace(/(.)\1$/, "$1")
        .replace(/e$/, "")
    : word;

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
  const known = names.map((name) => {
    const words = wordsOf(name);
    return { name, words, joined: words.join(""), sorted: words.toSorted().join("") };
  });
  const only = (found: typeof known, exact: boolean) =>
    found.length === 1 && found[0] ? { name: found[0].name, exact } : undefined;
  return (name) => {
    const words = wordsOf(name);
    const [joined, sorted] = [words.join(""), words.toSorted().join("")];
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
