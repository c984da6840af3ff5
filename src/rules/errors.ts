import type { Message, Localizable } from "./message.ts";
import { toLogText } from "./localize.ts";

/** Something that the rules refuse, with a cause that a user can act on. */
export class RuleError extends Error implements Message {
  override readonly name = "RuleError";

  constructor(
    readonly key: string,
    readonly data: Record<string, Localizable> = {},
  ) {
    super(toLogText({ key, data }));
  }
}

/** Whether the rules refused something, as opposed to a step failing with a bug. */
export function isRefusal(error: unknown): error is RuleError {
  return error instanceof RuleError && error.cause === undefined;
}
