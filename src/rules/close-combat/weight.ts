import type { Tag } from "../attack/tags.ts";
import type { Fighter } from "../fighter.ts";
import { isMachine } from "../machines/crew.ts";
import { phrase, who, type Message } from "../message.ts";
import { knockdownTableFor } from "../protection/knockdown.ts";

const GRAPPLES: Tag[] = ["hold", "entangle", "trip"];

export function isSpacecraft(fighter: Fighter): boolean {
  return isMachine(fighter) && fighter.system.kind === "spacecraft";
}

function isHeavy(fighter: Fighter): boolean {
  return isMachine(fighter) || knockdownTableFor(fighter) === "heavy";
}

/** Why one fighter cannot hold, throw, trip or entangle another. */
export function whyTooBig(attacker: Fighter | undefined, target: Fighter): Message | undefined {
  if (isSpacecraft(target)) return phrase("Refusal.NoGrapplingShips", { who: who(target) });
  const outweighs = isHeavy(target) && !(attacker && isHeavy(attacker));
  return outweighs ? phrase("Refusal.TooHeavy", { who: who(target) }) : undefined;
}

export function isGrapple(tags: readonly Tag[]): boolean {
  return tags.some((tag) => GRAPPLES.includes(tag));
}

/** A move that is nothing but a grapple. A drop kick or a body block still hurts what it cannot knock down. */
export function isPureGrapple(move: string, dice: string | undefined, tags: readonly Tag[]): boolean {
  return (!dice || move === "bodyFlip") && isGrapple(tags);
}
