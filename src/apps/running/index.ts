import type { Feature } from "../feature.ts";
import { RUNNING_PANEL } from "./panel.ts";

export const running: Feature = { panels: [RUNNING_PANEL] };
