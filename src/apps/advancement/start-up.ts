import { notifyOnError } from "../../platform/notifications.ts";
import type { StartUp } from "../feature.ts";

export const advancement: StartUp = {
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
