import { notifyOnError } from "../platform/notifications.ts";
import { ruleOptions } from "../platform/settings.ts";
import { t } from "../platform/localize.ts";
import type { Tool } from "./feature.ts";
import { START_UPS } from "./start-up.ts";

function buttonFor({ id, label, icon, run }: Tool): HTMLButtonElement {
  const button = Object.assign(document.createElement("button"), { type: "button", className: "lf-button" });
  const glyph = Object.assign(document.createElement("i"), { className: icon, ariaHidden: "true" });
  button.dataset.tool = id;
  button.append(glyph, t(label.replace(/^LEYFALL\./, "")));
  button.addEventListener("click", () => void notifyOnError(run));
  return button;
}

function addTools(place: Tool["place"], element: HTMLElement): void {
  const tools = START_UPS.flatMap((area) => area.tools ?? []).filter(
    (tool) => tool.place === place && (tool.forPlayers || game.user.isGM) && (tool.when?.(ruleOptions()) ?? true),
  );
  element.querySelector(".lf-sidebar-tools")?.remove();
  if (!tools.length) return;
  const bar = Object.assign(document.createElement("div"), { className: "leyfall lf-sidebar-tools" });
  bar.append(...tools.map(buttonFor));
  (element.querySelector("header") ?? element).append(bar);
}

/** Puts each feature's buttons in the sidebar. */
export function registerTools(): void {
  Hooks.on("renderActorDirectory", (_app, element) => addTools("actors", element));
  Hooks.on("renderItemDirectory", (_app, element) => addTools("items", element));
  Hooks.on("renderCombatTracker", (_app, element) => addTools("tracker", element));
}
