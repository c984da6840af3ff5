import { isReferee } from "../../chat/referee/election.ts";
import { sceneOf } from "../../documents/melee.ts";
import { worldOf } from "../../documents/world.ts";
import { clearAreas, drawAreas } from "../../platform/areas.ts";
import { currentRulebook } from "../../platform/settings.ts";
import { onOwnHook } from "../../platform/system.ts";
import type { Point } from "../../rules/engine/world.ts";
import { groundZero, tickingGrenades } from "../../rules/house-rules/fused-grenades/fuse.ts";
import { grenadeFuses } from "../../rules/house-rules/fused-grenades/options.ts";

const PREFIX = "grenade:";
/** A marker's radius in feet: a little wider than a token, so that it shows from under one. */
const RADIUS = 4;
const WATCHED = ["updateActor", "deleteActor", "updateToken", "deleteToken", "updateCombat", "deleteCombat"] as const;

/** The markers that a scene should have, keyed by position. A scene with no combat under way has none. */
function markersFor(scene: Scene.Implementation): Map<string, Point> {
  const markers = new Map<string, Point>();
  const combats = game.combats.filter((combat) => combat.started && sceneOf(combat) === scene);
  if (!combats.length || !grenadeFuses.of(currentRulebook().options)) return markers;
  const world = worldOf(scene);
  const combatants = combats.flatMap((combat) => combat.combatants.contents);
  for (const { actor } of [...scene.tokens, ...combatants]) {
    for (const grenade of actor ? tickingGrenades(actor.plain) : []) {
      const at = groundZero(world, grenade);
      if (at) markers.set(`${PREFIX}${Math.round(at.x)},${Math.round(at.y)}`, at);
    }
  }
  return markers;
}

async function redraw(): Promise<void> {
  for (const scene of isReferee() ? game.scenes : []) {
    const markers = markersFor(scene);
    await Promise.all([
      clearAreas(scene, (key) => key.startsWith(PREFIX) && !markers.has(key)),
      drawAreas(scene, new Map([...markers].map(([key, at]) => [key, [{ at, radius: RADIUS }]]))),
    ]);
  }
}

/** Redraws the markers from the stored grenades, so that a kick, an undo, a move or a change of rules updates them. */
export function watchGrenades(): void {
  let queue = Promise.resolve();
  let waiting = false;
  const schedule = () => {
    if (waiting) return;
    waiting = true;
    queue = queue
      .then(() => {
        waiting = false;
        return redraw();
      })
      .catch(console.error);
  };
  for (const name of WATCHED) Hooks.on(name, schedule);
  onOwnHook("rulesChanged", schedule);
  schedule();
}
