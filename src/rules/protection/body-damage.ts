import type { Play } from "../engine/play.ts";
import type { RuleSet } from "../engine/rule-set.ts";
import { phrase, who } from "../message.ts";
import type { Fighter } from "../fighter.ts";
import { bodyScale } from "./body.ts";
import { amountIn, type LocationDamage } from "./damage.ts";
import { checkVitals, dropVitalTimer } from "./vitals.ts";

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

export const bodyRules: RuleSet = {
  id: "body",
  protection: [{ id: "body", stage: "body", run: hurtBody }],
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
