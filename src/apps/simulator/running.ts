import { BUILT_IN } from "../../rules/built-in.ts";
import { RuleError } from "../../rules/errors.ts";
import { registeredRules } from "../../rules/registry.ts";
import type { Scenario } from "../../simulation/scenario.ts";
import { simulating, type Result } from "../../simulation/simulate.ts";
import { inSlices } from "../action/slices.ts";
import type { WorkerMessage } from "./worker.ts";

type Runner = (
  scenario: Scenario,
  signal: AbortSignal,
  progress: (done: number) => void,
) => Promise<Result[] | undefined>;

const inPage: Runner = (scenario, signal, progress) => inSlices(simulating(scenario), signal, progress);

const inWorker: Runner = (scenario, signal, progress) => {
  const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  return new Promise<Result[] | undefined>((resolve, reject) => {
    signal.addEventListener("abort", () => resolve(undefined));
    worker.addEventListener("error", (event) => {
      // An error with no message means that the worker could not load, so the scenario runs in the page.
      if (event.message) reject(new RuleError("Simulator.Refusal.Failed", { cause: event.message }));
      else resolve(inPage(scenario, signal, progress));
    });
    worker.addEventListener("message", ({ data }: MessageEvent<WorkerMessage>) => {
      if ("progress" in data) progress(data.progress);
      else if ("results" in data) resolve(data.results);
      else reject(new RuleError("Simulator.Refusal.Failed", { cause: data.failure }));
    });
    worker.postMessage(scenario);
  }).finally(() => worker.terminate());
};

/**
 * Runs a scenario in a worker, or in the page if modules have added rules or the system is served from another origin,
 * since a worker can load neither. Returns undefined if it is cancelled.
 */
export const runScenario: Runner = (...args) => {
  const ours = registeredRules().length === BUILT_IN.length && new URL(import.meta.url).origin === location.origin;
  return (ours ? inWorker : inPage)(...args);
};
