import { diceSpentInCombat } from "../../documents/action-dice.ts";
import { t } from "../../platform/localize.ts";
import { ruleOptions } from "../../platform/settings.ts";
import { poolSize } from "../../rules/house-rules/fused-grenades/action-dice.ts";
import { actionDice } from "../../rules/house-rules/fused-grenades/options.ts";

/** What is left of the pool of action dice, for the GM alone. */
export function poolText(combat: Combat.Implementation): string {
  if (!game.user.isGM || !actionDice.of(ruleOptions())) return "";
  const total = poolSize.of(ruleOptions());
  return t("ActionDice.Pool", { left: Math.max(0, total - diceSpentInCombat(combat)), total });
}
