import { addPopover, placeBeside } from "../../apps/kit/floating.ts";
import { renderTemplate } from "../../platform/system.ts";

/** A line of a menu: an action of the sheet, with the data that it reads. */
export interface MenuEntry {
  action: string;
  label: string;
  icon: string;
  item?: string;
  kind?: string;
  given?: string;
  types?: string;
}

const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };

function step(menu: HTMLElement, event: KeyboardEvent): void {
  const [buttons, by] = [[...menu.querySelectorAll("button")], STEPS[event.key]];
  if (!by) return;
  // Otherwise Foundry would pan the scene on an arrow key.
  event.stopPropagation();
  event.preventDefault();
  buttons.at((buttons.findIndex((button) => button.matches(":focus")) + by) % buttons.length)?.focus();
}

/** Menus are drawn when they are opened, so that a long list of items does not carry one for each. */
export async function openMenu(anchor: HTMLElement, entries: MenuEntry[]): Promise<void> {
  const [root, html] = [anchor.closest<HTMLElement>(".application"), await renderTemplate("sheets/menu", { entries })];
  if (!root?.isConnected) return;
  root.querySelector(".lf-menu")?.remove();
  const menu = addPopover(root, "lf-pop lf-menu", "auto");
  Object.assign(menu, { role: "menu", innerHTML: html });
  menu.addEventListener("click", () => menu.hidePopover());
  menu.addEventListener("keydown", (event) => step(menu, event));
  menu.showPopover();
  placeBeside(menu, anchor);
  menu.querySelector("button")?.focus();
}
