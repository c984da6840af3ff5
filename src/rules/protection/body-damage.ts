import type { Play } from "../engine/play.ts";
import type { RuleSet } from "../engine/rule-set.ts";
import { phrase, who } from "../message.ts";
import type { Fighter } from "../fighter.ts";
import { bodyScale, fleshScale } from "./body.ts";
import { amountIn, bruiseFelt, type LocationDamage } from "./damage.ts";
import { checkVitals, dropVitalTimer } from "./vitals.ts";

function reducePool(play: Play, victim: Fighter, pool: "sdc" | "hp" | "mdc", lost: number): void {
  if (lost <= 0) return;
  victim.system[pool].value -= lost;
  const data = { who: who(victim), lost, pool: phrase(`Stat.${pool}`), left: victim.system[pool].value };
  play.show({ key: "Line.PoolLoses", data, privateTo: victim.id });
}

/** The points of the body's own scale that have come past every layer. */
function reaching(locationDamage: LocationDamage): number {
  const { victim, leak, bruise } = locationDamage;
  return amountIn(locationDamage, fleshScale(victim)) + leak + bruiseFelt(locationDamage, bruise);
}

/** A body is one pool. Of a hit that is repeated at several locations it takes the worst, and never more than the hit. */
function takeOnce(locationDamage: LocationDamage): void {
  const { play, victim, damage, share, factor = 1 } = locationDamage;
  const { overlap } = share;
  if (!overlap || !factor || victim.type === "machine") return;
  const [scale, all] = [fleshScale(victim), reaching(locationDamage)];
  const most = Math.round(amountIn({ play, damage, amount: overlap.most, scale: overlap.scale }, scale) * factor);
  const before = damage.worst.get(overlap) ?? 0;
  const worst = Math.max(before, Math.min(all, most));
  damage.worst.set(overlap, worst);
  if (worst - before === all) return;
  // The card's face counts the points that have come through in full only once, too.
  const repeats = Math.min(all - (worst - before), amountIn(locationDamage, scale));
  damage.dealt -= amountIn({ play, damage, amount: Math.round(repeats / factor), scale }, damage.scale);
  Object.assign(locationDamage, { amount: worst - before, scale, leak: 0, bruise: 0 });
  if (!play.report.lines.some(({ key }) => key === "Line.OnePool"))
    play.show({ key: "Line.OnePool", data: { who: who(victim) }, privateTo: victim.id });
}

function hurtBody(locationDamage: LocationDamage): void {
  const { play, victim } = locationDamage;
  locationDamage.taken = reaching(locationDamage);
  locationDamage.damage.penetrated += bruiseFelt(locationDamage, locationDamage.bruise);
  if (bodyScale(victim) === "md") return reducePool(play, victim, "mdc", locationDamage.taken);
  const sdcLost = locationDamage.toHitPoints ? 0 : Math.min(locationDamage.taken, Math.max(0, victim.system.sdc.value));
  reducePool(play, victim, "sdc", sdcLost);
  reducePool(play, victim, "hp", locationDamage.taken - sdcLost);
}

export const bodyRules: RuleSet = {
  id: "body",
  protection: [
    { id: "lf-onePool", stage: "location", run: takeOnce },
    { id: "body", stage: "body", run: hurtBody },
  ],
  upkeep: [{ id: "lf-vitals", stage: "timers", before: "timers", run: ({ fighter }) => dropVitalTimer(fighter) }],
  damage: [
    {
      id: "vitals",
      stage: "effects",
      run({ play, victim, taken }) {
        if (taken > 0) checkVitals(play, victim);
      },
    },
  ],
};
