import type { Landing } from "../attack/landing-context.ts";
import { helplessCondition } from "../character/conditions.ts";
import { derive } from "../engine/derive.ts";
import type { Play } from "../engine/play.ts";
import { phrase, who } from "../message.ts";
import type { Fighter } from "../fighter.ts";
import { isMachine, occupants, type Machine } from "./crew.ts";

declare module "../attack/tags.ts" {
  interface Notes {
    /** The id of the gunner who fired a machine's gun. */
    gunner?: string;
  }
}

/** The machine as a gunner operates it: the same hull and weapons, with the gunner's stats and actions. */
function withGunner(play: Play, machine: Machine, gunner: Fighter): Fighter {
  const system = { ...machine.system, crew: [{ actor: gunner.id, seat: "pilot" as const }] };
  const { derived } = derive(play.book, { ...machine, system }, play.world);
  const { melee: _pilots, ...hull } = machine;
  return { ...hull, derived, ...(gunner.melee && { melee: gunner.melee }) };
}

/** Someone as a choice under “Fired by”, which passes over the helpless. */
function choiceOf(play: Play, id: string, person: Fighter | undefined) {
  const label = person ? who(person) : phrase("Machine.Seat.pilot");
  const condition = person && helplessCondition(play.book, person);
  const blocked = condition && phrase("Refusal.Helpless", { who: label, condition: phrase(`Condition.${condition}`) });
  return { id, label, ...(blocked && { blocked }) };
}

/** Asks who works a machine's gun, and gives the machine as they operate it. Any other fighter works their own. */
export function atTheGun(play: Play, fighter: Fighter): Fighter {
  const gunners = isMachine(fighter) ? occupants(fighter, (id) => play.find(id), "gunner") : [];
  // A gunner who is named and no longer aboard is refused, and not replaced by the pilot.
  if (!isMachine(fighter) || !(gunners.length || play.form.settled("gunner"))) return fighter;
  const hasPilot = fighter.derived.operator !== undefined || fighter.system.stockPilot.present;
  const choices = [
    ...(hasPilot ? [choiceOf(play, "", fighter.derived.operator)] : []),
    ...gunners.map((gunner) => choiceOf(play, gunner.id, gunner)),
  ];
  const gunner = play.find(play.form.select("gunner", choices, { remember: true }).id);
  if (!gunner) return fighter;
  play.say("Line.Gunner", { who: who(gunner) });
  return withGunner(play, fighter, gunner);
}

/** Makes the gunner who fired the attacker's operator. A proxy, so that what befalls it still befalls the machine. */
export function recallGunner(landing: Landing): void {
  const { play, attacker, blow } = landing;
  const operator = play.find(blow.notes.gunner ?? "");
  if (!attacker || !operator) return;
  landing.attacker = new Proxy(attacker, {
    get: (machine, key) => (key === "derived" ? { ...machine.derived, operator } : Reflect.get(machine, key)),
  });
}
