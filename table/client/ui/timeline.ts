import { game } from "../core/state.ts";
import type { ChatMessage } from "../documents/chat-message.ts";

interface Place {
  id: string;
  timestamp: number;
  arrival: number;
}

/** The order of the chat log: by time, and then by arrival. It is kept, so that no change costs a pass over the log. */
export class Timeline {
  readonly #current = new Map<string, Place>();
  /** Also holds the places that messages have left, until those are half of it. */
  #places: Place[] = [];
  #sorted = true;
  #arrivals = 0;

  place(message: ChatMessage): void {
    const [id, { timestamp }] = [String(message.id), message];
    const known = this.#current.get(id);
    if (known?.timestamp === timestamp) return;
    const place = { id, timestamp, arrival: known?.arrival ?? this.#arrivals++ };
    if (known || timestamp < (this.#places.at(-1)?.timestamp ?? -Infinity)) this.#sorted = false;
    this.#current.set(id, place);
    this.#places.push(place);
  }

  remove(id: string): void {
    this.#current.delete(id);
    if (this.#places.length > 2 * this.#current.size) this.#places = this.#places.filter((one) => this.#holds(one));
  }

  /** The last messages that this user may see, oldest first. */
  newest(count: number): ChatMessage[] {
    if (!this.#sorted) this.#places.sort((a, b) => a.timestamp - b.timestamp || a.arrival - b.arrival);
    this.#sorted = true;
    const found: ChatMessage[] = [];
    for (let at = this.#places.length - 1; at >= 0 && found.length < count; at--) {
      const place = this.#places[at];
      const message = place && this.#holds(place) ? game.messages.get(place.id) : undefined;
      if (message?.visible) found.push(message);
    }
    return found.reverse();
  }

  #holds(place: Place): boolean {
    return this.#current.get(place.id) === place;
  }
}
