import type { Feature } from "../feature.ts";
import { describeUse } from "./advice.ts";
import { CARRIED_PANEL } from "./carried.ts";
import { SECTIONS } from "./sections.ts";

export const abilities: Feature = { sections: SECTIONS, panels: [CARRIED_PANEL], advise: describeUse };
