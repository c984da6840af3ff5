import { same, type Change, type Changeable } from "../../rules/engine/changes.ts";
import type { ActorData } from "../../rules/fighter.ts";
import { pilotedMachineId, pilotId } from "../../rules/machines/crew.ts";
import { subjectsAfter, subjectsOf, withSubjects, type Seen, type Subjects } from "./subjects.ts";
import type { Entry, Timeline } from "./timeline.ts";

function pilotLinksOf(actor: ActorData): unknown[] {
  return [pilotId(actor), pilotedMachineId(actor)];
}

/** The actors of one part: as it found them, and as it finds them now that something earlier has changed. */
export class PartActors {
  /** This grows if the part now reads somebody that it did not. */
  readonly old: Seen[];
  readonly #rewritten: Subjects = new Map();
  /** A crew shares a combatant, so those who have now boarded or left use another. */
  readonly #moved = new Map<string, Seen>();

  constructor(
    private readonly timeline: Timeline,
    private readonly entry: Entry,
    /** Puts into a map what a subject has become, if that differs. */
    private readonly catchUp: (subject: Changeable, into: Subjects) => void,
  ) {
    this.old = [...timeline.seenBy(entry)];
  }

  readonly asItWas = (id: string): ActorData | undefined => this.#find(id)?.actor;

  readonly asItIs = (id: string): ActorData | undefined => {
    const seen = this.#find(id);
    return seen && this.#rewrite(seen).actor;
  };

  /** The actors as the part now finds them, and their subjects after its old receipt and after its new one. */
  outcome(oldReceipt: readonly Change[], receipt: readonly Change[]) {
    const seen = this.old.map((each) => this.#rewrite(each));
    const was = subjectsAfter([...this.old, ...this.#moved.values()], oldReceipt);
    return { seen, was, is: subjectsAfter([...seen, ...this.old.map((each) => this.#caughtUp(each))], receipt) };
  }

  #find(id: string): Seen | undefined {
    const known = this.old.find(({ actor }) => actor.id === id);
    const seen = known ?? this.timeline.unseenBy(this.entry, id);
    if (seen && !known) this.old.push(seen);
    return seen;
  }

  #caughtUp(seen: Seen): Seen {
    for (const subject of subjectsOf(seen)) this.catchUp(subject, this.#rewritten);
    return withSubjects(seen, this.#rewritten);
  }

  #rewrite(seen: Seen): Seen {
    const { actor } = this.#caughtUp(seen);
    if (!this.#moved.has(actor.id) && !same(pilotLinksOf(actor), pilotLinksOf(seen.actor)))
      this.#moved.set(actor.id, this.timeline.inFight(this.entry, actor));
    return this.#caughtUp(this.#moved.get(actor.id) ?? seen);
  }
}
