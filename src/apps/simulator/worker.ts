import { RuleError } from "../../rules/errors.ts";
import type { Message } from "../../rules/message.ts";
import type { Scenario } from "../../simulation/scenario.ts";
import { simulating, type Result } from "../../simulation/simulate.ts";

export type WorkerMessage = { progress: number } | { results: Result[] } | { failure: Message | string };

const PROGRESS_EVERY_MS = 100;

function run(scenario: Scenario, post: (message: WorkerMessage) => void): void {
  const fights = simulating(scenario);
  let [step, lastPosted] = [fights.next(), 0];
  for (; !step.done; step = fights.next()) {
    if (performance.now() - lastPosted < PROGRESS_EVERY_MS) continue;
    lastPosted = performance.now();
    post({ progress: step.value });
  }
  post({ results: step.value });
}

addEventListener("message", ({ data }: MessageEvent<Scenario>) => {
  const post = (message: WorkerMessage) => postMessage(message);
  try {
    run(data, post);
  } catch (error) {
    // A worker has no translations, so a refusal is sent back as its key.
    post({ failure: error instanceof RuleError ? { key: error.key, data: error.data } : String(error) });
  }
});
