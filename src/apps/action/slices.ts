import type { Work } from "../../simulation/work.ts";

/** Less than a frame. */
const SLICE_MS = 10;

/** Does some work in the page, which gets a turn between slices of it. Undefined when it is cancelled. */
export async function inSlices<Result, Progress>(
  work: Work<Result, Progress>,
  signal: AbortSignal,
  progress?: (done: Progress) => void,
): Promise<Result | undefined> {
  for (let lastPause = performance.now(); !signal.aborted;) {
    const step = work.next();
    if (step.done) return step.value;
    if (performance.now() - lastPause < SLICE_MS) continue;
    progress?.(step.value);
    await new Promise((resolve) => setTimeout(resolve));
    lastPause = performance.now();
  }
  return undefined;
}
