import type { Feature } from "../feature.ts";
import { describePower } from "./advice.ts";
import { CASTER_PANEL, STATUS_PANEL } from "./panels.ts";
import { SECTIONS } from "./sections.ts";

export const powers: Feature = {
  sections: SECTIONS,
  panels: [STATUS_PANEL, CASTER_PANEL],
  advise: describePower,
};
