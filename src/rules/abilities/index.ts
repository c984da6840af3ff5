import type { Attack } from "../attack/attack-context.ts";
import { switchOf } from "../effects/active.ts";
import type { RuleSet } from "../engine/rule-set.ts";
import { RuleError } from "../errors.ts";
import { isItem, type Fighter, type ItemData } from "../fighter.ts";
import { who } from "../message.ts";
import { landPower } from "../powers/effects.ts";
import { deviceOf, recharge, whyDeviceFails, whyNoRecharge } from "./devices.ts";
import { suitsForm } from "./forms.ts";
import { collectGranted, powersIn, reachesOut } from "./granted.ts";
import { passTimeForAbilities, whyLacking, whySpent, type Ability } from "./limits.ts";
import { hasSwitch, switchOff, whyNoSwitch } from "./switches.ts";
import { switchOn, useItem } from "./use.ts";

/** It only carries rows that hold by themselves, so there is nothing to press. */
export function isPassive(ability: Ability): boolean {
  const { cost, uses, effects } = ability.system;
  return Object.keys(effects).length > 0 && !cost && !uses.max && !hasSwitch(ability) && !reachesOut(ability.system);
}

function isAtHand(fighter: Fighter, ability: Ability): boolean {
  return !whyLacking(fighter, ability) && !whySpent(fighter, ability);
}

/** Energy is not asked about: a sheet does not draw its buttons again when only a pool changes. */
function mayUse(fighter: Fighter, item: ItemData | undefined): boolean {
  if (isItem(item, "ability")) {
    const isUsed = hasSwitch(item) ? reachesOut(item.system) && !whyNoSwitch(fighter, item) : !isPassive(item);
    return isUsed && isAtHand(fighter, item);
  }
  if (isItem(item, "gear"))
    return item.system.equipped && powersIn(item).some((power) => !whyDeviceFails(fighter, item, power));
  const device = deviceOf(fighter, item);
  return device !== undefined && isItem(item, "power") && !whyDeviceFails(fighter, device, item);
}

function maySwitchOn(fighter: Fighter, item: ItemData | undefined): boolean {
  if (!item || item.type === "power" || whyNoSwitch(fighter, item)) return false;
  return item.type !== "ability" || (!reachesOut(item.system) && isAtHand(fighter, item));
}

function refuseIfWrongForm({ attacker, item }: Attack): void {
  if (item && !suitsForm(attacker, item))
    throw new RuleError("Refusal.WrongForm", { who: who(attacker), name: item.name });
}

/** Abilities, switches, devices, and the weapons that rows give. */
export const abilityRules: RuleSet = {
  id: "lf-abilities",
  derive: [
    { id: "lf-granted", stage: "base", after: "lf-rows", run: ({ fighter, world }) => collectGranted(fighter, world) },
  ],
  attack: [{ id: "lf-form", stage: "limits", run: refuseIfWrongForm }],
  upkeep: [{ id: "lf-abilities", stage: "timers", before: "boons", run: passTimeForAbilities }],
  commands: [
    { id: "lf-use", icon: "fa-solid fa-bolt", targeted: true, offered: mayUse, open: useItem, land: landPower },
    { id: "lf-switchOn", icon: "fa-solid fa-toggle-off", offered: maySwitchOn, open: switchOn, land: landPower },
    {
      id: "lf-switchOff",
      icon: "fa-solid fa-toggle-on",
      quick: true,
      offered: (fighter, item) => item !== undefined && switchOf(fighter, item.id) !== undefined,
      open: switchOff,
    },
    {
      id: "lf-recharge",
      icon: "fa-solid fa-charging-station",
      offered: (_fighter, item) => isItem(item, "gear") && !whyNoRecharge(item),
      open: recharge,
    },
  ],
};
