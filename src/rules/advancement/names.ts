import type { ItemData } from "../fighter.ts";

/** A name without its case, accents, spaces or punctuation, so that a key and a typed name compare equal. */
export function normalizeName(name: string): string {
  return name
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}

/** A name in camelCase: "Radio: Basic" is `radioBasic`. */
export function keyOf(name: string): string {
  const words = name.replaceAll(".", "").match(/[\p{L}\p{N}]+/gu) ?? [];
  return words
    .map((word) => word.toLowerCase())
    .map((word, index) => (index ? word.charAt(0).toUpperCase() + word.slice(1) : word))
    .join("");
}

/** Reads "Literacy, Basic Electronics or Electrical Engineer" as groups of alternatives. */
export function groupsIn(list: string): string[][] {
  return list
    .split(/[,;\n]/)
    .map((group) => group.split(/\s+or\s+|\|/i).flatMap((name) => (normalizeName(name) ? [name.trim()] : [])))
    .filter((group) => group.length);
}

export function namesIn(list: string): string[] {
  return groupsIn(list).flat();
}

/** Whether a typed name is an item's name or its key. */
export function isCalled(item: ItemData, name: string): boolean {
  const wanted = normalizeName(name);
  return (
    normalizeName(item.name) === wanted ||
    ("key" in item.system && wanted !== "" && normalizeName(item.system.key) === wanted)
  );
}

export function isListed(item: ItemData, list: string): boolean {
  return namesIn(list).some((name) => isCalled(item, name));
}
