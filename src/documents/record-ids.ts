/** Ids for the pieces of a combatant that the rules change, made from its UUID. */

/** The records that the rules see, each with its distance from the present melee. */
export const MELEE_RECORDS = [
  ["last", -1],
  ["now", 0],
  ["next", 1],
] as const;

export function recordId(combatant: string, melee: number): string {
  return `${combatant}#${melee}`;
}

export function initiativeId(combatant: string): string {
  return `${combatant}#`;
}

/** Undefined for an actor's UUID. `melee` is undefined for an initiative. */
export function readRecordId(id: string): { combatant: string; melee: number | undefined } | undefined {
  const [combatant = "", melee] = id.split("#");
  return melee === undefined ? undefined : { combatant, melee: melee ? Number(melee) : undefined };
}
