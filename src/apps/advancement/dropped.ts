import { updatePaths } from "../../platform/documents.ts";
import { t } from "../../platform/localize.ts";
import { SYSTEM_ID } from "../../platform/system.ts";
import { addsToTypedTotals, isFromPaper } from "../../rules/advancement/typed-totals.ts";

/** Asks whether an item that was just dropped is new to the character, where the answer changes the sheet. */
export async function askIfNew(item: Item.Implementation): Promise<void> {
  const [owner, { plain }] = [item.actor?.plain, item];
  if (owner?.type !== "character" || !("countedTo" in plain.system)) return;
  // The mark came from another character's sheet, and says nothing of this one's.
  if (plain.system.countedTo) await updatePaths(item, { "system.countedTo": 0 });
  const { level } = owner.system;
  const adds = isFromPaper(owner) && addsToTypedTotals(owner, plain);
  if (!adds && !(plain.type === "style" && level > 1)) return;
  const data = { name: plain.name, who: owner.name, level };
  const question = t(adds ? "Builder.Counted.question" : "Builder.Counted.styleQuestion", data);
  const answer: unknown = await foundry.applications.api.DialogV2.wait({
    classes: [SYSTEM_ID],
    window: { title: t("Builder.Counted.title") },
    position: { width: 420 },
    content: `<p>${foundry.utils.escapeHTML(question)}</p>`,
    buttons: [
      { action: "known", label: t(adds ? "Builder.Counted.yes" : "Builder.Counted.known"), default: true },
      { action: "new", label: t("Builder.Counted.no", data) },
    ],
  });
  if ((answer !== "known" && answer !== "new") || !item.actor?.items.has(item.id ?? "")) return;
  await updatePaths(item, {
    "system.countedTo": answer === "known" && adds ? level : 0,
    ...("learnedAt" in plain.system && { "system.learnedAt": answer === "new" ? level : 1 }),
  });
}
