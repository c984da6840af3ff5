import type { Round } from "../data/exchange.ts";
import { flagOf, flagPath } from "../platform/documents.ts";
import { blankRecord, type Melee, type MeleeRecord } from "../rules/fighter.ts";
import { isRecord } from "../rules/shapes/fill.ts";

type CombatantDoc = Combatant.Implementation;

const OFFSETS: Record<string, number> = { last: -1, now: 0, next: 1 };

export function passOf(combat: Combat.Implementation): number {
  return Number(flagOf(combat, "pass") ?? 1);
}

/** The combatant of the first of these actors that has one, in `round`'s combat or else in any started combat. */
export function findCombatant(uuids: readonly string[], round?: Round): CombatantDoc | undefined {
  const combats = game.combats.filter((combat) => (round ? combat.id === round.combat : combat.started));
  for (const uuid of uuids) {
    for (const combat of combats) {
      const combatant = combat.combatants.find(({ actor }) => actor?.uuid === uuid);
      if (combatant) return combatant;
    }
  }
  return undefined;
}

/** A combatant stores a record for each melee, so stepping back and undoing need no clean-up. */
function recordOf(combatant: CombatantDoc, number: number): MeleeRecord {
  const stored = flagOf(combatant, `melees.m${number}`);
  return { ...blankRecord(), ...(isRecord(stored) ? stored : {}) };
}

export function meleeOf(combatant: CombatantDoc, round?: Round): Melee | undefined {
  const combat = combatant.parent;
  if (!combat) return undefined;
  const number = round?.number ?? combat.round;
  return {
    number,
    pass: number === combat.round ? passOf(combat) : 1,
    duel: combat.combatants.size === 2,
    group: combatant.actorId ?? "",
    initiative: combatant.initiative ?? null,
    last: recordOf(combatant, number - 1),
    now: recordOf(combatant, number),
    next: recordOf(combatant, number + 1),
  };
}

/** Where on a combatant the core's path, such as `melee.now.spent`, is stored. */
export function combatantPath(path: string, number: number): string {
  const [, which = "", key] = path.split(".");
  return key ? flagPath(`melees.m${number + (OFFSETS[which] ?? 0)}.${key}`) : which;
}
