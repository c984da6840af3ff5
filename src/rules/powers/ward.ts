import { tagged } from "../attack/tags.ts";
import { addCondition, removeCondition } from "../character/conditions.ts";
import type { Scale } from "../dice/parse.ts";
import type { Play } from "../engine/play.ts";
import type { RuleSet } from "../engine/rule-set.ts";
import { RuleError } from "../errors.ts";
import { phrase, who, type Phrase } from "../explain.ts";
import { hasCondition, type ActorData, type Fighter } from "../fighter.ts";
import { soak, type Packet } from "../protection/damage.ts";

interface NewWard {
  name: string;
  amount: number;
  scale: Scale;
  melees: number;
}

/** A field has capacity, not damage. */
export function wardPoints(amount: number | string, scale: Scale): Phrase {
  return phrase("Powers.Amount", { amount, pool: phrase(scale === "md" ? "Stat.mdc" : "Stat.sdc") });
}

export function raiseWard(play: Play, target: Fighter, { name, amount, scale, melees }: NewWard): void {
  addCondition(play, target, "warded", melees);
  target.system.ward = { name, value: amount, max: amount, scale };
  play.conclude("Outcome.Warded", { points: wardPoints(amount, scale) });
}

export function wardOf(actor: ActorData): ActorData["system"]["ward"] | undefined {
  return hasCondition(actor, "warded") && actor.system.ward.value > 0 ? actor.system.ward : undefined;
}

/** A power's field neither fails nor lets anything through while it has a point left. */
function hitWard(packet: Packet): void {
  const { play, victim, damage } = packet;
  const ward = tagged(damage, "bypassField") || !packet.amount ? undefined : wardOf(victim);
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

export const wardRules: RuleSet = {
  id: "wards",
  conditions: [{ id: "warded", icon: "magic-shield", onEnd: forget }],
  protection: [{ id: "ward", stage: "field", run: hitWard }],
  commands: [
    {
      id: "dropWard",
      icon: "fa-solid fa-shield-halved",
      quick: true,
      offered: (fighter, item) => !item && wardOf(fighter) !== undefined && [{ minor: true }],
      open(play, command) {
        const fighter = play.fighter(command.actor);
        const ward = wardOf(fighter);
        if (!ward) throw new RuleError("Refusal.NoWard", { who: who(fighter) });
        play.conclude("Outcome.WardDropped", { name: ward.name });
        removeCondition(play, fighter, "warded");
        return undefined;
      },
    },
  ],
};
