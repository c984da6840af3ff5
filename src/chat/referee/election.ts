import { flagOf } from "../../platform/documents.ts";

/** This tab's id. A GM may be logged in twice, so a user flag says which of their tabs stands for them. */
export const TAB = foundry.utils.randomID();

/** Thrown to stop work when another tab has become the referee. That tab finishes the work from the stored data. */
export class LostLeadership extends Error {}

/** A GM takes over by storing a term higher than any other GM's. */
export function termOf(user: User.Implementation): number {
  return Number(flagOf(user, "term")) || 0;
}

export function isReferee(): boolean {
  if (!game.user.isGM || flagOf(game.user, "referee") !== TAB) return false;
  const [own, id] = [termOf(game.user), game.user.id];
  const outranks = (user: User.Implementation) => termOf(user) > own || (termOf(user) === own && (user.id ?? "") < id);
  return !game.users.some((user) => user.isGM && user.active && !!flagOf(user, "referee") && outranks(user));
}
