import type { Command } from "../engine/command.ts";
import type { Play } from "../engine/play.ts";
import { feetBetween, type Point } from "../engine/world.ts";

const HIGHEST = 1_000_000;

/** The spot that the user picked on the scene, at the height that they gave it. */
export function readSpot({ form }: Play): Point | undefined {
  const spot = form.point("spot");
  if (!spot) return undefined;
  const z = form.number("height", Math.round(spot.z ?? 0), { min: -HIGHEST, max: HIGHEST });
  return { x: spot.x, y: spot.y, ...(z !== 0 && { z }) };
}

/** The spot that an area is aimed at, with its range. Only someone who is on the scene can pick one. */
export function aimAtSpot(play: Play, { actor, origin }: Command): { at: Point; feet: number } | undefined {
  const at = origin && readSpot(play);
  return origin && at && { at, feet: play.world.distance?.(actor, at) ?? feetBetween(origin, at) };
}
