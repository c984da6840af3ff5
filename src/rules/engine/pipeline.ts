import { RuleError } from "../errors.ts";
import { PendingInput } from "./answers.ts";
import type { When } from "./options.ts";

/** Anything that a rule set adds, such as a step, a command or a condition. */
export interface Entry {
  id: string;
  /** It is in play only under options for which this holds. */
  when?: When;
  /** Says that reusing an earlier entry's id, and so taking its place, is intended. */
  override?: boolean;
  /** The ids of entries of the same kind that are left out while this one is in play. */
  replaces?: readonly string[];
}

export interface Step<Context, Stage extends string = string> extends Entry {
  stage: Stage;
  /** The id of a step in the same stage, which this one runs just before. */
  before?: string;
  /** The id of a step in the same stage, which this one runs just after. */
  after?: string;
  /** The id of a step in whose place this one runs. Calling `next` runs that step, in whichever variant is in play. */
  wrap?: string;
  /** Runs even after an earlier step has stopped the pipeline. A wrapper runs whenever its step would. */
  always?: boolean;
  /** Only a wrapper is given `next`. It is declared as a rest parameter so that `step.run(context)` compiles too. */
  run(context: Context, ...next: (() => void)[]): void;
}

/** A refusal or a pending input passes through unchanged. Any other error is a bug in that rule, and names it. */
function blamed(id: string, error: unknown): unknown {
  if (error instanceof PendingInput || error instanceof RuleError) return error;
  return Object.assign(new RuleError("Refusal.StepFailed", { step: id, error: String(error) }), { cause: error });
}

/** Runs one rule's code, so that a bug in it is reported under the rule's id. */
export function runAs<Result>(id: string, run: () => Result): Result {
  try {
    return run();
  } catch (error) {
    throw blamed(id, error);
  }
}

/** Runs steps in order. A step that throws is reported by its id; nothing has been written at that point. */
export function runSteps<Context extends object>(
  steps: readonly Step<Context>[],
  context: Context & { stopped?: boolean },
): void {
  let running: Entry | undefined;
  try {
    for (const step of steps) {
      if (context.stopped && !step.always) continue;
      running = step;
      step.run(context);
    }
  } catch (error) {
    throw blamed(running?.id ?? "", error);
  }
}
