/** Damage against the layers that effect rows give. */
import { hasTag } from "../attack/tags.ts";
import { removeCondition } from "../character/conditions.ts";
import { runningOn } from "../effects/active.ts";
import type { Row } from "../effects/fields.ts";
import { allLayers, type Layer } from "../effects/layers.ts";
import { setRunning } from "../effects/running.ts";
import type { RuleSet } from "../engine/rule-set.ts";
import { RuleError } from "../errors.ts";
import type { Fighter } from "../fighter.ts";
import { who } from "../message.ts";
import { kindsOf, soak, type Damage, type LocationDamage } from "./damage.ts";
import { meetRowsOf } from "./immunities.ts";
import { layersOver } from "./plates.ts";

/** The layers that powers have put on a fighter. */
function castLayers(fighter: Fighter): Layer[] {
  return allLayers(fighter).filter(({ active }) => !active.item);
}

/** A layer that was put on a fighter is gone with its last point, and so is an effect that gave nothing else. */
function dropSpent({ play, victim }: Damage): void {
  const spent: Row[] = castLayers(victim).flatMap(({ active, value }) => (value ? [] : active.row));
  if (!spent.length) return;
  const left = runningOn(victim).flatMap((running) => {
    const rows = Object.entries(running.effects).filter(([, row]) => !spent.includes(row));
    if (rows.length === Object.keys(running.effects).length) return running;
    return rows.length ? { ...running, effects: Object.fromEntries(rows) } : [];
  });
  setRunning(play, victim, left);
}

/** Such a field never fails, and lets nothing through while it has a point left. */
function hitFields(locationDamage: LocationDamage): void {
  const { play, victim, location, damage } = locationDamage;
  if (!victim.derived.rows.length || hasTag(damage, "bypassField")) return;
  for (const field of layersOver({ victim, location, tags: damage.tags }, "field", kindsOf(damage))) {
    if (field.value) meetRowsOf(locationDamage, field.source);
    if (!field.value || !locationDamage.amount) continue;
    const lost = soak(locationDamage, field, field.scale);
    play.show({ key: "Line.FieldTakes", data: { name: field.name, lost, left: field.value }, privateTo: victim.id });
    const outcome = field.value ? "Outcome.FieldHolds" : "Outcome.FieldDrained";
    if (lost && !play.report.outcome.some(({ key }) => key === outcome)) play.conclude(outcome);
  }
}

export const layerRules: RuleSet = {
  id: "wards",
  conditions: [{ id: "warded", icon: "magic-shield", altersFigures: true }],
  damage: [{ id: "lf-spentLayers", stage: "absorb", run: dropSpent }],
  protection: [{ id: "ward", stage: "field", run: hitFields }],
  commands: [
    {
      id: "dropWard",
      icon: "fa-solid fa-shield-halved",
      quick: true,
      offered: (fighter, item) => !item && castLayers(fighter).length > 0 && [{ minor: true }],
      open(play, command) {
        const fighter = play.fighter(command.actor);
        const fields = castLayers(fighter);
        if (!fields.length) throw new RuleError("Refusal.NoWard", { who: who(fighter) });
        for (const { name } of fields) play.conclude("Outcome.WardDropped", { name });
        removeCondition(play, fighter, "warded");
        return undefined;
      },
    },
  ],
};
