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

export async function fetchText(path: string): Promise<string> {
  const load = async () => {
    const response = await fetch(path);
    if (!response.ok) throw new Error(`The file ${path} does not exist.`);
    return response.text();
  };
  return track(load());
}
