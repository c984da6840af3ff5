import type { StartUp, Tool } from "../feature.ts";

const tool = (place: Tool["place"]): Tool => ({
  id: "simulator",
  place,
  label: "Simulator.Open",
  icon: "fa-solid fa-chart-simple",
  run: async () => (await import("./simulator.ts")).openSimulator(place === "tracker"),
});

export const simulator: StartUp = { tools: [tool("tracker"), tool("actors")] };
