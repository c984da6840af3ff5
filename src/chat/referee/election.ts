import { flagOf, flagPath, updatePaths } from "../../platform/documents.ts";

/** A GM logged in twice is the active GM in both tabs, so the user's own flag names the one that referees. */
const TAB = foundry.utils.randomID();

/** Thrown to stop work that another tab has taken over, and will finish from what is stored. */
export class LostLeadership extends Error {}

export function isReferee(): boolean {
  return game.user.isActiveGM && flagOf(game.user, "referee") === TAB;
}

export function requireReferee(): void {
  if (!isReferee()) throw new LostLeadership();
}

export function hasClaim(): boolean {
  return flagOf(game.user, "referee") === TAB;
}

/** Makes this tab the one that referees whenever its user is the active GM. */
export async function claimLeadership(): Promise<void> {
  if (game.user.isGM && !hasClaim()) await updatePaths(game.user, { [flagPath("referee")]: TAB });
}
