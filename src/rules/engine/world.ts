import type { ActorData } from "../fighter.ts";

/** A place on the scene, in feet. */
export interface Point {
  x: number;
  y: number;
  /** Its height. Absent at ground level. */
  z?: number;
}

/** Someone on the scene. `feet` is their distance from whoever acts, when that is known. */
export interface Target {
  id: string;
  feet?: number;
  at?: Point;
}

/** All that the rules may read of the game. */
export interface World {
  actor(id: string): ActorData | undefined;
  /** Light, weather and the like, as the GM has set them for the scene. */
  surroundings?: Readonly<Record<string, string>>;
  /** Everyone whom a sphere touches, nearest first. `feet` is their distance from its centre. */
  within?(point: Point, feet: number): Target[];
  /** The feet from someone to another, or to a point, allowing for their size. Undefined if either is off the scene. */
  distance?(from: string, to: string | Point): number | undefined;
  /** @internal Which scene this is, for something that stays on it. */
  sceneId?(): string;
}

/** The feet between neighbours, who can touch each other. */
export const REACH = 5;

export function feetBetween(from: Point, to: Point): number {
  return Math.hypot(from.x - to.x, from.y - to.y, (from.z ?? 0) - (to.z ?? 0));
}

const WHOLE_SCENE = 1_000_000_000;

/** Where somebody stands now, if they are on the scene. */
export function whereIs(world: World, id: string): Point | undefined {
  return world.within?.({ x: 0, y: 0 }, WHOLE_SCENE).find((aim) => aim.id === id)?.at;
}

/** The feet from someone to another, or to a point. A world that knows no sizes measures between their centres. */
export function distanceBetween(world: World, from: string, to: string | Point): number | undefined {
  if (world.distance) return world.distance(from, to);
  const [start, end] = [whereIs(world, from), typeof to === "string" ? whereIs(world, to) : to];
  return start && end && feetBetween(start, end);
}
