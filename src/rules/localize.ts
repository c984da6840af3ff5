import type { Localizable, Message } from "./message.ts";

/** Finds the sentence for a key, with its `{placeholders}` still in it. */
export type Translations = (key: string) => string | undefined;

let translations: Translations = () => undefined;
let actorName = (id: string) => id;

/** The core holds only translation keys and actors' ids. Foundry, or the library's entry point, supplies the words. */
export function useTranslations(lookUp: Translations, nameOf = (id: string) => id): void {
  translations = lookUp;
  actorName = nameOf;
}

/** Puts a message into plain text. A key with a `_one` twin uses it when `count` is 1. */
export function toText(content: Localizable, nameOf = actorName): string {
  if (typeof content !== "object") return String(content);
  if ("who" in content) return nameOf(content.who);
  const { key, data = {} } = content;
  const sentence = (data.count === 1 ? translations(`${key}_one`) : undefined) ?? translations(key) ?? key;
  return sentence.replace(/\{(\w+)\}/g, (placeholder, name: string) => {
    const value = data[name];
    return value === undefined ? placeholder : toText(value, nameOf);
  });
}

/** Text for an error or the console. Foundry has no translations during `init`, so then it gives the key and its values. */
export function toLogText(message: Message): string {
  const { key, data = {} } = message;
  return translations(key) === undefined && Object.keys(data).length
    ? `${key} ${JSON.stringify(data)}`
    : toText(message);
}
