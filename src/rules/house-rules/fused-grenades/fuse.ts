import { addCondition, removeCondition } from "../../character/conditions.ts";
import type { Play } from "../../engine/play.ts";
import { whereIs, type Point, type World } from "../../engine/world.ts";
import { phrase, type Message } from "../../message.ts";
import type { Fighter, Melee } from "../../fighter.ts";
import type { Grenade } from "./fields.ts";

/** A point in time in a fight: an initiative count, in one pass of one melee. */
export interface Moment {
  melee: number;
  pass: number;
  initiative: number;
}

/** A grenade and the fighter who armed it, whose data stores it. */
export interface LiveGrenade {
  owner: Fighter;
  grenade: Grenade;
}

export function momentOf({ number, pass, initiative }: Melee): Moment {
  return { melee: number, pass, initiative: initiative ?? 0 };
}

/** Passes since the grenade was armed. A melee's end also ends a pass, and no fuse outlasts the next melee. */
function passesSince({ armed }: Grenade, { melee, pass }: Moment): number {
  if (melee <= armed.melee) return melee < armed.melee ? -Infinity : pass - armed.pass;
  return melee === armed.melee + 1 ? pass : Infinity;
}

export function countsSince(grenade: Grenade, now: Moment, round: number): number {
  return Math.max(0, passesSince(grenade, now) * round + grenade.armed.count - Math.floor(now.initiative));
}

export function isDue(grenade: Grenade, turn: Moment): boolean {
  const [passes, { passes: wait, count }] = [passesSince(grenade, turn), grenade.due];
  if (!grenade.armed.melee) return false;
  return passes > wait || (passes === wait && Math.floor(turn.initiative) <= count);
}

/** Sorts one owner's grenades by when they go off, soonest first. */
export function soonestFirst(grenades: readonly Grenade[]): Grenade[] {
  const pass = ({ armed, due }: Grenade) => armed.pass + due.passes;
  return grenades.toSorted(
    (a, b) =>
      Number(!a.armed.melee) - Number(!b.armed.melee) ||
      a.armed.melee - b.armed.melee ||
      pass(a) - pass(b) ||
      b.due.count - a.due.count,
  );
}

/** Where the grenade is now. Undefined with no scene. */
export function groundZero(world: World, { x, y, z, placed, follows }: Grenade): Point | undefined {
  return (follows ? whereIs(world, follows) : undefined) ?? (placed ? { x, y, ...(z && { z }) } : undefined);
}

/** An owner's grenades that appear to be live. A `silent` grenade passes for a dud. */
export function tickingGrenades(owner: Pick<Fighter, "system">): Grenade[] {
  return owner.system.grenades.filter(({ fate }) => fate !== "silent");
}

export function describeFuse({ name, armed, due }: Grenade): Message {
  return phrase(armed.melee ? "Grenade.OnCount" : "Grenade.Untimed", { name, count: due.count });
}

/** Keeps the owner's `liveGrenade` condition in step with its stored grenades. */
export function syncGrenadeCondition(play: Play, owner: Fighter): void {
  if (tickingGrenades(owner).length) addCondition(play, owner, "liveGrenade");
  else removeCondition(play, owner, "liveGrenade");
}

/** Makes everyone who spotted the grenade forget it, which removes their buttons to kick it or throw it back. */
export function forgetGrenade(play: Play, { owner, grenade }: LiveGrenade): void {
  for (const { system } of grenade.seenBy.flatMap((id) => play.find(id) ?? [])) {
    system.grenadesSeen = system.grenadesSeen.filter((seen) => seen.owner !== owner.id || seen.id !== grenade.id);
  }
}

export function discard(play: Play, live: LiveGrenade): void {
  const { owner, grenade } = live;
  forgetGrenade(play, live);
  owner.system.grenades = owner.system.grenades.filter((each) => each !== grenade);
  syncGrenadeCondition(play, owner);
}

/** The live grenades that a fighter has spotted. */
export function spottedBy(play: Play, fighter: Fighter): LiveGrenade[] {
  return fighter.system.grenadesSeen.flatMap((seen): LiveGrenade[] => {
    const owner = play.find(seen.owner);
    const grenade =
      owner && tickingGrenades(owner).find(({ id, seenBy }) => id === seen.id && seenBy.includes(fighter.id));
    return owner && grenade ? [{ owner, grenade }] : [];
  });
}
