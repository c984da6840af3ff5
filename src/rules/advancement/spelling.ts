/** How a name reads once case, punctuation, word order, plurals and abbreviations are set aside. */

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
    knives: "knife",
    staves: "staff",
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

/** Names are compared at every attack, so what is worked out from one is kept, up to this many. */
const MOST_REMEMBERED = 5000;

export function remembering<Result>(read: (name: string) => Result): (name: string) => Result {
  const known = new Map<string, Result>();
  return (name) => {
    if (known.size > MOST_REMEMBERED) known.clear();
    const result = known.get(name) ?? read(name);
    known.set(name, result);
    return result;
  };
}

export const spellingOf = remembering((name) => {
  const words = wordsOf(name);
  return { words, joined: words.join(""), sorted: words.toSorted().join("") };
});

export function areSpelledAlike(first: string, second: string): boolean {
  const [one, other] = [spellingOf(first), spellingOf(second)];
  return one.joined !== "" && (one.joined === other.joined || one.sorted === other.sorted);
}

export const PROFICIENCY_PREFIX = /^\s*(?:w\.? ?p\b\.?|weapon proficienc(?:y|ies))[: -]*/i;
export const PILOT_PREFIX = /^\s*pilot(?:ing)?(?: related)?\b[: -]*/i;

/** Other names for proficiencies, in later books and in their keys, which no likeness of spelling would find. */
const PROFICIENCY_NAMES: [RegExp, string][] = [
  [/^(?:handguns?|pistols?)$/i, "Automatic Pistol"],
  [/^(?:auto(?:matic)? |assault )?rifles?$/i, "Automatic and Semi-Automatic Rifles"],
  [/^heavy (?:m\.?d|mega|e\b|energy)/i, "Heavy Energy Weapons"],
  [/^heavy (?:military )?weapons?$/i, "Heavy"],
  [/^axes?$/i, "Battleaxe"],
  [/^archery/i, "Bow"],
  [/^(?:targeting|small thrown)$/i, "Small Thrown Weapons"],
  [/^(?:pole ?arms?|staff|staves)$/i, "Polearm and Staff"],
  [/^(?:forked|tridents?)$/i, "Forked and Trident"],
];

/** The usual name of the proficiency that a name or a key stands for, without "W.P.". */
export const usualProficiencyName = remembering((given) => {
  const name = given
    .replace(PROFICIENCY_PREFIX, "")
    .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
    .trim();
  return PROFICIENCY_NAMES.find(([spelling]) => spelling.test(name))?.[1] ?? name;
});
