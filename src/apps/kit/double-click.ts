/**
 * Drops the rest of a double click. The first click may replace its button or close its window, and the second would
 * then press whatever lies there.
 */
export function ignoreSecondClick({ view, detail }: MouseEvent): void {
  if (!view || !detail) return;
  const done = new AbortController();
  const drop = (event: MouseEvent) => {
    if (event.detail <= 1) return done.abort();
    event.preventDefault();
    event.stopPropagation();
  };
  view.addEventListener("click", drop, { capture: true, signal: done.signal });
}
