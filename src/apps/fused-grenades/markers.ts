import { isReferee } from "../../chat/referee/election.ts";
import { worldOf } from "../../documents/world.ts";
import { areaCards, clearAreas, drawAreas } from "../../platform/areas.ts";
import { viewedScene } from "../../platform/scene.ts";
import { currentRulebook } from "../../platform/settings.ts";
import type { Point } from "../../rules/engine/world.ts";
import { groundZero, ticking } from "../../rules/house-rules/fused-grenades/fuse.ts";
import { grenadeFuses } from "../../rules/house-rules/fused-grenades/options.ts";

const PREFIX = "grenade:";
/** In feet: a little wider than a token, so that it shows from under one. */
const RADIUS = 4;

/** Keyed by place, so that a grenade which has moved has a new marker. Only a fight's own scene has any. */
function markersFor(scene: Scene.Implementation): Map<string, Point> {
  const markers = new Map<string, Point>();
  const hasCombat = game.combats.some((combat) => combat.started && (combat.scene ?? viewedScene()) === scene);
  if (!hasCombat || !grenadeFuses.of(currentRulebook().options)) return markers;
  const world = worldOf(scene);
  const combatants = game.combats.contents.flatMap((combat) =>
    combat.scene === scene ? combat.combatants.contents : [],
  );
  for (const { actor } of [...scene.tokens, ...combatants]) {
    for (const grenade of actor ? ticking(actor.plain) : []) {
      const at = groundZero(world, grenade);
      if (at) markers.set(`${PREFIX}${Math.round(at.x)},${Math.round(at.y)}`, at);
    }
  }
  return markers;
}

async function redraw(): Promise<void> {
  for (const scene of isReferee() ? game.scenes : []) {
    const markers = markersFor(scene);
    for (const key of areaCards(scene)) if (key.startsWith(PREFIX) && !markers.has(key)) await clearAreas(scene, key);
    for (const [key, at] of markers) await drawAreas(scene, key, [{ at, radius: RADIUS }]);
  }
}

/** Markers follow the stored grenades, so a kick, an undo or a carrier's step moves them with no more said. */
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
  Hooks.on("updateActor", schedule);
  Hooks.on("updateToken", schedule);
  Hooks.on("deleteToken", schedule);
  Hooks.on("updateCombat", schedule);
  Hooks.on("deleteCombat", schedule);
}
