import type { RuleSet } from "../engine/rule-set.ts";
import { ammunitionRules } from "./ammunition.ts";
import { boardingRules } from "./boarding.ts";
import { cockpitRules } from "./cockpit.ts";
import { machineStatRules } from "./stats.ts";
import { gunneryRules } from "./gunnery.ts";
import { machineHeatRules } from "./heat.ts";
import { hullRules } from "./hull.ts";
import { internalRules } from "./internal.ts";
import { movementRules } from "./movement.ts";
import { MACHINE_OPTIONS } from "./options.ts";
import { pilotingRules } from "./piloting.ts";
import { repairRules } from "./repairs.ts";
import { targetingRules } from "./targeting.ts";

export const MACHINE_RULES: RuleSet[] = [
  { id: "machines", options: MACHINE_OPTIONS },
  machineStatRules,
  boardingRules,
  targetingRules,
  gunneryRules,
  movementRules,
  pilotingRules,
  hullRules,
  internalRules,
  ammunitionRules,
  machineHeatRules,
  repairRules,
  cockpitRules,
];
