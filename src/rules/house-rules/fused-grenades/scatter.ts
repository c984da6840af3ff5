import type { Play } from "../../engine/play.ts";
import type { Point } from "../../engine/world.ts";
import { phrase } from "../../message.ts";
import type { Grenade } from "./fields.ts";

export const SQUARE = 5;
const AXES = ["x", "y", "z"] as const;

/** The eight neighbours of a square, clockwise from the one on its right. */
// prettier-ignore
const NEIGHBOURS = [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]] as const;

/** A grenade scatters one square for every 4 points of the miss, rounded up so that any miss scatters. */
export function scatterSquares(margin: number): number {
  return Math.max(1, Math.ceil(margin / 4));
}

/** Moves a grenade some squares in the direction of a d8: 1 is toward whoever sent it, and the rest go clockwise. */
export function scatter(play: Play, by: { id: string }, grenade: Grenade, squares: number, from?: Point): void {
  const roll = play.die("deviation", by, 8);
  // A grenade's position is stored in whole feet, so the sender's is rounded too before the two are compared.
  const toward =
    from && grenade.placed ? Math.atan2(Math.round(from.y) - grenade.y, Math.round(from.x) - grenade.x) : 0;
  const [across, down] = NEIGHBOURS[(Math.round((toward * 4) / Math.PI) + 8 + roll - 1) % 8] ?? [0, 0];
  grenade.x += across * squares * SQUARE;
  grenade.y += down * squares * SQUARE;
  grenade.follows = "";
  play.say("Line.Deviates", { roll, direction: phrase(`Deviation.d${roll}`), count: squares });
}

export function moveTo(grenade: Grenade, at: Point | undefined): void {
  for (const axis of AXES) grenade[axis] = Math.round(at?.[axis] ?? 0);
  grenade.placed = at !== undefined;
}

/** Brings a grenade down a share of the way to where it was aimed. False with no scene. */
export function fallShort(grenade: Grenade, from: Point | undefined, share: number): boolean {
  if (!from || !grenade.placed) return false;
  for (const axis of AXES) grenade[axis] = Math.round((from[axis] ?? 0) * (1 - share) + grenade[axis] * share);
  return true;
}

/** Whether two points are in the same square or in neighbouring ones, diagonals and heights included. */
export function isAdjacent(first: Point, second: Point): boolean {
  return AXES.every((axis) => Math.abs((first[axis] ?? 0) - (second[axis] ?? 0)) <= SQUARE * 1.5);
}
