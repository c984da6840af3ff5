import { RuleError } from "../rules/errors.ts";
import type { Localizable } from "../rules/message.ts";
import { localize } from "./localize.ts";

/** Shows a warning. Notifications are drawn as HTML, so the text is escaped. */
export function warn(text: Localizable): void {
  ui.notifications.warn(foundry.utils.escapeHTML(localize(text)));
}

export function inform(text: Localizable): void {
  ui.notifications.info(foundry.utils.escapeHTML(localize(text)));
}

/** Runs something for a user, turning a refusal by the rules into a warning. */
export async function notifyOnError<Result>(run: () => Result | Promise<Result>): Promise<Result | undefined> {
  try {
    return await run();
  } catch (error) {
    if (!(error instanceof RuleError)) throw error;
    warn(error);
    return undefined;
  }
}
