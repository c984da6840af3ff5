import type { Attack } from "../attack/attack-context.ts";
import type { Landing } from "../attack/landing-context.ts";
import { hasTag } from "../attack/tags.ts";
import { addCondition, helplessCondition, removeCondition, REELING } from "../character/conditions.ts";
import type { Play } from "../engine/play.ts";
import type { RuleSet } from "../engine/rule-set.ts";
import { RuleError } from "../errors.ts";
import { phrase, who, type Message } from "../message.ts";
import { hasCondition, isItem, itemById, type ActorData, type Fighter } from "../fighter.ts";
import { operatorOf } from "../machines/crew.ts";
import type { Upkeep } from "../round/upkeep.ts";
import { timeOf } from "../time.ts";
import { isMagic, loseSurplus, type Power } from "./caster.ts";

/** The slow spell or trance that someone is working on. */
export function powerBeingCast(actor: ActorData): Power | undefined {
  if (!hasCondition(actor, "casting") && !hasCondition(actor, "trance")) return undefined;
  const power = itemById(actor, actor.system.casting.item);
  return isItem(power, "power") ? power : undefined;
}

/** How far into the melee someone is, in their own actions. One who holds an action still sees the passes go by. */
export function actionsPassed({ melee }: ActorData): number {
  return melee ? Math.max(melee.now.spent, melee.pass - 1) : 0;
}

function actionsToWait(actor: ActorData): number {
  return Math.max(0, actor.system.castingWait - actionsPassed(actor));
}

/** Once a fight is over nobody counts melees, so there is nothing left to wait for. */
export function isReady(actor: ActorData): boolean {
  return (
    powerBeingCast(actor) !== undefined && (!actor.melee || actor.system.casting.melees + actionsToWait(actor) === 0)
  );
}

/** How long the power being cast still needs. */
export function timeLeft(actor: ActorData): Message {
  const [{ melees }, count] = [actor.system.casting, actionsToWait(actor)];
  const [time, actions] = [timeOf(melees), phrase("Count.Actions", { count })];
  if (!count) return time;
  return melees ? phrase("Powers.TimeAndActions", { time, actions }) : actions;
}

/** Names the power being cast, and how long it still needs. */
export function progressOf(actor: ActorData): Message | undefined {
  const name = powerBeingCast(actor)?.name;
  if (name === undefined) return undefined;
  if (isReady(actor)) return phrase("Powers.Ready", { name });
  return phrase("Powers.Progress", { name, time: timeLeft(actor) });
}

/** Begins a slow power. It is ready `melees` later, as many actions into that melee as `wait`. */
export function concentrate(
  play: Play,
  caster: Fighter,
  power: Power,
  melees: number,
  wait: number,
  targets: string[],
) {
  addCondition(play, caster, isMagic(power) ? "casting" : "trance");
  caster.system.casting = { item: power.id, melees, targets };
  caster.system.castingWait = wait;
}

export function stopCasting(play: Play, caster: Fighter): void {
  removeCondition(play, caster, "casting");
  removeCondition(play, caster, "trance");
}

/** Ends the power being cast, if there is one. It has not been paid for yet, so only time is lost. */
export function losePower(play: Play, caster: Fighter, outcome = "Outcome.Forfeited"): void {
  const power = powerBeingCast(caster);
  if (!power) return;
  stopCasting(play, caster);
  play.conclude(outcome, { name: power.name });
}

export function losePowerIfHelpless(play: Play, caster: Fighter | undefined): void {
  if (caster && powerBeingCast(caster) && (helplessCondition(play.book, caster) || hasCondition(caster, REELING)))
    losePower(play, caster, "Outcome.Disrupted");
}

/** Defending loses the power being cast, so the caster is asked first. An automatic defender keeps casting. */
function holdOrDefend(landing: Landing): void {
  const { play, blow, target } = landing;
  const caster = target && operatorOf(play, target);
  const power = caster && powerBeingCast(caster);
  if (!target || !power || !landing.onTarget || hasTag(blow, "noDefence")) return;
  if (!play.book.defences.some((rule) => rule.offers(landing, target).length)) return;
  const picked = target.system.autoDefend
    ? "hold"
    : play.choose({
        purpose: "concentration",
        by: target.id,
        prompt: phrase("Prompt.HoldOrDefend", { who: who(caster), name: power.name }),
        choices: [
          { id: "hold", label: phrase("Powers.Hold"), hint: phrase("Powers.HoldHint") },
          { id: "defend", label: phrase("Powers.Defend"), hint: phrase("Powers.DefendHint") },
        ],
        fallback: "hold",
      });
  if (picked === "hold") blow.tags.push("noDefence");
}

function losePowerByDefending({ play, target, defence }: Landing): void {
  if (target && defence) losePower(play, operatorOf(play, target));
}

function losePowerByStriking({ play, attacker, blow }: Attack): void {
  if (!hasTag(blow, "power")) losePower(play, operatorOf(play, attacker));
}

function advanceCasting({ play, fighter }: Upkeep): void {
  losePowerIfHelpless(play, fighter);
  const power = powerBeingCast(fighter);
  // Surplus P.P.E. is kept only while a spell is being cast.
  if (!power || !isMagic(power)) loseSurplus(play, fighter);
  if (!power) return;
  const { casting } = fighter.system;
  if (!casting.melees) fighter.system.castingWait = 0;
  casting.melees = Math.max(0, casting.melees - 1);
  const data = { who: who(fighter), name: power.name, time: timeLeft(fighter) };
  play.show({ key: isReady(fighter) ? "Line.PowerReady" : "Line.StillCasting", data, privateTo: fighter.id });
}

function clearCasting({ system }: Fighter): void {
  system.casting = { item: "", melees: 0, targets: [] };
  system.castingWait = 0;
}

export const concentrationRules: RuleSet = {
  id: "concentration",
  conditions: [
    { id: "casting", icon: "magic-swirl", family: "concentration", detail: progressOf, onEnd: clearCasting },
    { id: "trance", icon: "meditation", family: "concentration", detail: progressOf, onEnd: clearCasting },
  ],
  attack: [{ id: "forfeitByStriking", stage: "cost", run: losePowerByStriking }],
  landing: [
    { id: "holdOrDefend", stage: "hit", run: holdOrDefend },
    { id: "forfeitByDefending", stage: "defence", always: true, run: losePowerByDefending },
    { id: "casterFelled", stage: "effects", run: ({ play, target }) => losePowerIfHelpless(play, target) },
  ],
  damage: [{ id: "casterFelled", stage: "effects", run: ({ play, victim }) => losePowerIfHelpless(play, victim) }],
  upkeep: [{ id: "concentration", stage: "recovery", run: advanceCasting }],
  commands: [
    {
      id: "abandon",
      icon: "fa-solid fa-ban",
      quick: true,
      offered: (fighter, item) => !item && powerBeingCast(fighter) !== undefined,
      open(play, command) {
        const caster = play.fighter(command.actor);
        if (!powerBeingCast(caster)) throw new RuleError("Refusal.NothingInHand", { who: who(caster) });
        losePower(play, caster, "Outcome.Abandoned");
        return undefined;
      },
    },
  ],
};
