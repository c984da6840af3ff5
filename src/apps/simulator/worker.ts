import { RuleError } from "../../rules/errors.ts";
import type { Message } from "../../rules/message.ts";
import type { Scenario } from "../../simulation/scenario.ts";
import { simulating, type Result } from "../../simulation/simulate.ts";

export type WorkerMessage = { progress: number } | { results: Result[] } | { failure: Message | string };

const NEWS_EVERY_MS = 100;

function run(scenario: Scenario, tell: (news: WorkerMessage) => void): void {
  const fights = simulating(scenario);
  let [step, told] = [fights.next(), 0];
  for (; !step.done; step = fights.next()) {
    if (performance.now() - told < NEWS_EVERY_MS) continue;
    told = performance.now();
    tell({ progress: step.value });
  }
  tell({ results: step.value });
}

addEventListener("message", ({ data }: MessageEvent<Scenario>) => {
  const tell = (news: WorkerMessage) => postMessage(news);
  try {
    run(data, tell);
  } catch (error) {
    // There is no dictionary here, so a refusal goes back as its key.
    tell({ failure: error instanceof RuleError ? { key: error.key, data: error.data } : String(error) });
  }
});
