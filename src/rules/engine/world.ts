import type { ActorData } from "../fighter.ts";

/** A place on the scene, in feet. */
export interface Point {
  x: number;
  y: number;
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
  /** Everyone within some feet of a point. `feet` is their distance from it. */
  within?(point: Point, feet: number): Target[];
}

export function feetBetween(from: Point, to: Point): number {
  return Math.hypot(from.x - to.x, from.y - to.y);
}

const WHOLE_SCENE = 1_000_000_000;

/** Where somebody stands now, if they are on the scene. */
export function whereIs(world: World, id: string): Point | undefined {
  return world.within?.({ x: 0, y: 0 }, WHOLE_SCENE).find((aim) => aim.id === id)?.at;
}

/** The feet between two who are on the scene. */
export function distanceBetween(world: World, idA: string, idB: string): number | undefined {
  const [from, to] = [whereIs(world, idA), whereIs(world, idB)];
  return from && to && feetBetween(from, to);
}
