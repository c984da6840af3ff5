/**
 * History follows subjects: each actor, each combatant's initiative, and each combatant's record of one melee. The rules
 * see all of these as one actor, but a record is `now` on one card and `last` on another, and a crew shares it.
 */
import { applyChanges, copy, type Change, type Changeable } from "../../rules/engine/changes.ts";
import type { ActorData } from "../../rules/fighter.ts";
import { MELEE_RECORDS, recordId, initiativeId } from "../../documents/record-ids.ts";

export type Subjects = Map<string, Changeable>;

/** An actor as the rules see it. `combatant` is the UUID of the combatant that holds its `melee`, or blank. */
export interface Seen {
  actor: ActorData;
  combatant: string;
}

export function subjectsOf({ actor: { melee, ...actor }, combatant }: Seen): Changeable[] {
  if (!melee) return [actor];
  const records = MELEE_RECORDS.map(([key, offset]) => ({
    id: recordId(combatant, melee.number + offset),
    melee: { now: melee[key] },
  }));
  return [actor, { id: initiativeId(combatant), melee: { initiative: melee.initiative } }, ...records];
}

/** The ids of `subjectsOf`, without the actor's data. */
export function subjectIds({ id, combatant }: { id: string; combatant: string }, melee: number): string[] {
  if (!combatant) return [id];
  return [id, initiativeId(combatant), ...MELEE_RECORDS.map(([, offset]) => recordId(combatant, melee + offset))];
}

/** An actor put together again, with whichever of its subjects `subjects` has in place of its own. */
export function withSubjects({ actor, combatant }: Seen, subjects: Subjects): Seen {
  const own = subjects.get(actor.id);
  const body = own && "system" in own ? own : actor;
  if (!actor.melee) return { actor: body, combatant };
  const melee = { ...actor.melee, ...subjects.get(initiativeId(combatant))?.melee };
  for (const [key, offset] of MELEE_RECORDS)
    melee[key] = subjects.get(recordId(combatant, melee.number + offset))?.melee?.now ?? melee[key];
  return { actor: { ...body, melee }, combatant };
}

/** A receipt, with each change to an actor's `melee` addressed to the subject that holds it. */
export function bySubject(receipt: readonly Change[], seen: readonly Seen[]): Change[] {
  return receipt.flatMap((change) => {
    if (!change.path.startsWith("melee.")) return [change];
    const { actor, combatant = "" } = seen.find(({ actor }) => actor.id === change.actor) ?? {};
    if (!actor?.melee) return [];
    const [, which, key] = change.path.split(".");
    const offset = MELEE_RECORDS.find(([name]) => name === which)?.[1];
    if (offset === undefined) return [{ ...change, actor: initiativeId(combatant) }];
    return [{ ...change, actor: recordId(combatant, actor.melee.number + offset), path: `melee.now.${key}` }];
  });
}

/** The subjects of some actors, after a receipt. Where an actor or a subject is listed twice, the first counts. */
export function subjectsAfter(seen: readonly Seen[], receipt: readonly Change[] = []): Subjects {
  const subjects: Subjects = new Map(
    seen
      .flatMap(subjectsOf)
      .reverse()
      .map((subject) => [subject.id, subject]),
  );
  const changes = bySubject(receipt, seen);
  for (const id of new Set(changes.map(({ actor }) => actor))) {
    const subject = copy(subjects.get(id));
    if (!subject) continue;
    applyChanges(subject, changes);
    subjects.set(id, subject);
  }
  return subjects;
}
