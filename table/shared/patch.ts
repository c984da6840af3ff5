import { asData, type Data, deepClone, isData, isSafeKey } from "./objects.ts";

/** Between client and server, both generations write the delete and replace operators as key prefixes. */
export const DELETE = "-=";
export const REPLACE = "==";

export const plainKey = (key: string): string =>
  key.startsWith(DELETE) || key.startsWith(REPLACE) ? key.slice(2) : key;

/** Merges objects and replaces everything else, arrays included. Changes `target`. */
export function applyPatch(target: Data, patch: Data): Data {
  for (const [marked, value] of Object.entries(patch)) {
    const key = plainKey(marked);
    if (!isSafeKey(key) || value === undefined) continue;
    if (marked.startsWith(DELETE)) Reflect.deleteProperty(target, key);
    else if (!isData(value)) target[key] = deepClone(value);
    else target[key] = applyPatch(marked.startsWith(REPLACE) ? {} : asData(target[key]), value);
  }
  return target;
}

/** Gives `target` whatever it lacks of `defaults`. */
export function fillIn(target: Data, defaults: Data): void {
  for (const [key, value] of Object.entries(defaults)) {
    if (!isSafeKey(key)) continue;
    const present = target[key];
    if (present === undefined) target[key] = deepClone(value);
    else if (isData(present) && isData(value)) fillIn(present, value);
  }
}
