import type { StartUp } from "../feature.ts";
import { watchMachines } from "./hooks.ts";

export const machines: StartUp = { init: watchMachines };
