import { hasVanished, isOfOtherForm } from "../abilities/granted.ts";
import { clearConditionData, hasActiveCondition, helplessCondition, removeCondition } from "../character/conditions.ts";
import type { Play } from "../engine/play.ts";
import type { Rulebook } from "../engine/rule-set.ts";
import type { World } from "../engine/world.ts";
import { hasCondition, type ActorData, type Fighter } from "../fighter.ts";

/** In a fight of more than two, the two locked fighters take their tries on these passes. */
const TRY_PASSES = [2, 4] as const;

/** The id of whoever an actor is locked with. Taking the condition off by hand ends the lock. */
export function lockedWith(actor: ActorData): string | undefined {
  return hasCondition(actor, "locked") && actor.system.lock.with ? actor.system.lock.with : undefined;
}

/** As `lockedWith`, but a lock counts for nothing once its rule is switched off. */
export function activeLockOf(book: Rulebook, actor: ActorData): string | undefined {
  return hasActiveCondition(book, actor, "locked") ? lockedWith(actor) : undefined;
}

/** A lock counts only while both sides are in it and able to act. One put on by hand has no partner, and stays. */
export function hasLockLapsed(book: Rulebook, actor: ActorData, find: World["actor"]): boolean {
  if (!actor.system.lock.with) return false;
  const partner = find(actor.system.lock.with);
  if (!partner || lockedWith(partner) !== actor.id) return true;
  const isDisarmed = (side: ActorData, { item } = side.system.lock) =>
    hasVanished(side, item) || isOfOtherForm(side, item);
  return [actor, partner].some((side) => helplessCondition(book, side) ?? isDisarmed(side));
}

/** Clears this side of a lock that no longer counts, so that it cannot come back. Tells whether there was one. */
export function endLapsedLock(play: Play, fighter: Fighter): boolean {
  if (!fighter.system.lock.with) return false;
  if (lockedWith(fighter) && !hasLockLapsed(play.book, fighter, (id) => play.find(id))) return false;
  removeCondition(play, fighter, "locked");
  clearConditionData(play, fighter, "locked");
  return true;
}

export function endLock(play: Play, fighter: Fighter): void {
  const partner = play.find(lockedWith(fighter) ?? "");
  if (partner && lockedWith(partner) === fighter.id) removeCondition(play, partner, "locked");
  removeCondition(play, fighter, "locked");
}

/** In the melee in which a lock is made, its partners can only dodge. */
export function isFreshLock(actor: ActorData): boolean {
  return actor.melee !== undefined && actor.system.lock.melees === 0;
}

/** The one pass in which a locked fighter has a turn: 0 for none, undefined when it is not locked. */
export function lockPass(actor: ActorData, order: readonly (ActorData | undefined)[]): number | undefined {
  const partner = lockedWith(actor);
  if (partner === undefined) return undefined;
  if (isFreshLock(actor) || actor.system.lock.tried) return 0;
  if (actor.melee?.duel) return 1;
  const first = order.find((each) => each?.id === partner || each?.id === actor.id);
  return TRY_PASSES[first?.id === partner ? 1 : 0];
}
