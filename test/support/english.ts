/** Translates the rules core's messages with lang/en.json, and throws where a player would see a broken sentence. */
import { readFileSync } from "node:fs";
import type { Report } from "../../src/rules/engine/play.ts";
import type { Message, Localizable } from "../../src/rules/message.ts";

/** A sentence of the language file, or a group of entries. */
export type LanguageEntry = string | { [name: string]: LanguageEntry };

const { LEYFALL }: { LEYFALL: LanguageEntry } = JSON.parse(
  readFileSync(new URL("../../lang/en.json", import.meta.url), "utf8"),
);

/** What the language file has at a key such as `Outcome.Damage`. */
export function entryAt(key: string): LanguageEntry | undefined {
  let entry: LanguageEntry | undefined = LEYFALL;
  for (const name of key.split(".")) entry = typeof entry === "object" ? entry[name] : undefined;
  return entry;
}

/** The English for a key of the rules core, or undefined when there is none. */
export function sentenceFor(key: string): string | undefined {
  const found = entryAt(key);
  return typeof found === "string" ? found : undefined;
}

function hasKey(value: unknown): value is Message {
  return typeof value === "object" && value !== null && "key" in value && typeof value.key === "string";
}

/** Translates a message. Throws at a key that the language file lacks, an unfilled placeholder or a NaN. */
export function english(message: Localizable): string {
  if (typeof message === "string") return message;
  if (typeof message === "number" && Number.isFinite(message)) return String(message);
  if (typeof message === "object" && "who" in message && typeof message.who === "string") return message.who;
  if (!hasKey(message)) throw new Error(`${message} cannot be put into words`);
  const { key, data = {} } = message;
  const sentence = (data.count === 1 && sentenceFor(`${key}_one`)) || sentenceFor(key);
  if (sentence === undefined) throw new Error(`lang/en.json lacks LEYFALL.${key}`);
  return sentence.replace(/\{(\w+)\}/g, (placeholder, name: string) => {
    const value = data[name];
    if (value === undefined) throw new Error(`${key} leaves ${placeholder} unfilled`);
    return english(value);
  });
}

/** Translates every message found anywhere in some data, such as a report, a question or a preview. */
export function allEnglish(data: unknown): string[] {
  if (typeof data === "number" && Number.isNaN(data)) throw new Error("A figure is NaN");
  if (typeof data !== "object" || data === null) return [];
  // Translation keys start with a capital. Other objects have a `key` too, such as a skill.
  const own = hasKey(data) && /^[A-Z]/.test(data.key) ? [english(data)] : [];
  return [
    ...own,
    ...Object.entries(data).flatMap(([name, value]) => (own.length && name === "data" ? [] : allEnglish(value))),
  ];
}

/** The one-line result of some reports, as a chat card shows it. */
export function resultLine(...reports: Report[]): string {
  return reports.flatMap(({ outcome }) => outcome.map(english)).join(", ");
}
