/** A sealed hull stops weapons and damaging powers in both directions. Every path that can harm someone asks here. */
import type { Play } from "../engine/play.ts";
import type { Target } from "../engine/world.ts";
import { RuleError } from "../errors.ts";
import { who } from "../message.ts";
import { machineAround, type Machine, isMachine, occupants } from "./crew.ts";

/** The sealed machine that someone is inside. */
export function hullAround(play: Play, id: string): Machine | undefined {
  const person = play.find(id);
  const machine = person && machineAround(person, (other) => play.find(other));
  return machine?.system.enclosed ? machine : undefined;
}

/** The sealed machine that stands between a target and an attacker. With no attacker, the harm is from outside. */
export function hullBetween(play: Play, target: string, attacker = ""): Machine | undefined {
  const hull = hullAround(play, target);
  return hull && hull !== hullAround(play, attacker) ? hull : undefined;
}

/** Someone sealed in can harm only the machine and the others in it. An attack at nobody, or at an area, is outward. */
export function refuseIfShutIn(play: Play, attacker: string, targets: readonly { id: string }[]): void {
  const hull = hullAround(play, attacker);
  if (!hull || (targets.length && targets.every(({ id }) => id === hull.id || hullAround(play, id) === hull))) return;
  throw new RuleError("Refusal.ShutIn", { who: who({ id: attacker }), machine: who(hull) });
}

/** Turns what is bound for people behind a sealed hull on to their machine, once. `key` holds each one's id. */
export function stopAtHulls<Key extends string, Bound extends Record<Key, string>>(
  play: Play,
  all: Bound[],
  key: Key,
  attacker = "",
): Bound[] {
  if (!all.some((each) => hullAround(play, each[key]))) return all;
  const struck = new Set<string>([attacker, ...all.map((each) => each[key])]);
  return all.flatMap((each) => {
    const hull = hullBetween(play, each[key], attacker);
    if (!hull) return each;
    play.say("Line.Sheltered", { who: who({ id: each[key] }), machine: who(hull) });
    if (struck.has(hull.id)) return [];
    struck.add(hull.id);
    return { ...each, [key]: hull.id };
  });
}

/** Those whom an area catches, with all who ride an open machine among them. A scene has listed them already. */
export function withRiders(play: Play, caught: readonly Target[]): Target[] {
  const riders = caught.flatMap(({ id }) => {
    const machine = play.find(id);
    return isMachine(machine) && !machine.system.enclosed ? occupants(machine, (other) => play.find(other)) : [];
  });
  return [...caught, ...riders.flatMap(({ id }) => (caught.some((each) => each.id === id) ? [] : { id }))];
}
