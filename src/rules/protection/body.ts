import { addCondition, removeCondition } from "../character/conditions.ts";
import type { Scale } from "../dice/parse.ts";
import type { Play } from "../engine/play.ts";
import type { RuleSet } from "../engine/rule-set.ts";
import { phrase, who } from "../message.ts";
import { hasCondition, statOf, type Fighter } from "../fighter.ts";
import { amountIn, type LocationDamage } from "./damage.ts";

/** A creature with any M.D.C. of its own is a mega-damage being. */
export function bodyScale(fighter: Fighter): Scale {
  return statOf(fighter, "mdc") > 0 ? "md" : "sdc";
}

/** The pool whose loss kills. */
export function lifePool(fighter: Fighter): "hp" | "mdc" {
  return bodyScale(fighter) === "md" ? "mdc" : "hp";
}

function reducePool(play: Play, victim: Fighter, pool: "sdc" | "hp" | "mdc", lost: number): void {
  if (lost <= 0) return;
  victim.system[pool].value -= lost;
  const data = { who: who(victim), lost, pool: phrase(`Stat.${pool}`), left: victim.system[pool].value };
  play.show({ key: "Line.PoolLoses", data, privateTo: victim.id });
}

function hurtBody(locationDamage: LocationDamage): void {
  const { play, victim } = locationDamage;
  const scale = bodyScale(victim);
  locationDamage.taken = amountIn(locationDamage, scale) + locationDamage.leak;
  if (locationDamage.amount && !locationDamage.taken) play.conclude("Outcome.Harmless");
  if (scale === "md") return reducePool(play, victim, "mdc", locationDamage.taken);
  const sdcLost = locationDamage.toHitPoints ? 0 : Math.min(locationDamage.taken, Math.max(0, victim.system.sdc.value));
  reducePool(play, victim, "sdc", sdcLost);
  reducePool(play, victim, "hp", locationDamage.taken - sdcLost);
}

/** Coma at zero; death past minus P.E. */
export function checkVitals(play: Play, victim: Fighter): void {
  const left = victim.system[lifePool(victim)].value;
  if (left > 0 || hasCondition(victim, "dead")) return;
  if (left < -statOf(victim, "pe")) {
    removeCondition(play, victim, "coma");
    addCondition(play, victim, "dead");
    play.conclude("Outcome.Dead");
  } else if (!hasCondition(victim, "coma")) {
    addCondition(play, victim, "coma");
    play.conclude("Outcome.Coma");
  }
}

export const bodyRules: RuleSet = {
  id: "body",
  protection: [{ id: "body", stage: "body", run: hurtBody }],
  damage: [
    {
      id: "vitals",
      stage: "effects",
      run({ play, victim, taken }) {
        // An NPC whose hit points were never filled in falls when its S.D.C. is gone, not at the first scratch.
        const standsOnSdc = bodyScale(victim) === "sdc" && victim.system.hp.value === 0 && victim.system.sdc.value > 0;
        if (taken > 0 && !(standsOnSdc && statOf(victim, "hp") === 0)) checkVitals(play, victim);
      },
    },
  ],
};
