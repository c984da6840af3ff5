import type { StartUp } from "../feature.ts";

let registered: Promise<{ start(): Promise<unknown> }> | undefined;

function firstAttack() {
  return (registered ??= import("./first-attack.ts").then(({ registerTour }) => registerTour()));
}

export async function startTour(): Promise<void> {
  await (await firstAttack()).start();
}

export const tour: StartUp = {
  tools: [
    {
      id: "tour",
      place: "actors",
      label: "Tour.Open",
      icon: "fa-solid fa-signs-post",
      forPlayers: true,
      run: startTour,
    },
  ],
  init() {
    Hooks.once("ready", () => void firstAttack());
  },
};
