import type { Message, Localizable } from "./message.ts";

/** Finds the sentence for a key, with its `{placeholders}` still in it. */
export type Translations = (key: string) => string | undefined;

let dictionary: Translations = () => undefined;

/** The core holds keys alone; its host supplies the words. */
export function useTranslations(lookUp: Translations): void {
  dictionary = lookUp;
}

/** Puts a word into plain text. A key with a `_one` twin uses it when `count` is 1. */
export function toText(word: Localizable, nameOf: (id: string) => string = (id) => id): string {
  if (typeof word !== "object") return String(word);
  if ("who" in word) return nameOf(word.who);
  const { key, data = {} } = word;
  const sentence = (data.count === 1 ? dictionary(`${key}_one`) : undefined) ?? dictionary(key) ?? key;
  return sentence.replace(/\{(\w+)\}/g, (placeholder, name: string) => {
    const value = data[name];
    return value === undefined ? placeholder : toText(value, nameOf);
  });
}

/** Text for an error or the console. Foundry has no translations during `init`, so then it gives the key and its values. */
export function toLogText(message: Message): string {
  const { key, data = {} } = message;
  return dictionary(key) === undefined && Object.keys(data).length ? `${key} ${JSON.stringify(data)}` : toText(message);
}
