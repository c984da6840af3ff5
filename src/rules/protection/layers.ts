/** Damage against the layers that effect rows give. */
import { hasTag } from "../attack/tags.ts";
import { removeCondition } from "../character/conditions.ts";
import { runningOn } from "../effects/active.ts";
import { layersAt, type Layer } from "../effects/layers.ts";
import { setRunning } from "../effects/running.ts";
import type { Play } from "../engine/play.ts";
import type { RuleSet } from "../engine/rule-set.ts";
import { RuleError } from "../errors.ts";
import type { Fighter } from "../fighter.ts";
import { who } from "../message.ts";
import { soak, type LocationDamage } from "./damage.ts";

/** The fields that powers have put on a fighter. */
function castFields(fighter: Fighter): Layer[] {
  return layersAt(fighter, "field").filter(({ active }) => !active.item);
}

/** A layer that was put on a fighter is gone with its last point, and so is an effect that gave nothing else. */
function dropIfSpent(play: Play, fighter: Fighter, { active, value }: Layer): void {
  if (value || active.item) return;
  const left = runningOn(fighter).flatMap((running) => {
    if (running.id !== active.running?.id) return running;
    const rows = Object.entries(running.effects).filter(([id]) => id !== active.id);
    return rows.length ? { ...running, effects: Object.fromEntries(rows) } : [];
  });
  setRunning(play, fighter, left);
}

/** Such a field never fails, and lets nothing through while it has a point left. */
function hitFields(locationDamage: LocationDamage): void {
  const { play, victim, damage } = locationDamage;
  for (const field of hasTag(damage, "bypassField") ? [] : layersAt(victim, "field")) {
    if (!locationDamage.amount) return;
    const lost = soak(locationDamage, field, field.scale);
    play.show({ key: "Line.FieldTakes", data: { name: field.name, lost, left: field.value }, privateTo: victim.id });
    const outcome = field.value ? "Outcome.FieldHolds" : "Outcome.FieldDrained";
    if (lost && !play.report.outcome.some(({ key }) => key === outcome)) play.conclude(outcome);
    dropIfSpent(play, victim, field);
  }
}

export const layerRules: RuleSet = {
  id: "wards",
  conditions: [{ id: "warded", icon: "magic-shield", altersFigures: true }],
  protection: [{ id: "ward", stage: "field", run: hitFields }],
  commands: [
    {
      id: "dropWard",
      icon: "fa-solid fa-shield-halved",
      quick: true,
      offered: (fighter, item) => !item && castFields(fighter).length > 0 && [{ minor: true }],
      open(play, command) {
        const fighter = play.fighter(command.actor);
        const fields = castFields(fighter);
        if (!fields.length) throw new RuleError("Refusal.NoWard", { who: who(fighter) });
        for (const { name } of fields) play.conclude("Outcome.WardDropped", { name });
        removeCondition(play, fighter, "warded");
        return undefined;
      },
    },
  ],
};
