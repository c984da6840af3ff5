export { ACTOR_ACTIONS, scopeOf } from "./actor/actions.ts";
export { whyDropRefused } from "./actor/drops.ts";
export { applyFilters, bindActorSheet } from "./actor/listeners.ts";
export { stowIfSecondSuit } from "./actor/suits.ts";
export { board } from "../apps/machines/board.ts";
export { ITEM_ACTIONS } from "./item/rows/actions.ts";
export { MACHINE_ACTIONS } from "./machine/actions.ts";
export { drawPanels, enrich } from "./shared/extensions.ts";
export { bindSheet, enableViewControls, loadPartials, redraw, storeChange } from "./shared/sheet.ts";
