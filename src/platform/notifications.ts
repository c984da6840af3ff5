import { RuleError } from "../rules/errors.ts";
import type { Word } from "../rules/explain.ts";
import { say } from "./words.ts";

/** Shows a warning. Notifications are drawn as HTML, so the text is escaped. */
export function warn(word: Word): void {
  ui.notifications.warn(foundry.utils.escapeHTML(say(word)));
}

export function inform(word: Word): void {
  ui.notifications.info(foundry.utils.escapeHTML(say(word)));
}

/** Runs something for a user, turning a refusal by the rules into a warning. */
export async function politely<Result>(run: () => Result | Promise<Result>): Promise<Result | undefined> {
  try {
    return await run();
  } catch (error) {
    if (!(error instanceof RuleError)) throw error;
    warn(error);
    return undefined;
  }
}
