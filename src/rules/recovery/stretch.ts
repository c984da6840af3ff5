/**
 * Players who rest one after another are resting at the same time. Their cards share a stretch, and each actor stores
 * how far into it they are, so no hour passes twice for anyone, whichever of those cards are undone.
 */
import type { Command } from "../engine/command.ts";
import type { Play } from "../engine/play.ts";
import type { Fighter } from "../fighter.ts";
import { clockTime, meleeOfDay } from "../time.ts";
import { passByClock, refereesNumber } from "./clock.ts";

/** What the referee adds to a command that spends time. All its numbers are melees. */
export interface Stretch {
  /** Blank where there is no clock, as in a program. */
  id: string;
  /** Where it begins on the world's clock. */
  since: number;
  /** How far into it this command begins. */
  after: number;
  /** How much of this command's time had passed already. */
  shared: number;
  /** Everyone for whom its time passes, with how far into it they came. */
  members: Map<string, number>;
}

export function givenFor({ id, members, ...numbers }: Stretch): Command["given"] {
  return { stretch: id, ...numbers, members: [...members].map((entry) => entry.join("=")).join(",") };
}

export function stretchOf(command: Command): Stretch {
  const { stretch, members } = command.given;
  const pairs = typeof members === "string" && members ? members.split(",").map((pair) => pair.split("=")) : [];
  return {
    id: typeof stretch === "string" ? stretch : "",
    since: refereesNumber(command, "since"),
    after: refereesNumber(command, "after"),
    shared: refereesNumber(command, "shared"),
    members: new Map(pairs.map(([id = "", from]) => [id, Math.floor(Number(from)) || 0])),
  };
}

/** Of some melees that the fighter spends, gives those that have yet to pass for it, and when they begin. */
export function takeTime({ system: { downtime } }: Fighter, melees: number): { melees: number; since: number } {
  if (!downtime.id) return { melees, since: 0 };
  const since = downtime.now;
  downtime.now = Math.max(since, downtime.from + melees);
  return { melees: downtime.now - since, since };
}

/** Puts everyone in the command's stretch, and lets its time pass for all but those who spend it themselves. */
export function openStretch(play: Play, command: Command, melees: number, spenders: readonly Fighter[]): void {
  const { id, after, shared, members, ...stretch } = stretchOf(command);
  const since = meleeOfDay(stretch.since);
  if (shared) play.say("Caution.SharedTime", { time: clockTime(shared) });
  for (const fighter of new Set([...spenders, ...[...members.keys()].flatMap((each) => play.find(each) ?? [])])) {
    const { system } = fighter;
    const now = system.downtime.id === id ? system.downtime.now : since + (members.get(fighter.id) ?? 0);
    const isSpender = spenders.includes(fighter);
    if (!isSpender && system.downtime.id === id && now >= since + after + melees) continue;
    system.downtime = { id, from: since + after, now };
    const left = !isSpender && takeTime(fighter, melees);
    if (left && left.melees) passByClock(play, fighter, left.melees, left.since);
  }
}
