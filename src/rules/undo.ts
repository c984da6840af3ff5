import {
  applyChanges,
  copy,
  differences,
  reversed,
  rootOf,
  valueAt,
  type Change,
  type Changeable,
} from "./engine/changes.ts";
import { derive } from "./engine/derive.ts";
import type { Rulebook } from "./engine/rule-set.ts";
import type { World } from "./engine/world.ts";
import { statOf, type ActorData } from "./fighter.ts";
import { VITAL_CONDITIONS, vitalsOf } from "./protection/vitals.ts";
import { ACTOR_SHAPES } from "./shapes/actors.ts";
import { ITEM_SHAPES } from "./shapes/items.ts";
import { specAt } from "./shapes/shape.ts";
import { isOneOf, POOLS } from "./stats.ts";

/** The range that a number may be moved in. It stops at a pool's maximum, since that may have been refilled. */
function limitsOf(book: Rulebook, actor: Changeable, { item: id, path }: Change): [number, number] {
  if (!("system" in actor) || !path.startsWith("system."))
    return [path === "melee.initiative" ? -Infinity : 0, Infinity];
  const item = actor.items.find((each) => each.id === id);
  const inner = path.slice("system.".length);
  const spec = specAt(item ? ITEM_SHAPES[item.type] : ACTOR_SHAPES[actor.type], inner);
  const [least, most] = spec?.kind === "number" ? [spec.min, spec.max] : [-Infinity, Infinity];
  if (!inner.endsWith(".value")) return [least, most];
  const supply = inner.slice(0, -".value".length);
  const isPool = !item && isOneOf(POOLS, supply);
  const full = isPool ? statOf(derive(book, actor), supply) : valueAt(item ?? actor, `system.${supply}.max`);
  const floor = isPool && supply !== "hp" && supply !== "mdc" ? 0 : least;
  return [floor, typeof full === "number" && full > 0 ? full : most];
}

/** A copy of an actor with changes that were made when it was different. Numbers stay in the range that `limits` has. */
export function withChanges<Actor extends Changeable>(
  book: Rulebook,
  actor: Actor,
  changes: readonly Change[],
  limits: Changeable = actor,
): Actor {
  const after = copy(actor);
  for (const change of changes) {
    if (change.actor !== actor.id) continue;
    const now = valueAt(rootOf(after, change), change.path);
    if (!("by" in change) || typeof now !== "number") applyChanges(after, [change]);
    else {
      const [least, most] = limitsOf(book, limits, change);
      // A number that the change itself took out of range may be so again.
      const range = [least, most, now, change.was + change.by];
      const wanted = Math.min(Math.max(now + change.by, Math.min(...range)), Math.max(...range));
      applyChanges(after, [{ ...change, by: wanted - now }]);
    }
  }
  if ("conditions" in after) after.conditions = [...new Set(after.conditions)];
  return after;
}

/** An actor's conditions, with coma and death as its pools call for. */
export function conditionsByPools(book: Rulebook, actor: ActorData): string[] {
  const due = vitalsOf(derive(book, actor));
  const kept = actor.conditions.filter((id) => id === due || !VITAL_CONDITIONS.includes(id));
  return due && !kept.includes(due) ? [...kept, due] : kept;
}

/** False when coma or death is not down to the pools, as after a death blow or the GM's own mark. */
export function agreesWithPools(book: Rulebook, actor: ActorData): boolean {
  return String(conditionsByPools(book, actor)) === String(actor.conditions);
}

/** The changes that reverse a receipt on the actors as they are now, and keep whatever else has happened to them. */
export function changesToUndo(book: Rulebook, world: World, receipt: readonly Change[]): Change[] {
  return [...new Set(receipt.map(({ actor }) => actor))].flatMap((id) => {
    const before = world.actor(id);
    if (!before) return [];
    const after = withChanges(book, before, reversed(receipt));
    const own = receipt.filter(({ actor }) => actor === id);
    const hasMovedOn = own.some(
      (change) => "by" in change && valueAt(rootOf(after, change), change.path) !== change.was,
    );
    if (hasMovedOn && agreesWithPools(book, before)) after.conditions = conditionsByPools(book, after);
    return differences(before, after);
  });
}
