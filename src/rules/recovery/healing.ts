import { payOwed } from "../character/maxima.ts";
import type { Pool } from "../stats.ts";
import { parseDice } from "../dice/parse.ts";
import { rowsOf } from "../effects/active.ts";
import { allLayers, isEquipment, sourceOf, type Layer } from "../effects/layers.ts";
import { isSituational } from "../effects/rows.ts";
import type { Play } from "../engine/play.ts";
import { phrase, who } from "../message.ts";
import { hasCondition, itemById, statOf, type Fighter } from "../fighter.ts";
import { refill } from "../powers/caster.ts";
import { MELEES_IN, periodsIn, type TimeUnit } from "../time.ts";
import { bodyScale } from "../protection/body.ts";
import { vitalsOf, wake } from "../protection/vitals.ts";
import type { Upkeep } from "../round/upkeep.ts";

/** Points regained, by pool, and by all layers together. */
export type Gains = Partial<Record<Pool | "layers", number>>;

function bodyPools(fighter: Fighter): Pool[] {
  return bodyScale(fighter) === "md" ? ["mdc"] : ["hp", "sdc"];
}

export function isWounded(fighter: Fighter): boolean {
  const { system } = fighter;
  return bodyPools(fighter).some(
    (pool) => system[pool].value < statOf(fighter, pool) || system.owed.some((debt) => debt.pool === pool),
  );
}

export function gain(gains: Gains, fighter: Fighter, pool: Pool, amount: number): number {
  const gained = refill(fighter, pool, amount);
  payOwed(fighter, pool, gained, Math.max(0, amount - gained));
  gains[pool] = (gains[pool] ?? 0) + gained;
  return gained;
}

/** Hit points come back before S.D.C. Returns the points that are left over. */
function healPools(gains: Gains, fighter: Fighter, amount: number): number {
  return bodyPools(fighter).reduce((left, pool) => left - gain(gains, fighter, pool, left), amount);
}

/** The damaged layers that heal with the body: those of anything but equipment, and those of what does the healing. */
export function livingLayers(fighter: Fighter, healer = ""): Layer[] {
  return allLayers(fighter).filter(({ active, source, value, max }) => {
    const item = itemById(fighter, active.item);
    return value < max && (source === healer || (item !== undefined && !isEquipment(item)));
  });
}

export function mendLayers(gains: Gains, layers: Layer[], amount: number): void {
  let left = amount;
  for (const layer of layers) {
    const mended = Math.min(left, layer.max - layer.value);
    if (mended <= 0) continue;
    layer.value += mended;
    left -= mended;
    gains.layers = (gains.layers ?? 0) + mended;
  }
}

/** S.D.C. brings round only an NPC with no hit points filled in, which lives by it. */
function wakeIfHealed(play: Play, fighter: Fighter, gains: Gains): void {
  const healed = gains.hp || gains.mdc || (gains.sdc && statOf(fighter, "hp") === 0);
  if (healed && hasCondition(fighter, "coma") && !vitalsOf(fighter)) wake(play, fighter);
}

export function reportGains(play: Play, fighter: Fighter, gains: Gains, idle = "Outcome.RegainsNothing"): void {
  const gained = Object.entries(gains).filter(([, amount]) => amount > 0);
  for (const [pool, amount] of gained) {
    play.conclude("Outcome.Regains", {
      amount,
      pool: phrase(pool === "layers" ? "Protection.Layers" : `Stat.${pool}`),
    });
  }
  if (!gained.length) play.conclude(idle);
  else wakeIfHealed(play, fighter, gains);
}

/** Heals the living by some points. */
export function heal(play: Play, fighter: Fighter, amount: number): void {
  const gains: Gains = {};
  if (!hasCondition(fighter, "dead") && fighter.type !== "machine")
    mendLayers(gains, livingLayers(fighter), healPools(gains, fighter, amount));
  reportGains(play, fighter, gains);
}

interface Regeneration {
  dice: string;
  unit: TimeUnit;
  /** The item or the running effect that gives it. */
  source: string;
  /** The melees for which it still runs; 0 for no limit. */
  melees: number;
}

/** The stored field and every row, each of which heals by itself. Their order is not that of the items. */
function regenerationsOf(fighter: Fighter): Regeneration[] {
  const { amount, unit } = fighter.system.regeneration;
  const own = amount ? [{ dice: amount, unit, source: "", melees: 0 }] : [];
  if (!fighter.derived.rows.length) return own;
  const rows = rowsOf(fighter, "regenerate")
    .filter(({ row }) => row.dice && !isSituational(row))
    .map((active) => ({
      dice: active.row.dice,
      unit: active.row.unit,
      source: sourceOf(active),
      melees: active.running?.melees ?? 0,
    }));
  return [...own, ...rows.sort((first, second) => (JSON.stringify(first) < JSON.stringify(second) ? -1 : 1))];
}

/** One period of regeneration is rolled. A longer stretch takes the dice's average, rather than hundreds of rolls. */
function regenerateBy(
  play: Play,
  fighter: Fighter,
  { dice, source }: Regeneration,
  periods: number,
  gains: Gains,
): void {
  const layers = livingLayers(fighter, source);
  if (!periods || hasCondition(fighter, "dead") || !(isWounded(fighter) || layers.length)) return;
  const rolled = periods === 1 ? play.roll("regeneration", fighter, dice) : undefined;
  const points = Math.max(0, rolled?.value ?? Math.floor(parseDice(dice).mean * periods));
  mendLayers(gains, layers, healPools(gains, fighter, points));
  const data = { who: who(fighter), points };
  play.show({ key: "Line.Regenerates", data, terms: rolled ? [rolled] : [], privateTo: fighter.id });
}

/** Regenerates over some melees. A period that they begin in the middle of, `since` melees in, counts when it ends. */
export function regenerate(play: Play, fighter: Fighter, melees: number, gains: Gains, since = 0): void {
  for (const each of regenerationsOf(fighter))
    regenerateBy(play, fighter, each, periodsIn(melees, each.unit, since), gains);
}

/** In a fight, regeneration comes at the end of each melee that completes one of its periods. */
function periodsInMelee({ melee }: Fighter, { unit }: Regeneration): number {
  return Number((melee ? melee.number - 1 : 1) % MELEES_IN[unit] === 0);
}

export function regenerateInFight(play: Play, fighter: Fighter): void {
  const gains: Gains = {};
  for (const each of regenerationsOf(fighter)) regenerateBy(play, fighter, each, periodsInMelee(fighter, each), gains);
  wakeIfHealed(play, fighter, gains);
}

/** Timers run down before anyone regenerates, so an effect that is about to run out heals now for the time it has left. */
export function regenerateBeforeEnding({ play, fighter, melees, since }: Upkeep): void {
  if (!fighter.system.running.length) return;
  const gains: Gains = {};
  for (const each of regenerationsOf(fighter)) {
    if (!each.melees || each.melees > melees) continue;
    const byTracker = melees === 1 && since === undefined;
    const periods = byTracker ? periodsInMelee(fighter, each) : periodsIn(each.melees, each.unit, since);
    regenerateBy(play, fighter, each, periods, gains);
  }
  wakeIfHealed(play, fighter, gains);
}
