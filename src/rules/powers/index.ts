import { runningRules } from "../effects/running.ts";
import type { RuleSet } from "../engine/rule-set.ts";
import { layerRules } from "../protection/layers.ts";
import { castRules } from "./cast.ts";
import { concentrationRules } from "./concentration.ts";
import { disruptionRules } from "./disruption.ts";
import { drawingRules } from "./drawing.ts";
import { effectRules } from "./effects.ts";
import { zoneRules } from "./enter-zone.ts";
import { leyEnergyRules } from "./ley-energy.ts";
import { leyLineRules } from "./ley-lines.ts";
import { declarationRules } from "./casting-time.ts";

/** Magic and psionics. */
export const POWER_RULES: RuleSet[] = [
  castRules,
  declarationRules,
  concentrationRules,
  disruptionRules,
  effectRules,
  zoneRules,
  layerRules,
  runningRules,
  leyLineRules,
  drawingRules,
  leyEnergyRules,
];
