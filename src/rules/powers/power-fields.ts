import { hasTag } from "../attack/tags.ts";
import { addCondition, removeCondition } from "../character/conditions.ts";
import type { Scale } from "../dice/parse.ts";
import type { Play } from "../engine/play.ts";
import type { RuleSet } from "../engine/rule-set.ts";
import { RuleError } from "../errors.ts";
import { phrase, who, type Message } from "../message.ts";
import { hasCondition, type ActorData, type Fighter } from "../fighter.ts";
import { soak, type LocationDamage } from "../protection/damage.ts";

interface NewPowerField {
  name: string;
  amount: number;
  scale: Scale;
  melees: number;
}

/** A forcefield's points, labelled as capacity (M.D.C.) rather than as damage (M.D.). */
export function powerFieldPoints(amount: number | string, scale: Scale): Message {
  return phrase("Powers.Amount", { amount, pool: phrase(scale === "md" ? "Stat.mdc" : "Stat.sdc") });
}

export function raisePowerField(play: Play, target: Fighter, { name, amount, scale, melees }: NewPowerField): void {
  addCondition(play, target, "warded", melees);
  target.system.ward = { name, value: amount, max: amount, scale };
  play.conclude("Outcome.Warded", { points: powerFieldPoints(amount, scale) });
}

export function powerFieldOf(actor: ActorData): ActorData["system"]["ward"] | undefined {
  return hasCondition(actor, "warded") && actor.system.ward.value > 0 ? actor.system.ward : undefined;
}

/** A power's forcefield never fails, and lets nothing through while it has a point left. */
function hitPowerField(locationDamage: LocationDamage): void {
  const { play, victim, damage } = locationDamage;
  const forcefield = hasTag(damage, "bypassField") || !locationDamage.amount ? undefined : powerFieldOf(victim);
  if (!forcefield) return;
  const lost = soak(locationDamage, forcefield, forcefield.scale);
  play.show({
    key: "Line.FieldTakes",
    data: { name: forcefield.name, lost, left: forcefield.value },
    privateTo: victim.id,
  });
  const outcome = forcefield.value ? "Outcome.FieldHolds" : "Outcome.FieldDrained";
  if (lost && !play.report.outcome.some(({ key }) => key === outcome)) play.conclude(outcome);
  if (!forcefield.value) removeCondition(play, victim, "warded");
}

function clearPowerField({ system }: Fighter): void {
  system.ward = { ...system.ward, name: "", value: 0, max: 0 };
}

export const powerFieldRules: RuleSet = {
  id: "wards",
  conditions: [{ id: "warded", icon: "magic-shield", onEnd: clearPowerField }],
  protection: [{ id: "ward", stage: "field", run: hitPowerField }],
  commands: [
    {
      id: "dropWard",
      icon: "fa-solid fa-shield-halved",
      quick: true,
      offered: (fighter, item) => !item && powerFieldOf(fighter) !== undefined && [{ minor: true }],
      open(play, command) {
        const fighter = play.fighter(command.actor);
        const forcefield = powerFieldOf(fighter);
        if (!forcefield) throw new RuleError("Refusal.NoWard", { who: who(fighter) });
        play.conclude("Outcome.WardDropped", { name: forcefield.name });
        removeCondition(play, fighter, "warded");
        return undefined;
      },
    },
  ],
};
