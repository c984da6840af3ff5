import { notifyOnError } from "../../platform/notifications.ts";
import type { Feature } from "../feature.ts";
import { PANELS } from "./panels.ts";
import { SECTIONS } from "./sections.ts";

export const advancement: Feature = {
  sections: SECTIONS,
  panels: PANELS,
  tools: [
    {
      id: "randomNpc",
      place: "actors",
      label: "Builder.Npc.title",
      icon: "fa-solid fa-dice",
      run: () => notifyOnError(async () => (await import("./random-npc.ts")).askForNpc()),
    },
  ],
};
