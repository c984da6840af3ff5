/** A long computation that pauses often, so that a page can stay responsive and give it up. */
export type Work<Result, Progress = void> = Generator<Progress, Result, void>;

/** Runs the work to its end without pausing. */
export function finish<Result>(work: Work<Result, unknown>): Result {
  for (let step = work.next(); ; step = work.next()) if (step.done) return step.value;
}
