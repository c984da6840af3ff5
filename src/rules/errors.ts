import type { Phrase, Word } from "./explain.ts";
import { toLogText } from "./wording.ts";

/** Something that the rules refuse, with a cause that a user can act on. */
export class RuleError extends Error implements Phrase {
  override readonly name = "RuleError";

  constructor(
    readonly key: string,
    readonly data: Record<string, Word> = {},
  ) {
    super(toLogText({ key, data }));
  }
}

/** Whether the rules refused something, as opposed to a step failing with a bug. */
export function isRefusal(error: unknown): error is RuleError {
  return error instanceof RuleError && error.cause === undefined;
}
