import { writeCsv } from "../../importers/index.ts";
import { rowOf } from "../../importers/mapping/stored.ts";
import { renderTemplate, SYSTEM_ID } from "../../platform/system.ts";
import { t } from "../../platform/localize.ts";
import { keyOf } from "../../rules/advancement/names.ts";
import { RuleError } from "../../rules/errors.ts";
import { isRecord } from "../../rules/shapes/fill.ts";
import { isItemType } from "../../rules/shapes/make.ts";
import { download } from "../kit/download.ts";

const ours = (items: Item.Implementation[]) => items.filter(({ type }) => isItemType(type));

/** Saves the world's items, or one actor's, as CSV. */
export async function askToExport(): Promise<void> {
  const world = { id: "", name: t("Import.Export.World"), items: ours(game.items.contents) };
  const actors = game.actors.contents.map(({ id, name, items }) => ({ id, name, items: ours(items.contents) }));
  const owners = [world, ...actors.sort((first, second) => first.name.localeCompare(second.name))].filter(
    ({ items }) => items.length,
  );
  if (!owners.length) throw new RuleError("Import.Export.Nothing");
  const given: unknown = await foundry.applications.api.DialogV2.input({
    classes: [SYSTEM_ID, "lf-export"],
    window: { title: t("Import.Export.Title") },
    position: { width: 380 },
    content: await renderTemplate("import/export", { owners }),
    ok: { label: t("Import.Export.Save"), icon: "fa-solid fa-floppy-disk" },
  });
  const owner = isRecord(given) ? owners.find(({ id }) => id === given.owner) : undefined;
  if (!owner) return;
  const rows = owner.items.map((item) => rowOf(item.plain, item.img ?? "", item.toObject().effects));
  download(writeCsv(rows), "text/csv", `${(owner.id && keyOf(owner.name)) || SYSTEM_ID}-items.csv`);
}
