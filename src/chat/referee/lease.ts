/**
 * A tab that was asleep wakes with old news: it may have been replaced, or its request cancelled, in messages that it has
 * not read yet. So the referee writes only while it has heard from the server lately, and otherwise first makes a round
 * trip, whose reply comes after all those messages.
 */
import { flagPath, stampOf, updatePaths } from "../../platform/documents.ts";
import { isReferee, LostLeadership, TAB, termOf } from "./election.ts";

/** If requests wait this long with no sign of the referee, another GM's tab takes over. */
export const STALL_MS = 5000;
/** Shorter than a stall, so that nobody can have taken over within it. */
const LEASE_MS = 3000;
/** On a link whose every round trip outlasts the lease, more tries would not help. */
const MOST_RENEWALS = 2;
const LEAST_HANDOVER_MS = 400;

/** When the last write that other tabs could see, and that has been answered, was sent. */
let heardAt = 0;
/** How far the server's clock is ahead of this one. */
let clockOffset = 0;
let roundTrip = 0;

/** Makes a write that shows other tabs that the referee is at work. */
export async function visibly<Result>(write: () => Promise<Result>): Promise<Result> {
  const sentAt = Date.now();
  const result = await write();
  heardAt = sentAt;
  return result;
}

async function signIn(values: Record<string, unknown> = {}): Promise<void> {
  await visibly(() => updatePaths(game.user, { ...values, [flagPath("beat")]: foundry.utils.randomID() }));
  roundTrip = Date.now() - heardAt;
  // A reply that was slept through still gives the right offset, since this is from when it was sent.
  clockOffset = stampOf(game.user, "modifiedTime") - heardAt;
}

/** Makes this tab its user's own, and with `lead`, the referee. */
export function standForReferee(lead: boolean): Promise<void> {
  const term = lead ? Math.max(...game.users.map(termOf)) + 1 : termOf(game.user);
  return signIn({ [flagPath("referee")]: TAB, [flagPath("term")]: term });
}

/** Waits until whatever the last referee had already sent must have arrived. */
export function handOver(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, Math.min(STALL_MS / 2, Math.max(LEAST_HANDOVER_MS, roundTrip))));
}

/** Call it before each write for a message. Throws if this tab is no longer the referee. */
export async function confirmLeadership(message: ChatMessage.Implementation): Promise<void> {
  const isStale = () => Date.now() - Math.max(heardAt, stampOf(message, "createdTime") - clockOffset) > LEASE_MS;
  for (let tries = 0; tries < MOST_RENEWALS && isReferee() && isStale(); tries++) await signIn();
  if (!isReferee()) throw new LostLeadership();
}
