import type { Round } from "../data/exchange.ts";
import { flagOf, flagPath } from "../platform/documents.ts";
import { viewedScene } from "../platform/scene.ts";
import { blankRecord, type Melee, type MeleeRecord } from "../rules/fighter.ts";
import { pilotId } from "../rules/machines/crew.ts";
import { isRecord } from "../rules/shapes/fill.ts";
import { diceBesides } from "./action-dice.ts";

type CombatantDoc = Combatant.Implementation;

/** Combats that this client is deleting. A write to one would be refused by the time it arrived. */
export const endingCombats = new WeakSet<object>();

/** A fight's closing card is made after its combat has been deleted, and must still keep that tracker's secrets. */
export let endedCombats: Combat.Implementation[] = [];

export function rememberEndedCombat(combat: Combat.Implementation): void {
  endedCombats = [combat];
}

export function isOpen(combat: Combat.Implementation | null): combat is Combat.Implementation {
  return !!combat && game.combats.has(combat.id ?? "") && !endingCombats.has(combat);
}

/** A combat that is linked to no scene is where its tokens are. */
export function sceneOf(combat: Combat.Implementation): Scene.Implementation | undefined {
  return (
    combat.scene ?? game.scenes.get(combat.combatants.find(({ sceneId }) => !!sceneId)?.sceneId ?? "") ?? viewedScene()
  );
}

export function passOf(combat: Combat.Implementation): number {
  return Number(flagOf(combat, "pass") ?? 1);
}

/** How many turn changes a combat has had. A request quotes this, so that two users do not end one turn twice. */
export function stepOf(combat: Combat.Implementation): number {
  return Number(flagOf(combat, "step") ?? 0);
}

function firstIn(combatants: readonly CombatantDoc[], uuids: readonly string[]): CombatantDoc | undefined {
  for (const uuid of uuids) {
    const combatant = combatants.find(({ actor }) => actor?.uuid === uuid);
    if (combatant) return combatant;
  }
  return undefined;
}

/** The combatant of the first of these actors that has one in a combat. */
export function combatantIn(combat: string, uuids: readonly string[]): CombatantDoc | undefined {
  return firstIn(game.combats.get(combat)?.combatants.contents ?? [], uuids);
}

/**
 * The combatant of the first of these actors that is in a fight on a scene. For actors with no token there, a fight on
 * the active scene counts, as when a player is looking at a map. A combat left open anywhere else does not.
 */
export function combatantOn(scene: Scene.Implementation | undefined, uuids: readonly string[]) {
  const started = game.combats.filter((combat) => combat.started).reverse();
  const all = started
    .sort((a, b) => Number(b.active) - Number(a.active))
    .flatMap(({ combatants }) => combatants.contents);
  const on = (place: Scene.Implementation | undefined) =>
    all.filter(({ parent, sceneId, actor }) => {
      const home = parent?.scene?.id ?? sceneId;
      return !place || !home || home === place.id || actor?.isToken;
    });
  const here = scene && firstIn(on(scene), uuids);
  if (here || !all.length || scene?.tokens.some(({ actor }) => uuids.includes(actor?.uuid ?? ""))) return here;
  return firstIn(on(game.scenes.active ?? scene), uuids);
}

/** A combatant stores a record for each melee, so stepping back and undoing need no clean-up. */
export function recordOf(combatant: CombatantDoc, number: number): MeleeRecord {
  const stored = flagOf(combatant, `melees.m${number}`);
  return { ...blankRecord(), ...(isRecord(stored) ? stored : {}) };
}

/** Whether there are just two in a combat. A machine whose pilot is there does not count. */
function isDuel({ combatants: { contents } }: Combat.Implementation): boolean {
  const isPiloted = ({ actor }: CombatantDoc) =>
    actor?.type === "machine" && firstIn(contents, [pilotId(actor.plain) ?? ""]);
  return contents.length <= 4 && contents.filter((combatant) => !isPiloted(combatant)).length === 2;
}

export function meleeOf(combatant: CombatantDoc, round?: Round): Melee | undefined {
  const combat = combatant.parent;
  if (!combat) return undefined;
  const number = round?.number ?? combat.round;
  return {
    number,
    pass: number === combat.round ? passOf(combat) : 1,
    duel: isDuel(combat),
    group: combatant.actorId ?? "",
    initiative: combatant.initiative ?? null,
    last: recordOf(combatant, number - 1),
    now: recordOf(combatant, number),
    next: recordOf(combatant, number + 1),
    ...diceBesides(combat, recordOf(combatant, number)),
  };
}

export function combatantAt(uuid: string): CombatantDoc | undefined {
  const [, combat = "", , id = ""] = uuid.split(".");
  return game.combats.get(combat)?.combatants.get(id);
}

/** Where on a combatant one value of a melee's record is stored. */
export function recordPath(melee: number, key: string): string {
  return flagPath(`melees.m${melee}.${key}`);
}
