import { ownsOutright } from "../documents/loans.ts";
import { sceneOf } from "../documents/melee.ts";
import { combatantFor, pairWith, worldOf } from "../documents/world.ts";
import { currentRulebook } from "../platform/settings.ts";
import { helplessCondition } from "../rules/character/conditions.ts";
import { derive } from "../rules/engine/derive.ts";
import type { World } from "../rules/engine/world.ts";
import type { Fighter } from "../rules/fighter.ts";
import { isMachine, pairAround } from "../rules/machines/crew.ts";
import { whyCannotAct } from "../rules/machines/stats.ts";

type Fight = Combat.Implementation;

export function worldIn(combat: Fight | null, number = combat?.round ?? 0): World {
  return worldOf(combat ? sceneOf(combat) : undefined, { combat: combat?.id ?? "", number });
}

/** Who acts on a combatant's turn; a pilot acts as their machine, while it works. Undefined if it shares a turn. */
export function fighterAt(combatant: Combatant.Implementation, world = worldIn(combatant.parent)): Fighter | undefined {
  const actor = world.actor(combatant.actor?.uuid ?? "");
  if (!actor || combatantFor(actor, { combat: combatant.parent?.id ?? "", number: 0 }) !== combatant) return undefined;
  const [book, [, piloted]] = [currentRulebook(), pairAround(actor, (id) => world.actor(id))];
  const machine = piloted && derive(book, piloted, world);
  const works = isMachine(machine) && !helplessCondition(book, machine) && !whyCannotAct(book, machine);
  return works ? machine : derive(book, actor, world);
}

/** Whether a combatant's turn is a user's to end. A pilot's is also the turn of whoever owns the machine. */
export function ownsTurn(user: User.Implementation, combatant: Combatant.Implementation | null | undefined): boolean {
  const actors = combatant?.actor ? pairWith(combatant.actor) : [];
  return user.isGM || actors.some((actor) => ownsOutright(user, actor));
}

/** The fighters in initiative order, with a gap for each combatant that takes no turns. */
export function turnOrder(combat: Fight, number?: number): (Fighter | undefined)[] {
  const world = worldIn(combat, number);
  return combat.turns.map((combatant) => (combatant.isDefeated ? undefined : fighterAt(combatant, world)));
}
