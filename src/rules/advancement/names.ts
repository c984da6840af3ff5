import type { ItemData } from "../fighter.ts";
import { areSpelledAlike, PILOT_PREFIX, remembering, usualProficiencyName } from "./spelling.ts";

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

const plainName = remembering(normalizeName);
const withoutPilot = remembering((name) => name.replace(PILOT_PREFIX, ""));

function isSameName(type: ItemData["type"], own: string, typed: string): boolean {
  if (plainName(own) === plainName(typed)) return plainName(own) !== "" || (own !== "" && own === typed);
  if (type === "proficiency") return areSpelledAlike(usualProficiencyName(own), usualProficiencyName(typed));
  return areSpelledAlike(own, typed) || (type === "skill" && areSpelledAlike(withoutPilot(own), withoutPilot(typed)));
}

/** Whether a typed name is a spelling of an item's name or of its key. Typing errors are not forgiven here. */
export function isCalled({ type, name, system }: ItemData, typed: string): boolean {
  return isSameName(type, name, typed) || ("key" in system && isSameName(type, system.key, typed));
}

export function isListed(item: ItemData, list: string): boolean {
  return namesIn(list).some((name) => isCalled(item, name));
}
