import { clearConditionData } from "./character/conditions.ts";
import { endLapsedHold } from "./close-combat/holds.ts";
import { endLapsedLock } from "./close-combat/lock-state.ts";
import { randomAnswers } from "./engine/answers.ts";
import type { Change } from "./engine/changes.ts";
import { playOnCopies } from "./engine/execute.ts";
import type { Rulebook } from "./engine/rule-set.ts";
import type { World } from "./engine/world.ts";
import type { ActorData } from "./fighter.ts";
import { clearWreck } from "./machines/hull.ts";

/** The ids of those whom an actor's data says it is locked with, held by or holding. */
export function partnersOf({ system }: ActorData): string[] {
  return [system.lock.with, system.heldBy, system.holding].filter(Boolean);
}

/**
 * What must follow when some of an actor's conditions have been put on or taken off by hand. Either way their timers
 * and data are out of date, a lock or hold that has lapsed ends on both sides, and the crew of a wreck get out.
 */
export function changesAfterToggling(book: Rulebook, world: World, id: string, toggled: readonly string[]): Change[] {
  const { play, changes } = playOnCopies(
    book,
    world,
    randomAnswers(() => 0),
  );
  const fighter = play.find(id);
  if (!fighter) return [];
  const partners = partnersOf(fighter).flatMap((partner) => play.find(partner) ?? []);
  for (const condition of toggled) clearConditionData(play, fighter, condition);
  clearWreck(play, fighter);
  for (const each of [fighter, ...partners]) {
    endLapsedLock(play, each);
    endLapsedHold(play, each);
  }
  return changes();
}
