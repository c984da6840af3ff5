import { growsByPoints } from "../../rules/house-rules/mercury/options.ts";
import type { StartUp } from "../feature.ts";

export const mercury: StartUp = {
  tools: [
    {
      id: "reconcile",
      place: "actors",
      label: "Mercury.ReconcileAll",
      icon: "fa-solid fa-arrow-trend-up",
      when: growsByPoints,
      run: async () => (await import("./reconcile.ts")).reconcileEveryone(),
    },
  ],
};
