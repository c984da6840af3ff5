import { dropOnGear } from "../../apps/abilities/carried.ts";
import { closestTo } from "../../apps/kit/events.ts";
import { notifyOnError } from "../../platform/notifications.ts";
import type { Sheet } from "../shared/sheet.ts";

/** Foundry takes no dropped item on an item's sheet, so a device listens for its powers itself. */
export function bindItemDrops(sheet: Sheet<Item.Implementation>): void {
  if (sheet.document.type !== "gear") return;
  sheet.element.addEventListener("dragover", (event) => event.preventDefault());
  sheet.element.addEventListener("drop", (event) => {
    // A drop into the description makes a link there.
    if (!sheet.isEditable || closestTo(event, "prose-mirror")) return;
    void notifyOnError(() => dropOnGear(sheet.document, event));
  });
}
