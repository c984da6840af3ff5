import type { World } from "../rules/engine/world.ts";
import type { ActorData } from "../rules/fighter.ts";
import { isMachine } from "../rules/machines/crew.ts";
import { mapValues } from "../rules/shapes/fill.ts";
import { makeActor } from "../rules/shapes/make.ts";

/** More than any one attack can take, so that the odds never count on a kill. */
const ENDLESS = { value: 100_000_000, max: 100_000_000 };

/** Someone with no bonuses, armour or weapons. */
export function blankFighter(id: string): ActorData {
  return makeActor({ id, name: "", type: "npc", system: { hp: ENDLESS } });
}

/** What anyone can see of an actor: the conditions on its token, what it is riding in, and a machine's outline. */
function outlineOf(actor: ActorData): ActorData {
  const { id, conditions, system } = actor;
  if (!isMachine(actor)) {
    const blank = blankFighter(id);
    blank.system.aboard = { ...system.aboard };
    return { ...blank, conditions };
  }
  const { kind, enclosed, crew } = actor.system;
  const locations = mapValues(actor.system.locations, ({ name, role }) => ({ name, role, ...ENDLESS }));
  return makeActor({
    id,
    name: "",
    type: "machine",
    conditions,
    system: { kind, enclosed, crew, locations, mdc: ENDLESS },
  });
}

/** The world as far as a player may know it. */
export function redacted(world: World, knows: (id: string) => boolean): World {
  return {
    ...world,
    actor(id) {
      const actor = world.actor(id);
      return actor && (knows(id) ? actor : outlineOf(actor));
    },
  };
}
