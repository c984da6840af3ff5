import { rederive, type Derivation } from "../../engine/derive.ts";
import type { Command } from "../../engine/command.ts";
import { choicesOf } from "../../engine/form.ts";
import type { Play } from "../../engine/play.ts";
import type { RuleSet } from "../../engine/rule-set.ts";
import { removeCondition } from "../../character/conditions.ts";
import { RuleError } from "../../errors.ts";
import { phrase, who, type Message, type Localizable } from "../../message.ts";
import { hasCondition, statOf, type ActorData, type ActorSystem, type Fighter } from "../../fighter.ts";
import { factorPast } from "../../protection/immunities.ts";
import { checkComa } from "../../protection/vitals.ts";
import { byKey } from "../../shapes/fill.ts";
import { WOUNDABLE, type Woundable } from "./fields.ts";
import { woundsByLocation } from "./options.ts";
import { spotName } from "./spots.ts";

export type Wound = ActorSystem["wounds"][number];

const WORST_LOSS = 100;

export function canBeWounded(actor: ActorData): boolean {
  return actor.type !== "machine" && !hasCondition(actor, "dead");
}

/** One who is immune to "bleeding", or harmed only by other things, loses no blood. */
export function canBleed(fighter: Fighter): boolean {
  return canBeWounded(fighter) && factorPast(fighter, ["bleeding", "all"], []) > 0;
}

export function woundName({ kind, location, spot, note }: Wound): Localizable {
  return note || phrase(`Wound.${kind}`, { part: spotName(location, spot) });
}

export function lossesOf({ losses }: Wound): Message[] {
  const lowered = WOUNDABLE.filter((id) => losses[id] > 0);
  return lowered.map((id) => phrase("Wound.Loss", { attribute: phrase(`Stat.${id}`), amount: losses[id] }));
}

export function addWound(
  play: Play,
  victim: Fighter,
  cause: Partial<Omit<Wound, "losses">>,
  lost: Partial<Record<Woundable, number>>,
): void {
  const losses = byKey(WOUNDABLE, (id) => Math.min(WORST_LOSS, lost[id] ?? 0));
  const wound: Wound = { kind: "other", location: "", spot: "", note: "", ...cause, losses };
  victim.system.wounds.push(wound);
  rederive(play, victim);
  play.conclude("Outcome.LastingWound", { wound: woundName(wound) });
  for (const loss of lossesOf(wound)) play.conclude(loss.key, loss.data);
}

/** No wound takes an attribute below 1. */
function applyWoundLosses({ fighter, add }: Derivation): void {
  for (const wound of fighter.system.wounds) {
    for (const id of WOUNDABLE) {
      if (wound.losses[id])
        add(id, woundName(wound), -Math.min(wound.losses[id], Math.max(0, statOf(fighter, id) - 1)));
    }
  }
}

function addWoundManually(play: Play, command: Command): undefined {
  const victim = play.fighter(command.actor);
  const note = play.form.text("woundNote").trim();
  const { id } = play.form.select("woundAttribute", choicesOf("Stat", WOUNDABLE));
  addWound(play, victim, { note }, { [id]: play.form.number("woundLoss", 1, { max: WORST_LOSS }) });
  checkComa(play, victim);
}

function heal(play: Play, command: Command): undefined {
  const fighter = play.fighter(command.actor);
  const { system } = fighter;
  const paralysis = hasCondition(fighter, "paralysed") ? [{ id: "paralysed", label: phrase("Wound.paralysis") }] : [];
  const choices = [...system.wounds.map((wound, at) => ({ id: String(at), label: woundName(wound) })), ...paralysis];
  if (!choices.length) throw new RuleError("Refusal.NoWounds", { who: who(fighter) });
  const { id, label } = play.form.select("wound", choices);
  if (id === "paralysed") removeCondition(play, fighter, id);
  system.wounds = system.wounds.filter((_wound, at) => String(at) !== id);
  play.conclude("Outcome.WoundHealed", { wound: label });
}

export const woundRules: RuleSet = {
  id: "lastingWounds",
  when: woundsByLocation,
  derive: [{ id: "lastingWounds", stage: "grants", run: applyWoundLosses }],
  commands: [
    {
      id: "addWound",
      icon: "fa-solid fa-user-injured",
      offered: (fighter, item) => !item && canBeWounded(fighter) && [{ minor: true }],
      open: addWoundManually,
    },
    { id: "healWound", icon: "fa-solid fa-staff-snake", open: heal },
  ],
};
