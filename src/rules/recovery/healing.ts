import type { Pool } from "../stats.ts";
import { parseDice } from "../dice/parse.ts";
import type { Play } from "../engine/play.ts";
import { phrase, who } from "../message.ts";
import { hasCondition, statOf, type Fighter } from "../fighter.ts";
import { refill } from "../powers/caster.ts";
import { MELEES_IN, periodsIn } from "../time.ts";
import { bodyScale } from "../protection/body.ts";
import { vitalsOf } from "../protection/vitals.ts";
import { wake } from "../saves/coma.ts";

/** Points regained, by pool. */
export type Gains = Partial<Record<Pool, number>>;

function bodyPools(fighter: Fighter): Pool[] {
  return bodyScale(fighter) === "md" ? ["mdc"] : ["hp", "sdc"];
}

export function isWounded(fighter: Fighter): boolean {
  return bodyPools(fighter).some((pool) => fighter.system[pool].value < statOf(fighter, pool));
}

export function gain(gains: Gains, fighter: Fighter, pool: Pool, amount: number): number {
  const gained = refill(fighter, pool, amount);
  gains[pool] = (gains[pool] ?? 0) + gained;
  return gained;
}

/** Hit points come back before S.D.C. */
function healPools(gains: Gains, fighter: Fighter, amount: number): void {
  bodyPools(fighter).reduce((left, pool) => left - gain(gains, fighter, pool, left), amount);
}

/** S.D.C. brings round only an NPC with no hit points filled in, which lives by it. */
function wakeIfHealed(play: Play, fighter: Fighter, gains: Gains): void {
  const healed = gains.hp || gains.mdc || (gains.sdc && statOf(fighter, "hp") === 0);
  if (healed && hasCondition(fighter, "coma") && !vitalsOf(fighter)) wake(play, fighter);
}

export function reportGains(play: Play, fighter: Fighter, gains: Gains, idle = "Outcome.RegainsNothing"): void {
  const gained = Object.entries(gains).filter(([, amount]) => amount > 0);
  for (const [pool, amount] of gained) play.conclude("Outcome.Regains", { amount, pool: phrase(`Stat.${pool}`) });
  if (!gained.length) play.conclude(idle);
  else wakeIfHealed(play, fighter, gains);
}

/** Heals the living by some points. */
export function heal(play: Play, fighter: Fighter, amount: number): void {
  const gains: Gains = {};
  if (!hasCondition(fighter, "dead") && fighter.type !== "machine") healPools(gains, fighter, amount);
  reportGains(play, fighter, gains);
}

/** One period of regeneration is rolled. A longer stretch takes the dice's average, rather than hundreds of rolls. */
export function regenerate(play: Play, fighter: Fighter, melees: number, gains: Gains, since = 0): void {
  const { amount, unit } = fighter.system.regeneration;
  const periods = periodsIn(melees, unit, since);
  if (!amount || !periods || hasCondition(fighter, "dead") || !isWounded(fighter)) return;
  const rolled = periods === 1 ? play.roll("regeneration", fighter, amount) : undefined;
  const points = Math.max(0, rolled?.value ?? Math.floor(parseDice(amount).mean * periods));
  healPools(gains, fighter, points);
  const data = { who: who(fighter), points };
  play.show({ key: "Line.Regenerates", data, terms: rolled ? [rolled] : [], privateTo: fighter.id });
}

/** In a fight, regeneration comes at the end of each melee that completes one of its periods. */
export function regenerateInFight(play: Play, fighter: Fighter): void {
  const period = MELEES_IN[fighter.system.regeneration.unit];
  const gains: Gains = {};
  const ended = fighter.melee ? fighter.melee.number - 1 : 1;
  if (ended % period === 0) regenerate(play, fighter, period, gains);
  wakeIfHealed(play, fighter, gains);
}
