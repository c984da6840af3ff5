import { addCondition, dropTimer, removeCondition } from "../character/conditions.ts";
import { rederiveWithPools, type Paid } from "../character/maxima.ts";
import type { Play } from "../engine/play.ts";
import { hasCondition, statOf, type Fighter } from "../fighter.ts";
import { isMachine } from "../machines/crew.ts";
import { hullPool, isDestroyed, mainBody } from "../machines/locations.ts";
import { lifePool } from "./body.ts";

/** The conditions that follow from the pools. A wrecked machine is `dead`. */
export const VITAL_CONDITIONS: readonly string[] = ["coma", "dead"];

/** Coma at zero; death past minus P.E. A machine is wrecked with its main body. */
function conditionAtPools(fighter: Fighter): string | undefined {
  if (isMachine(fighter)) return isDestroyed(mainBody(fighter)) ? "dead" : undefined;
  const pool = lifePool(fighter);
  const left = fighter.system[pool].value;
  // An NPC whose hit points were never filled in falls when its S.D.C. is gone, not at the first scratch.
  const standsOnSdc = left === 0 && statOf(fighter, pool) === 0 && fighter.system.sdc.value > 0;
  if (left > 0 || standsOnSdc) return undefined;
  return left < -statOf(fighter, "pe") ? "dead" : "coma";
}

function isBlank(fighter: Fighter): boolean {
  const pools = isMachine(fighter) ? [hullPool(fighter)] : [lifePool(fighter), "sdc" as const];
  return pools.every((pool) => fighter.system[pool].value === 0 && statOf(fighter, pool) === 0);
}

/** The condition that the pools alone call for. An actor whose pools were never filled in has none. */
export function vitalsOf(fighter: Fighter): string | undefined {
  return isBlank(fighter) ? undefined : conditionAtPools(fighter);
}

export function kill(play: Play, victim: Fighter): void {
  removeCondition(play, victim, "coma");
  addCondition(play, victim, "dead");
  play.conclude(isMachine(victim) ? "Outcome.Wrecked" : "Outcome.Dead");
}

/** Call it after a fighter has lost points. Having had some to lose, its pools count even if they have no maximum. */
export function checkVitals(play: Play, victim: Fighter): void {
  const due = conditionAtPools(victim);
  if (!due || hasCondition(victim, "dead") || hasCondition(victim, due)) return;
  if (due === "dead") return kill(play, victim);
  addCondition(play, victim, "coma");
  play.conclude("Outcome.Coma");
}

/** Call it after a fighter's P.E. may have fallen, since that can kill someone in a coma. */
export function checkComa(play: Play, fighter: Fighter): void {
  if (hasCondition(fighter, "coma") && vitalsOf(fighter) === "dead") checkVitals(play, fighter);
}

export function wake(play: Play, fighter: Fighter): void {
  removeCondition(play, fighter, "coma");
  play.conclude("Outcome.ComesRound");
}

/** Call it once effects have started or ended. A coma that is down to the pools follows them, into another body too. */
export function rederiveWithVitals(play: Play, fighter: Fighter, paid?: Paid): void {
  const [was, life] = [vitalsOf(fighter), lifePool(fighter)];
  rederiveWithPools(play, fighter, paid);
  const due = vitalsOf(fighter);
  if (was && !due && hasCondition(fighter, "coma")) wake(play, fighter);
  else if (due && life !== lifePool(fighter)) checkVitals(play, fighter);
  else checkComa(play, fighter);
}

/** A coma that was given for some melees does not run out while the pools call for one. */
export function dropVitalTimer(fighter: Fighter): void {
  const due = fighter.system.timers.length ? vitalsOf(fighter) : undefined;
  if (due) dropTimer(fighter, due);
}
