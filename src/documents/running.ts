/** What sheets, the tracker and tokens show of running effects. */
import { actorAt, flagOf } from "../platform/documents.ts";
import { iconPath } from "../platform/system.ts";
import { rowsOf } from "../rules/effects/active.ts";
import type { Row, Running } from "../rules/effects/fields.ts";
import type { Fighter } from "../rules/fighter.ts";

/** Foundry refuses a token whose picture is not one of these. */
const PICTURE = /\.(apng|avif|bmp|gif|jpe?g|png|svg|tiff|webp|webm|mp4|m4v|ogv)(\?.*)?$/i;

/** The picture of the item that started an effect. If that has gone, its Active Effect still has it. */
export function pictureOf(actor: Actor.Implementation, { id, by, item, switched }: Running): string {
  // The id of a power that a device carries starts with the device's.
  const source = (switched ? actor : actorAt(by))?.items.get(item.replace(/:.*/s, ""));
  return source?.img ?? actor.effects.find((effect) => flagOf(effect, "running.id") === id)?.img ?? iconPath("aura");
}

/** The rows of an effect that apply now. */
export function rowsIn({ derived }: Fighter, { id }: Running) {
  return derived.rows.filter(({ running }) => running?.id === id);
}

/** How a change of form looks: a blank picture or a size of 0 leaves the actor's own. */
export function lookOf(fighter: Fighter): Pick<Row<"form">, "img" | "size"> | undefined {
  const { row } = rowsOf(fighter, "form")[0] ?? {};
  const img = row?.img.trim() ?? "";
  return row && { img: PICTURE.test(img) ? img : "", size: row.size > 0 ? row.size : 0 };
}
