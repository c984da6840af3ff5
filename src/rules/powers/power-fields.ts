import { hasTag } from "../attack/tags.ts";
import { addCondition, removeCondition } from "../character/conditions.ts";
import type { Scale } from "../dice/parse.ts";
import type { Play } from "../engine/play.ts";
import type { RuleSet } from "../engine/rule-set.ts";
import { RuleError } from "../errors.ts";
import { phrase, who, type Message } from "../message.ts";
import { hasCondition, type ActorData, type Fighter } from "../fighter.ts";
import { soak, type LocationDamage } from "../protection/damage.ts";

interface NewWard {
  name: string;
  amount: number;
  scale: Scale;
  melees: number;
}

/** A field has capacity, not damage. */
export function powerFieldPoints(amount: number | string, scale: Scale): Message {
  return phrase("Powers.Amount", { amount, pool: phrase(scale === "md" ? "Stat.mdc" : "Stat.sdc") });
}

export function raisePowerField(play: Play, target: Fighter, { name, amount, scale, melees }: NewWard): void {
  addCondition(play, target, "warded", melees);
  target.system.ward = { name, value: amount, max: amount, scale };
  play.conclude("Outcome.Warded", { points: powerFieldPoints(amount, scale) });
}

export function powerFieldOf(actor: ActorData): ActorData["system"]["ward"] | undefined {
  return hasCondition(actor, "warded") && actor.system.ward.value > 0 ? actor.system.ward : undefined;
}

/** A power's field neither fails nor lets anything through while it has a point left. */
function hitWard(packet: LocationDamage): void {
  const { play, victim, damage } = packet;
  const ward = hasTag(damage, "bypassField") || !packet.amount ? undefined : powerFieldOf(victim);
  if (!ward) return;
  const lost = soak(packet, ward, ward.scale);
  play.show({ key: "Line.FieldTakes", data: { name: ward.name, lost, left: ward.value }, privateTo: victim.id });
  const outcome = ward.value ? "Outcome.FieldHolds" : "Outcome.FieldDrained";
  if (!play.report.outcome.some(({ key }) => key === outcome)) play.conclude(outcome);
  if (!ward.value) removeCondition(play, victim, "warded");
}

function forget({ system }: Fighter): void {
  system.ward = { ...system.ward, name: "", value: 0, max: 0 };
}

export const powerFieldRules: RuleSet = {
  id: "wards",
  conditions: [{ id: "warded", icon: "magic-shield", onEnd: forget }],
  protection: [{ id: "ward", stage: "field", run: hitWard }],
  commands: [
    {
      id: "dropWard",
      icon: "fa-solid fa-shield-halved",
      quick: true,
      offered: (fighter, item) => !item && powerFieldOf(fighter) !== undefined && [{ minor: true }],
      open(play, command) {
        const fighter = play.fighter(command.actor);
        const ward = powerFieldOf(fighter);
        if (!ward) throw new RuleError("Refusal.NoWard", { who: who(fighter) });
        play.conclude("Outcome.WardDropped", { name: ward.name });
        removeCondition(play, fighter, "warded");
        return undefined;
      },
    },
  ],
};
