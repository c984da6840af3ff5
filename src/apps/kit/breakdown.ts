import { localize, localizeTerms, signed, t } from "../../platform/localize.ts";
import { nonZero, type Term } from "../../rules/message.ts";

/** The lines of a sum, ending in its total. As JSON, they are the `data-terms` of a tooltip. */
export function breakdown(terms: readonly Term[], sum: string) {
  // A bonus has no base, so its first term is signed like the rest.
  const lines = /^[+−]/.test(sum)
    ? nonZero(terms).map(({ label, value }) => ({ label: localize(label), value: signed(value) }))
    : localizeTerms(nonZero(terms));
  return [...lines, { label: t("Sheet.Total"), value: sum, total: true }];
}
