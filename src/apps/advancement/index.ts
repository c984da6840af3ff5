import type { Feature } from "../feature.ts";
import { PANELS } from "./panels.ts";
import { SECTIONS } from "./sections.ts";

export const advancement: Feature = {
  sections: SECTIONS,
  panels: PANELS,
};
