import type { Work } from "../../simulation/work.ts";

/** How long work runs between pauses: less than a frame. */
const SLICE_MS = 10;

/** Runs long work in short slices, so that the page stays responsive. Returns undefined if it is cancelled. */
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
