import { phrase, type Message } from "./message.ts";
import { toLogText } from "./localize.ts";

// Every host has one, though the language's own types do not.
declare const console: { warn(text: string): void };

let held: Message[] | undefined;

/** Tells a module's developer, in the console, of something that had no effect or a surprising one. */
export function warnDeveloper(message: Message): void {
  if (held) held.push(message);
  else console.warn(`Leyfall | ${toLogText(message)}`);
}

/** Keeps warnings back until the returned function is called, for a host whose translations load late. */
export function holdWarnings(): () => void {
  const waiting: Message[] = (held = []);
  return () => {
    held = undefined;
    waiting.forEach(warnDeveloper);
  };
}

/** Warns of each key of an object that is not among the known ones, which is usually a typo. */
export function warnOfUnknownKeys(where: string, given: object, known: readonly string[]): void {
  for (const key of Object.keys(given)) {
    if (!known.includes(key))
      warnDeveloper(phrase("ModuleWarning.UnknownKey", { where, key, known: known.join(", ") }));
  }
}

/** Warns of the keys of a command's `given` that no rule read. */
export function warnOfUnreadInputs(kind: string, keys: readonly string[]): void {
  for (const key of keys) warnDeveloper(phrase("ModuleWarning.InputUnread", { kind, key }));
}
