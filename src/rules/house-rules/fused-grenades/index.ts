import type { RuleSet } from "../../engine/rule-set.ts";
import { phrase } from "../../message.ts";
import { blasts } from "../../shooting/explosives.ts";
import { actionDiceRules } from "./action-dice.ts";
import { deadlyRules } from "./deadly.ts";
import { handlingRules } from "./handling.ts";
import { injuryRules } from "./injury.ts";
import { grenadeFuses } from "./options.ts";
import { throwingRules } from "./throwing.ts";

export const FUSED_GRENADE_RULES: RuleSet[] = [
  {
    id: "fusedGrenades",
    conflicts: [
      {
        holds: (options) => grenadeFuses.of(options) && !blasts.of(options),
        reason: phrase("Conflict.fusesWithoutBlasts"),
      },
    ],
    presets: [
      {
        id: "fusedGrenades",
        addOn: true,
        options: { grenadeFuses: true, lastingInjury: true, deadlySituations: true, castingRate: "onePerRound" },
      },
    ],
  },
  throwingRules,
  handlingRules,
  deadlyRules,
  injuryRules,
  actionDiceRules,
];
