import type { Blow } from "../attack/blow.ts";
import { land, stop } from "../attack/landing.ts";
import type { Landing } from "../attack/landing-context.ts";
import { tagged } from "../attack/tags.ts";
import { addCondition } from "../character/conditions.ts";
import type { Scale } from "../dice/parse.ts";
import type { Reach } from "../engine/command.ts";
import type { Play } from "../engine/play.ts";
import type { RuleSet } from "../engine/rule-set.ts";
import { phrase } from "../explain.ts";
import { hasCondition, type Fighter, type ItemSystem } from "../fighter.ts";
import { heal } from "../recovery/healing.ts";
import { describeSave, offerSave, type Demand } from "../saves/saves.ts";
import { timeOf } from "../time.ts";
import { giveBoons, type Boon } from "./boons.ts";
import { refill } from "./caster.ts";
import { forfeitIfHelpless } from "./concentration.ts";
import { inFlight } from "./disruption.ts";
import { raiseWard } from "./ward.ts";

/** A power on its way to one target. It is stored on the card, so it is plain JSON. */
export interface Working {
  name: string;
  caster: string;
  effect: ItemSystem<"power">["effect"];
  /** The points of a field or of healing. */
  amount: number;
  scale: Scale;
  condition: string;
  boons: Boon[];
  /** 0 for no limit. */
  melees: number;
  demand?: Demand;
  /** A save halves the damage instead of stopping it. */
  halves: boolean;
  /** The P.P.E. to give back if a simultaneous strike spoils it. Absent when none can. */
  refund?: number;
}

/** What a target receives. A damaging power is a blow like any other, which carries the rest with it. */
export type Arrival = { working: Working } | (Blow & { working: Working });

function workingOf(blow: Blow & { working?: Working }): Working | undefined {
  return blow.working;
}

function resists(play: Play, target: Fighter, { demand, caster }: Working): boolean {
  return demand !== undefined && target.id !== caster && offerSave(play, target, demand);
}

function saveAgainstBlow(landing: Landing): void {
  const { play, blow, target } = landing;
  const working = workingOf(blow);
  if (!working || !target || !resists(play, target, working)) return;
  blow.tags.push("saved");
  if (working.halves) landing.share /= 2;
  else landing.stopped = true;
}

/** From here on the spell has left the caster, so a later blow cannot spoil it. */
function leaveCaster(landing: Landing): void {
  const { play, blow, attacker } = landing;
  const working = workingOf(blow);
  if (!attacker || !working) return;
  const spoiled = inFlight.get(attacker)?.disrupted;
  inFlight.delete(attacker);
  if (!spoiled) return;
  refill(attacker, "ppe", working.refund ?? 0);
  if (landing.stopped) play.conclude("Outcome.Disrupted", { name: working.name });
  else stop(landing, phrase("Outcome.Disrupted", { name: working.name }));
}

/** Lands a power's blow, and tells whether it took full effect. */
function strike(play: Play, working: Working, blow: Blow): boolean {
  const caster = play.find(working.caster);
  if (caster && working.refund !== undefined) inFlight.set(caster, { disrupted: false });
  return !land(play, blow).stopped && !tagged(blow, "saved");
}

function giveCondition(play: Play, target: Fighter, { condition: id, melees }: Working): void {
  const known = play.book.conditions.some((rule) => rule.id === id);
  if (!known) return play.conclude("Outcome.UnknownCondition", { condition: id });
  if (hasCondition(target, "dead")) return;
  addCondition(play, target, id, melees);
  const data = { condition: phrase(`Condition.${id}`), time: timeOf(melees) };
  play.conclude(melees ? "Outcome.PowerConditionFor" : "Outcome.PowerCondition", data);
  forfeitIfHelpless(play, target);
}

/** What a power does to one target. */
export function arrive(play: Play, reach: Reach<Arrival>): void {
  const { working } = reach.data;
  const { effect, condition, boons, melees, demand } = working;
  const blow = "attacker" in reach.data ? reach.data : undefined;
  if (blow && !strike(play, working, { ...blow, target: reach.target })) return;
  if (!reach.target) return void (demand && play.report.outcome.push(describeSave(demand)));
  const target = play.fighter(reach.target);
  if (!blow && resists(play, target, working)) return;
  if (effect === "field") raiseWard(play, target, working);
  if (effect === "heal") heal(play, target, working.amount);
  if (boons.length) giveBoons(play, target, working.name, boons, melees);
  if (condition) giveCondition(play, target, working);
  else if (effect === "none")
    play.conclude(melees ? "Outcome.AffectedFor" : "Outcome.Affected", { time: timeOf(melees) });
}

export const effectRules: RuleSet = {
  id: "powerEffects",
  conditions: [{ id: "entranced", icon: "psychic-waves", helpless: true }],
  landing: [
    { id: "powerLeavesCaster", stage: "defence", always: true, run: leaveCaster },
    { id: "powerSave", stage: "hits", run: saveAgainstBlow },
  ],
};
