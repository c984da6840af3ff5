import type { Strike } from "../attack/strike.ts";
import { wordsFor } from "../attack/situational.ts";
import { landStrike, stop } from "../attack/landing.ts";
import type { Landing } from "../attack/landing-context.ts";
import { hasTag } from "../attack/tags.ts";
import { escapeNumber } from "../close-combat/holds.ts";
import type { Scale } from "../dice/parse.ts";
import { bestow } from "../effects/bestow.ts";
import type { Rows, Running } from "../effects/fields.ts";
import { idFromZone } from "../effects/running.ts";
import type { TargetedHit } from "../engine/command.ts";
import type { Play } from "../engine/play.ts";
import type { RuleSet } from "../engine/rule-set.ts";
import { phrase } from "../message.ts";
import { type Fighter, type ItemSystem } from "../fighter.ts";
import { heal } from "../recovery/healing.ts";
import { describeSave, offerSave, type RequiredSave } from "../saves/saves.ts";
import { rowsOfCard } from "../shapes/format-1.ts";
import { timeOf } from "../time.ts";
import { refill } from "./caster.ts";
import { spellsInFlight } from "./disruption.ts";
import { dodgePower } from "./dodging.ts";

/** A power on its way to one target. It is stored on the card, so it is plain JSON. */
export interface PowerEffect {
  name: string;
  caster: string;
  effect: ItemSystem<"power">["effect"];
  /** The points of healing. */
  amount: number;
  scale: Scale;
  /** The power's id, and its rows as they were rolled. A card of format 1 has neither. */
  item?: string;
  effects?: Rows;
  /** 0 for no limit. */
  melees: number;
  demand?: RequiredSave;
  /** A save halves the damage instead of stopping it. */
  halves: boolean;
  /** The P.P.E. to give back if a simultaneous strike disrupts the spell. Absent if it cannot be disrupted that way. */
  refund?: number;
  /** The id of the caster's running effect, if it comes from an area that stays. */
  zone?: string;
}

/** What a target receives. A damaging power is an ordinary strike, with the power's effect attached as `working`. */
export type PowerHit = { working: PowerEffect } | (Strike & { working: PowerEffect });

function effectOf(blow: Strike & { working?: PowerEffect }): PowerEffect | undefined {
  return blow.working;
}

function resists(play: Play, target: Fighter, { demand, caster }: PowerEffect): boolean {
  return demand !== undefined && target.id !== caster && offerSave(play, target, demand);
}

function saveAgainstStrike(landing: Landing): void {
  const { play, blow, target } = landing;
  const powerEffect = effectOf(blow);
  if (!powerEffect?.demand || !target) return;
  const demand = { ...powerEffect.demand, kinds: wordsFor(blow).join(",") };
  if (!resists(play, target, { ...powerEffect, demand })) return;
  blow.tags.push("saved");
  if (powerEffect.halves) landing.share /= 2;
  else landing.stopped = true;
}

/** Stops and refunds a spell that a simultaneous strike disrupted. After this step it can no longer be disrupted. */
function stopIfDisrupted(landing: Landing): void {
  const { play, blow, attacker } = landing;
  const powerEffect = effectOf(blow);
  if (!attacker || !powerEffect) return;
  const spoiled = spellsInFlight.get(attacker)?.disrupted;
  spellsInFlight.delete(attacker);
  if (!spoiled) return;
  refill(attacker, "ppe", powerEffect.refund ?? 0);
  if (landing.stopped) play.conclude("Outcome.Disrupted", { name: powerEffect.name });
  else stop(landing, phrase("Outcome.Disrupted", { name: powerEffect.name }));
}

/** Lands a power's strike, and tells whether it took full effect. */
function landPowerStrike(play: Play, powerEffect: PowerEffect, blow: Strike): boolean {
  const caster = play.find(powerEffect.caster);
  if (caster && powerEffect.refund !== undefined) spellsInFlight.set(caster, { disrupted: false });
  const { stopped, damage } = landStrike(play, blow);
  return !stopped && !damage?.harmless && !hasTag(blow, "saved");
}

/** The area that an effect comes from. What it gives lasts only as long as it does. */
function sourceOf(play: Play, { caster, zone }: PowerEffect): Running | undefined {
  return zone ? play.find(caster)?.system.running.find(({ id }) => id === zone) : undefined;
}

/** What a power does to one target. */
export function landPower(play: Play, hit: TargetedHit<PowerHit>): void {
  const { working } = hit.data;
  const { name, caster, item = "", effect, demand, effects = rowsOfCard(working) } = working;
  const source = sourceOf(play, working);
  if (working.zone && !source) return play.conclude("Outcome.BoonEnds", { name });
  const { melees } = source ?? working;
  const blow = "attacker" in hit.data ? hit.data : undefined;
  if (blow && !landPowerStrike(play, working, { ...blow, target: hit.target })) return;
  if (!hit.target) return void (demand && play.report.outcome.push(describeSave(demand)));
  const target = play.fighter(hit.target);
  if (!blow && resists(play, target, working)) return;
  if (effect === "heal") heal(play, target, working.amount);
  if (effect === "none" || Object.keys(effects).length) {
    for (const { caught } of source?.zones ?? []) if (!caught.includes(target.id)) caught.push(target.id);
    bestow(play, target, { name, by: caster, item, melees, effects, ...(source && { id: idFromZone(source) }) });
  }
  const isTold = Object.values(effects).some(({ kind }) => kind === "condition" || kind === "layer");
  if (effect === "none" && !isTold)
    play.conclude(melees ? "Outcome.AffectedFor" : "Outcome.Affected", { time: timeOf(melees) });
}

export const effectRules: RuleSet = {
  id: "powerEffects",
  options: [escapeNumber],
  defences: [dodgePower],
  conditions: [{ id: "entranced", icon: "psychic-waves", helpless: true }],
  landing: [
    { id: "powerLeavesCaster", stage: "defence", always: true, run: stopIfDisrupted },
    { id: "powerSave", stage: "hits", run: saveAgainstStrike },
  ],
};
