import { closestTo } from "../../apps/kit/events.ts";
import { commandOf, type Sheet } from "../shared/sheet.ts";
import { showMenu } from "./actions.ts";

/** Hides the rows of a list that do not hold every word typed above it. */
export function applyFilters(element: HTMLElement): void {
  for (const input of element.querySelectorAll<HTMLInputElement>("input[data-filter]")) {
    const words = input.value.toLowerCase().split(/\s+/);
    const list = input.closest("section");
    const rows = [...(list?.querySelectorAll<HTMLElement>("[data-item-id]") ?? [])];
    for (const row of rows) {
      const text = row.querySelector(".lf-item-text")?.textContent?.toLowerCase() ?? "";
      row.hidden = !words.every((word) => text.includes(word));
    }
    list?.querySelector("[data-no-match]")?.toggleAttribute(
      "hidden",
      rows.some(({ hidden }) => !hidden),
    );
  }
}

function dragCommand(actor: Actor.Implementation, event: DragEvent): void {
  const button = closestTo(event, "[data-action=act][draggable=true]");
  if (!button) return;
  // Otherwise the row around the button would replace the drag data with its item.
  event.stopPropagation();
  const label = button.dataset.label ?? button.ariaLabel ?? button.textContent?.trim();
  const data = { type: "LeyfallCommand", actor: actor.uuid, ...commandOf(button), label };
  event.dataTransfer?.setData("text/plain", JSON.stringify(data));
}

export function bindActorSheet(sheet: Sheet<Actor.Implementation>): void {
  const { element } = sheet;
  element.addEventListener("dragstart", (event) => dragCommand(sheet.document, event), true);
  element.addEventListener("input", (event) => closestTo(event, "[data-filter]") && applyFilters(element));
  element.addEventListener("contextmenu", (event) => {
    const button = closestTo(event, "[data-item-id]")?.querySelector<HTMLElement>("[data-action=menu]");
    if (!button || !sheet.isEditable || closestTo(event, "input")) return;
    event.preventDefault();
    const show = () => void showMenu(sheet.document, button);
    // Some platforms fire this event on the press. The release would then close the menu, so wait for it.
    if (event.buttons) element.addEventListener("pointerup", show, { once: true });
    else show();
  });
}
