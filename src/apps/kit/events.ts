/** The closest match around an event's target. `instanceof` would fail: a detached window has its own `Element`. */
export function closestTo<Found extends HTMLElement = HTMLElement>(event: Event, selector: string): Found | null {
  return (event.target as Partial<Element> | null)?.closest?.<Found>(selector) ?? null;
}
