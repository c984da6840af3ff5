import { combatantFor, worldOf } from "../documents/world.ts";
import { flagOf } from "../platform/documents.ts";
import { currentRulebook } from "../platform/settings.ts";
import { derive } from "../rules/engine/derive.ts";
import type { World } from "../rules/engine/world.ts";
import type { Fighter } from "../rules/fighter.ts";
import { pilotedMachineId } from "../rules/machines/crew.ts";

type Fight = Combat.Implementation;

/** How many turn changes a combat has had. A request quotes this, so that two users do not end one turn twice. */
export function stepOf(combat: Fight): number {
  return Number(flagOf(combat, "step") ?? 0);
}

export function worldIn(combat: Fight | null, number = combat?.round ?? 0): World {
  return worldOf(combat?.scene ?? undefined, { combat: combat?.id ?? "", number });
}

/** Who acts on a combatant's turn; a pilot acts as their machine. Undefined if it shares another combatant's turn. */
export function fighterAt(combatant: Combatant.Implementation, world = worldIn(combatant.parent)): Fighter | undefined {
  const actor = world.actor(combatant.actor?.uuid ?? "");
  if (!actor || combatantFor(actor, { combat: combatant.parent?.id ?? "", number: 0 }) !== combatant) return undefined;
  return derive(currentRulebook(), world.actor(pilotedMachineId(actor) ?? "") ?? actor, world);
}

/** The fighters in initiative order, with a gap for each combatant that takes no turns. */
export function turnOrder(combat: Fight, number?: number): (Fighter | undefined)[] {
  const world = worldIn(combat, number);
  return combat.turns.map((combatant) => (combatant.isDefeated ? undefined : fighterAt(combatant, world)));
}
