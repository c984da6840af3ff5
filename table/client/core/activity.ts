/** Counts the work under way in this tab, so that a test can wait for it to end. */
const running = new Set<Promise<unknown>>();
let started = 0;

export function track<Result>(work: Promise<Result>): Promise<Result> {
  started++;
  running.add(work);
  return work.finally(() => running.delete(work));
}

/** Waits until nothing is under way. Returns the count of tasks ever begun, which stays the same in an idle tab. */
export async function idle(): Promise<number> {
  do {
    await Promise.allSettled(running);
    await new Promise((resolve) => setTimeout(resolve, 10));
  } while (running.size);
  return started;
}

/** Runs `work` once the present task ends. Calls that come close behind, as parallel writes do, share one more run. */
export function throttled(work: () => unknown): () => void {
  let [busy, wanted] = [false, false];
  const run = async () => {
    try {
      while (wanted) {
        wanted = false;
        await work();
        await new Promise((resolve) => setTimeout(resolve));
      }
    } finally {
      busy = false;
    }
  };
  return () => {
    wanted = true;
    if (!busy) void track(Promise.resolve().then(run));
    busy = true;
  };
}

export async function fetchText(path: string): Promise<string> {
  const load = async () => {
    const response = await fetch(path);
    if (!response.ok) throw new Error(`The file ${path} does not exist.`);
    return response.text();
  };
  return track(load());
}
