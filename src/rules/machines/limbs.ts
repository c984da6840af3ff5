/** What a machine can no longer do without its legs, arms, thrusters or power. */
import type { Attack } from "../attack/attack-context.ts";
import { hasTag } from "../attack/tags.ts";
import type { Play } from "../engine/play.ts";
import { RuleError } from "../errors.ts";
import { who } from "../message.ts";
import { isItem, type Fighter } from "../fighter.ts";
import { isMachine, type Machine } from "./crew.ts";
import { isDestroyed, isWalker, locationsOf, lostPart, type Part } from "./locations.ts";
import { crippledBy, refuseIfIdle } from "./stats.ts";

const ARM_MOVES = ["disarm", "entangle", "bodyFlip"];
const LEG_MOVES = ["bodyBlock", "backwardSweep", "legHook"];

export function refuseIfLost(machine: Machine, part: Part | undefined): void {
  if (part) throw new RuleError("Refusal.PartLost", { who: who(machine), location: part.name });
}

/** One of a machine's arms, when it has lost them all. One that lists no arms is left to the GM. */
export function lastArmLost(machine: Machine): Part | undefined {
  const arms = locationsOf(machine).filter(({ role }) => role === "arm");
  return arms.every(isDestroyed) ? arms[0] : undefined;
}

/** Whether a fighter has an arm to parry or punch with. A vehicle has none unless it lists one. */
export function hasArms(fighter: Fighter): boolean {
  if (!isMachine(fighter)) return true;
  return !lastArmLost(fighter) && (isWalker(fighter) || locationsOf(fighter).some(({ role }) => role === "arm"));
}

/** A machine needs power, a pilot and every leg to get up. */
export function refuseIfCannotStand(play: Play, fighter: Fighter): void {
  if (!isMachine(fighter)) return;
  refuseIfLost(fighter, lostPart(fighter, "leg"));
  refuseIfIdle(play, fighter);
}

/** For a leap, a flip or any other move of the whole machine. */
export function refuseIfCrippled(fighter: Fighter): void {
  if (isMachine(fighter)) refuseIfLost(fighter, crippledBy(fighter));
}

export function requireLimbs({ play, attacker, item, blow, shot }: Attack): void {
  if (!isMachine(attacker) || shot) return;
  const move = play.book.manoeuvres.find(({ id }) => id === blow.mode);
  const held = isItem(item, "weapon") && item.system.kind !== "natural";
  if (held || move?.limb === "punch" || hasTag(blow, "hold") || ARM_MOVES.includes(blow.mode)) {
    refuseIfLost(attacker, blow.notes.paired ? lostPart(attacker, "arm") : lastArmLost(attacker));
  }
  if (move?.limb === "kick" || LEG_MOVES.includes(blow.mode)) refuseIfLost(attacker, lostPart(attacker, "leg"));
}
