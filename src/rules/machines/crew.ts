import type { Play } from "../engine/play.ts";
import type { ActorData, Fighter } from "../fighter.ts";
import type { Seat } from "./fields.ts";

declare module "../fighter.ts" {
  interface Derived {
    /** The fighter whose skills and proficiencies a machine uses: its pilot, or the gunner for one attack. */
    operator?: Fighter;
  }
}

/** Finds an actor by id, in a world or among a play's working copies. */
type Find<Found extends ActorData> = (id: string) => Found | undefined;

export type Machine = Fighter<"machine">;

export function isMachine<Actor extends ActorData>(actor: Actor | undefined): actor is Actor & ActorData<"machine"> {
  return actor?.type === "machine";
}

/** The id of the machine that an actor pilots. As with `pilotId` and `crewOf`, it may be a deleted actor's id. */
export function pilotedMachineId(actor: ActorData): string | undefined {
  const { machine, seat } = actor.system.aboard;
  return machine && seat === "pilot" ? machine : undefined;
}

/** The id of a machine's pilot. */
export function pilotId(actor: ActorData): string | undefined {
  return isMachine(actor) ? actor.system.crew.find(({ seat }) => seat === "pilot")?.actor : undefined;
}

/** The ids of those who work a machine: its pilot and gunners. A passenger has no say. */
export function crewOf(actor: ActorData): string[] {
  return isMachine(actor) ? actor.system.crew.flatMap(({ actor: id, seat }) => (seat === "passenger" ? [] : id)) : [];
}

/** The machine that an actor is in, in any seat. Both must agree, so a deleted or duplicated actor leaves no link. */
export function machineAround<Found extends ActorData>(actor: ActorData, find: Find<Found>) {
  const machine = actor.system.aboard.machine ? find(actor.system.aboard.machine) : undefined;
  return isMachine(machine) && machine.system.crew.some(({ actor: id }) => id === actor.id) ? machine : undefined;
}

/** Everyone who is really in a machine, or in one kind of seat. */
export function occupants<Found extends ActorData>(machine: ActorData<"machine">, find: Find<Found>, seat?: Seat) {
  return machine.system.crew.flatMap((place): Found[] => {
    const actor = seat && place.seat !== seat ? undefined : find(place.actor);
    return actor && actor.type !== "machine" && actor.system.aboard.machine === machine.id ? [actor] : [];
  });
}

/** An actor with all who fight as one with it: the pilot, the machine, and then the others aboard. Else itself alone. */
export function crewAround<Found extends ActorData>(actor: Found, find: Find<Found>): Found[] {
  const machine = isMachine(actor) ? actor : machineAround(actor, find);
  if (!machine) return [actor];
  const pilots = occupants(machine, find, "pilot");
  return [...pilots, machine, ...occupants(machine, find).filter(({ id }) => !pilots.some((pilot) => pilot.id === id))];
}

/** A pilot and their machine, who share a turn, if the actor is one of them. Else itself alone. */
export function pairAround<Found extends ActorData>(actor: Found, find: Find<Found>): Found[] {
  const pair = crewAround(actor, find).slice(0, 2);
  return isMachine(pair[1]) && pair.some(({ id }) => id === actor.id) ? pair : [actor];
}

/** The pilot's player speaks for a machine. With no actor at the controls, its owner does. */
export function speaksFor(find: Find<ActorData>, owns: (id: string) => boolean, id: string): boolean {
  const actor = find(id);
  return owns((isMachine(actor) ? occupants(actor, find, "pilot")[0]?.id : undefined) ?? id);
}

/** The working copy of the pilot or gunner who operates a machine. For any other fighter, returns that fighter. */
export function operatorOf(play: Play, fighter: Fighter): Fighter {
  return play.find(fighter.derived.operator?.id ?? "") ?? fighter;
}
