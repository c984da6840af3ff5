import { linksAttributes } from "../../rules/house-rules/mercury/linked-attributes.ts";
import { growsByPoints, onMercuryScale } from "../../rules/house-rules/mercury/options.ts";
import type { Feature } from "../feature.ts";
import { BANDS_PANEL, STATS_PANEL, SCALE_PANEL } from "./stats.ts";
import { PRACTICE_PANEL, SPECIALTIES_PANEL } from "./skills.ts";

const isRolled = (_path: string, { system }: { system: object }) => "base" in system && system.base !== 0;

export const mercury: Feature = {
  sections: [
    { id: "naturalCaps", types: ["character"], when: onMercuryScale, paths: ["naturalCaps"] },
    { id: "linkedAttribute", types: ["skill"], when: linksAttributes, paths: ["linkedAttribute"], shows: isRolled },
    {
      id: "practice",
      types: ["skill"],
      when: growsByPoints,
      paths: ["practice.points", "practice.gained"],
      shows: isRolled,
    },
  ],
  panels: [STATS_PANEL, BANDS_PANEL, SCALE_PANEL, PRACTICE_PANEL, SPECIALTIES_PANEL],
};
