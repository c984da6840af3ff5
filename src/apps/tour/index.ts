import { SYSTEM_ID } from "../../platform/system.ts";
import type { Feature } from "../feature.ts";
import { startTour } from "./start-up.ts";

/** Dialogs remember their last use, so an empty memory marks a newcomer. */
function isNewcomer(): boolean {
  return Object.keys(game.settings.get(SYSTEM_ID, "lastChoices")).length === 0;
}

export const tour: Feature = {
  panels: [
    {
      id: "tour",
      types: ["character"],
      place: "fight",
      template: "tour/invitation",
      context: ({ isOwner, pack }) => (isOwner && !pack && isNewcomer() ? {} : undefined),
      actions: { start: startTour },
    },
  ],
};
