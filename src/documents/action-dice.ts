import { flagOf } from "../platform/documents.ts";
import { ruleOptions } from "../platform/settings.ts";
import { blankRecord, type Melee, type MeleeRecord } from "../rules/fighter.ts";
import { actionDice } from "../rules/house-rules/fused-grenades/options.ts";
import { diceSpentOn } from "../rules/round/dice-spent.ts";
import { isRecord } from "../rules/shapes/fill.ts";

/** The GM's action dice spent in a combat: the sum over every combatant's record of every melee. */
export function diceSpentInCombat(combat: Combat.Implementation): number {
  return combat.combatants.contents
    .flatMap((combatant) => Object.values(flagOf(combatant, "melees") ?? {}))
    .reduce((sum: number, record) => sum + (isRecord(record) ? diceSpentOn({ ...blankRecord(), ...record }) : 0), 0);
}

/** What a fighter's `melee` has to know of the pool. Nothing, while none is kept. */
export function diceBesides(combat: Combat.Implementation, now: MeleeRecord): Pick<Melee, "diceElsewhere"> {
  return actionDice.of(ruleOptions()) ? { diceElsewhere: diceSpentInCombat(combat) - diceSpentOn(now) } : {};
}
