import type { Attack } from "../attack/attack-context.ts";
import { REACH, type Target } from "../engine/world.ts";
import { isItem, type ItemData } from "../fighter.ts";
import { who } from "../message.ts";

/** Half a square's grace takes in the corners, and tokens that do not quite touch on a scene with no grid. */
const GRACE = REACH / 2;

function reachOf(item: ItemData | undefined): number {
  return isItem(item, "weapon") ? item.system.reach : REACH;
}

/** A target that has not been measured is taken to be within reach. */
export function isBeyondReach({ feet = 0 }: Pick<Target, "feet">, item?: ItemData): boolean {
  return feet > reachOf(item) + GRACE;
}

/** The attack goes ahead, since a token is often moved only after the dice are thrown. */
export function warnOfReach({ play, aims, item, blow }: Attack): void {
  for (const target of blow.ranged ? [] : aims) {
    if (!isBeyondReach(target, item)) continue;
    play.say("Caution.BeyondReach", {
      who: who(target),
      feet: Math.round(target.feet ?? 0),
      reach: reachOf(item),
    });
  }
}
