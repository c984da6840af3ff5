import type { Term, Localizable } from "../rules/message.ts";
import { toText, useTranslations } from "../rules/localize.ts";

function lookUp(key: string): string | undefined {
  const full = `LEYFALL.${key}`;
  return game.i18n.has(full) ? game.i18n.localize(full) : undefined;
}

type NameOf = (id: string) => string;

/** Gives the core its words, and the function that names actors wherever a caller supplies none. */
export function connectTranslations(nameOf: NameOf): void {
  useTranslations(lookUp, nameOf);
}

export function hasTranslation(key: string): boolean {
  return lookUp(key) !== undefined;
}

/** Turns one of the core's messages into plain text. Escape it for HTML, since it may hold a user's own text. */
export function localize(text: Localizable, nameOf?: NameOf): string {
  return toText(text, nameOf);
}

/** Plain text for a key under `LEYFALL.`. */
export function t(key: string, data: Record<string, Localizable> = {}): string {
  return localize({ key, data });
}

export function signed(value: number): string {
  return value < 0 ? `−${-value}` : `+${value}`;
}

/** A sum's terms, ready for a template. */
export function localizeTerms(terms: readonly Term[], nameOf?: NameOf): { label: string; value: string }[] {
  return terms.map(({ label, value }, index) => ({
    label: localize(label, nameOf),
    value: index === 0 && value >= 0 ? String(value) : signed(value),
  }));
}
