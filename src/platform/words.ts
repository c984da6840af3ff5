import type { Term, Word } from "../rules/explain.ts";
import { toText, useDictionary } from "../rules/wording.ts";

function lookUp(key: string): string | undefined {
  const full = `LEYFALL.${key}`;
  return game.i18n.has(full) ? game.i18n.localize(full) : undefined;
}

export function connectDictionary(): void {
  useDictionary(lookUp);
}

export function hasWords(key: string): boolean {
  return lookUp(key) !== undefined;
}

function actorName(uuid: string): string {
  const found = fromUuidSync(uuid);
  return (found instanceof Actor ? found.name : undefined) ?? t("Card.Someone");
}

/** Plain text for a word of the core's. Print it escaped: it may hold a user's own text. */
export function say(word: Word, nameOf = actorName): string {
  return toText(word, nameOf);
}

/** Plain text for a key under `LEYFALL.`. */
export function t(key: string, data: Record<string, Word> = {}): string {
  return say({ key, data });
}

export function signed(value: number): string {
  return value < 0 ? `−${-value}` : `+${value}`;
}

/** A sum's terms, ready for a template. */
export function sayTerms(terms: readonly Term[], nameOf = actorName): { label: string; value: string }[] {
  return terms.map(({ label, value }, index) => ({
    label: say(label, nameOf),
    value: index === 0 && value >= 0 ? String(value) : signed(value),
  }));
}
