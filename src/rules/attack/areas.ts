/** Who stands in a circle, a cone or a line. */
import type { Area } from "../engine/play.ts";
import { feetBetween, REACH, type Point, type Target, type World } from "../engine/world.ts";

/** Positions come from pixels, so someone on the very edge may seem this many feet outside. */
const SLACK = 0.01;

/** The point some feet from one place, in the direction of another. */
export function pointToward(from: Point, to: Point, feet: number): Point {
  const share = feet / (feetBetween(from, to) || 1);
  const along = (start = 0, end = 0) => Math.round((start + (end - start) * share) * 100) / 100;
  const z = along(from.z, to.z);
  return { x: along(from.x, to.x), y: along(from.y, to.y), ...(z !== 0 && { z }) };
}

/** Whether an area covers a point, or comes within `margin` feet of it. */
export function covers({ at, radius, shape, toward, width = 0 }: Area, point: Point, margin = 0): boolean {
  const away = feetBetween(at, point);
  if (!shape || !toward) return away <= radius + margin + SLACK;
  const [aimed, apart] = [feetBetween(at, toward), feetBetween(toward, point)];
  const along = (away ** 2 + aimed ** 2 - apart ** 2) / (2 * (aimed || 1));
  const aside = Math.sqrt(Math.max(0, away ** 2 - along ** 2));
  const halfWidth = (shape === "cone" ? (width * Math.max(0, along)) / radius : width) / 2;
  const isInReach = along + margin > SLACK && away <= radius + REACH / 2 + margin + SLACK;
  return isInReach && aside <= halfWidth + margin + SLACK;
}

/**
 * Everyone in an area, nearest first; undefined with no scene. A circle catches whatever it touches. A cone or a line
 * must pass over the middle of a square, or one along a row would catch the rows on both sides.
 */
export function caughtIn(world: World, area: Area): Target[] | undefined {
  const near = world.within?.(area.at, area.radius);
  if (!area.shape) return near;
  return near?.filter(({ at, feet }) => {
    if (!at) return false;
    // The scene measures to a token's nearest edge, which tells how big it is.
    const size = feet === undefined ? 0 : feetBetween(area.at, at) - feet;
    return covers(area, at, size > REACH * Math.SQRT1_2 + SLACK ? size - REACH / 2 : 0);
  });
}
