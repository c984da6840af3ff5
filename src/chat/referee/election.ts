import { flagOf, flagPath, updatePaths } from "../../platform/documents.ts";

/** This tab's id. A GM logged in twice is the active GM in both tabs, so a user flag says which is the referee. */
const TAB = foundry.utils.randomID();

/** Thrown to stop work when another tab has become the referee. That tab finishes the work from the stored data. */
export class LostLeadership extends Error {}

export function isReferee(): boolean {
  return game.user.isActiveGM && flagOf(game.user, "referee") === TAB;
}

export function requireReferee(): void {
  if (!isReferee()) throw new LostLeadership();
}

export function isElectedTab(): boolean {
  return flagOf(game.user, "referee") === TAB;
}

/** Makes this tab the one that referees whenever its user is the active GM. */
export async function claimLeadership(): Promise<void> {
  if (game.user.isGM && !isElectedTab()) await updatePaths(game.user, { [flagPath("referee")]: TAB });
}
