import words from "../lang/en.json" with { type: "json" };
import { valueAt } from "./rules/engine/changes.ts";
import { useTranslations } from "./rules/localize.ts";

/** Outside Foundry there is no translator, so the core speaks English. The importers' keys carry the prefix. */
export function useEnglish(): void {
  useTranslations((key) => {
    const sentence = valueAt(words.LEYFALL, key.replace(/^LEYFALL\./, ""));
    return typeof sentence === "string" ? sentence : undefined;
  });
}
