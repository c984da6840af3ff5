import { warn } from "../../platform/notifications.ts";
import { phrase } from "../../rules/message.ts";
import { linksAttributes } from "../../rules/house-rules/mercury/linked-attributes.ts";
import { growsByPoints, onMercuryScale } from "../../rules/house-rules/mercury/options.ts";
import { skillsWithPoints } from "../../rules/house-rules/mercury/reconciling.ts";
import { act } from "../action/act.ts";
import type { Feature } from "../feature.ts";
import { BANDS_PANEL, STATS_PANEL, SCALE_PANEL } from "./stats.ts";
import { PRACTICE_PANEL, SPECIALTIES_PANEL } from "./skills.ts";

async function reconcileEveryone(): Promise<void> {
  const targets = game.actors
    .filter(({ fighter }) => skillsWithPoints(fighter).length > 0)
    .map(({ uuid }) => ({ id: uuid }));
  if (targets.length) await act(undefined, { kind: "reconcile", targets });
  else warn(phrase("Refusal.NothingToReconcile"));
}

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
  tools: [
    {
      id: "reconcile",
      place: "actors",
      label: "Mercury.ReconcileAll",
      icon: "fa-solid fa-arrow-trend-up",
      when: growsByPoints,
      run: reconcileEveryone,
    },
  ],
};
