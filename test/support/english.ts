import { readFileSync } from "node:fs";

const { LEYFALL } = JSON.parse(readFileSync(new URL("../../lang/en.json", import.meta.url), "utf8"));

/** What the language file has at a key: a sentence, or a branch of them. */
export function entryAt(key) {
  return key.split(".").reduce((branch, name) => branch?.[name], LEYFALL);
}

/** The English for a key of the rules core, or undefined when there is none. */
export function sentenceFor(key) {
  const found = entryAt(key);
  return typeof found === "string" ? found : undefined;
}

/** Puts a word into English. Throws at a key that the language file lacks, an unfilled placeholder or a NaN. */
export function english(word) {
  if (typeof word === "string") return word;
  if (typeof word === "number" && Number.isFinite(word)) return String(word);
  if (typeof word?.who === "string") return word.who;
  if (typeof word?.key !== "string") throw new Error(`${word} cannot be put into words`);
  const { key, data = {} } = word;
  const sentence = (data.count === 1 && sentenceFor(`${key}_one`)) || sentenceFor(key);
  if (sentence === undefined) throw new Error(`lang/en.json lacks LEYFALL.${key}`);
  return sentence.replace(/\{(\w+)\}/g, (placeholder, name) => {
    if (data[name] === undefined) throw new Error(`${key} leaves ${placeholder} unfilled`);
    return english(data[name]);
  });
}

/** Puts into English every phrase found anywhere in some data, such as a report, a question or a preview. */
export function allEnglish(data) {
  if (typeof data === "number" && Number.isNaN(data)) throw new Error("A figure is NaN");
  if (typeof data !== "object" || data === null) return [];
  const own = typeof data.key === "string" && /^[A-Z]/.test(data.key) ? [english(data)] : [];
  return [
    ...own,
    ...Object.entries(data).flatMap(([name, value]) => (own.length && name === "data" ? [] : allEnglish(value))),
  ];
}

/** The one-line result of some reports, as a card words it. */
export function resultLine(...reports) {
  return reports.flatMap(({ outcome }) => outcome.map(english)).join(", ");
}
