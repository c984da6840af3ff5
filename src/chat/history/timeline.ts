import type { Part } from "../../data/exchange.ts";
import { applyChanges, copy, reversed, rootOf, valueAt, type Changeable } from "../../rules/engine/changes.ts";
import type { ActorData } from "../../rules/fighter.ts";
import type { Card, Ledger } from "./ledger.ts";
import { readSeen } from "./snapshots.ts";
import { subjectIds, subjectsAfter, subjectsOf, withSubjects, type Seen } from "./subjects.ts";

/** A part from format 1 has no place, so it gets one from its card's time, below all others. */
const FORMAT_1_ENDS = 4e12;
const PLACES_A_MILLISECOND = 256;

export function placePostedAt(time: number): number {
  return (time - FORMAT_1_ENDS) * PLACES_A_MILLISECOND;
}

/** Undefined for a part that has not been resolved to its end, and so is not yet in history. */
export function placeOf({ posted, exchange }: Card, index: number): number | undefined {
  const part = exchange.parts[index];
  return part?.past?.place ?? (part?.stage === "applied" ? placePostedAt(posted) + index : undefined);
}

/** A part in its place in history. */
export interface Entry {
  card: Card;
  index: number;
  part: Part;
  place: number;
  /** The ids of the subjects that it read. */
  ids: Set<string>;
  /** Read when first needed, since most later cards are about other actors. */
  seen?: Seen[];
}

/** The parts from some place on, in the order in which they were resolved, before anything is rewritten. */
export class Timeline {
  readonly entries: Entry[];

  constructor(
    private readonly ledger: Ledger,
    from: number,
  ) {
    for (const card of ledger.game.cardsFrom(from)) ledger.workingCopy(card);
    const entries = [...ledger.cards.values()].flatMap((card) =>
      card.exchange.parts.flatMap((part, index) => {
        const place = placeOf(card, index) ?? -Infinity;
        const ids = part.past?.actors.flatMap((actor) => subjectIds(actor, card.exchange.round.number));
        return place < from ? [] : [{ card, index, part, place, ids: new Set(ids) }];
      }),
    );
    this.entries = entries.sort((first, second) => first.place - second.place);
    for (const entry of this.entries.toReversed()) if (!entry.part.past) this.#reconstruct(entry);
  }

  seenBy(entry: Entry): Seen[] {
    const { past } = entry.part;
    return (entry.seen ??= past ? readSeen(entry.card.exchange, past) : []);
  }

  /** An actor that a part did not read, as the next part to read it found it. */
  unseenBy(entry: Entry, id: string): Seen | undefined {
    const actor = this.#nextSighting(entry, id) ?? this.ledger.subject(id);
    return actor && "system" in actor ? this.inFight(entry, actor) : undefined;
  }

  /** An actor with the `melee` that its combatant had at a part. */
  inFight(entry: Entry, { melee: _melee, ...actor }: ActorData): Seen {
    const seen = this.ledger.game.inFight(actor, entry.card.exchange);
    const [, ...records] = subjectsOf(seen);
    const then = records.map((each) => this.#nextSighting(entry, each.id) ?? this.ledger.subject(each.id) ?? each);
    return withSubjects(seen, new Map(then.map((subject) => [subject.id, subject])));
  }

  #nextSighting(from: Entry, id: string): Changeable | undefined {
    const entry = this.entries.slice(this.entries.indexOf(from)).find(({ ids }) => ids.has(id));
    return entry && subjectsAfter(this.seenBy(entry)).get(id);
  }

  /** A part from format 1 stored no actors, so they are worked out backwards from its receipt. */
  #reconstruct(entry: Entry): void {
    const { part, card } = entry;
    const ids = new Set([card.exchange.command.actor, part.target, ...part.receipt.map(({ actor }) => actor)]);
    entry.seen = [...ids].flatMap((id) => copy(this.unseenBy(entry, id)) ?? []);
    for (const { actor } of entry.seen) {
      for (const change of reversed(part.receipt)) {
        const now = valueAt(rootOf(actor, change), change.path);
        const isStored = now !== undefined && !change.state;
        const exact = "was" in change && isStored ? { from: now, to: change.was + change.by } : undefined;
        applyChanges(actor, [exact ? { actor: change.actor, item: change.item, path: change.path, ...exact } : change]);
      }
      actor.conditions = [...new Set(actor.conditions)];
    }
    entry.ids = new Set(subjectsAfter(entry.seen).keys());
  }
}
