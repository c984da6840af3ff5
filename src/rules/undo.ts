import { applyChanges, copy, differences, reversed, valueAt, type Change } from "./engine/changes.ts";
import { derive } from "./engine/derive.ts";
import type { Rulebook } from "./engine/rule-set.ts";
import type { World } from "./engine/world.ts";
import { statOf, type ActorData } from "./fighter.ts";
import { ACTOR_SHAPES } from "./shapes/actors.ts";
import { ITEM_SHAPES } from "./shapes/items.ts";
import { specAt } from "./shapes/shape.ts";
import { isOneOf, POOLS } from "./stats.ts";

/** The range that an undo may leave a number in. It stops at a pool's maximum, since that may have been refilled. */
function limitsOf(book: Rulebook, actor: ActorData, { item: id, path }: Change): [number, number] {
  if (!path.startsWith("system.")) return path === "melee.initiative" ? [-Infinity, Infinity] : [0, Infinity];
  const item = actor.items.find((each) => each.id === id);
  const inner = path.slice("system.".length);
  const spec = specAt(item ? ITEM_SHAPES[item.type] : ACTOR_SHAPES[actor.type], inner);
  const [least, most] = spec?.kind === "number" ? [spec.min, spec.max] : [-Infinity, Infinity];
  if (!inner.endsWith(".value")) return [least, most];
  const supply = inner.slice(0, -".value".length);
  const isPool = !item && isOneOf(POOLS, supply);
  const full = isPool ? statOf(derive(book, actor), supply) : valueAt(item ?? actor, `system.${supply}.max`);
  return [least, typeof full === "number" && full > 0 ? full : most];
}

/** The changes that reverse a receipt on the actors as they are now, and keep whatever else has happened to them. */
export function changesToUndo(book: Rulebook, world: World, receipt: readonly Change[]): Change[] {
  return [...new Set(receipt.map(({ actor }) => actor))].flatMap((id) => {
    const before = world.actor(id);
    if (!before) return [];
    const after = copy(before);
    for (const change of reversed(receipt)) {
      if (change.actor !== id) continue;
      const now = valueAt(change.item ? after.items.find((item) => item.id === change.item) : after, change.path);
      if (!("by" in change) || typeof now !== "number") applyChanges(after, [change]);
      else {
        const [least, most] = limitsOf(book, after, change);
        // A pool that was overfull before the change may be so again.
        const wanted = Math.min(Math.max(now + change.by, least), Math.max(most, now, change.was + change.by));
        applyChanges(after, [{ ...change, by: wanted - now }]);
      }
    }
    after.conditions = [...new Set(after.conditions)];
    return differences(before, after);
  });
}
