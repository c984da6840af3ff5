import { isReferee } from "../../chat/referee/election.ts";
import { sceneOf } from "../../documents/melee.ts";
import { worldOf } from "../../documents/world.ts";
import { currentRulebook } from "../../platform/settings.ts";
import type { Area } from "../../rules/engine/play.ts";
import { groundZero, tickingGrenades } from "../../rules/house-rules/fused-grenades/fuse.ts";
import { grenadeFuses } from "../../rules/house-rules/fused-grenades/options.ts";
import { keepInStep, showMarkers } from "../kit/markers.ts";

const PREFIX = "grenade:";
/** A marker's radius in feet: a little wider than a token, so that it shows from under one. */
const RADIUS = 4;

/** The markers that a scene should have, keyed by position. A scene with no combat under way has none. */
function markersFor(scene: Scene.Implementation): Map<string, Area> {
  const markers = new Map<string, Area>();
  const combats = game.combats.filter((combat) => combat.started && sceneOf(combat) === scene);
  if (!combats.length || !grenadeFuses.of(currentRulebook().options)) return markers;
  const world = worldOf(scene);
  const combatants = combats.flatMap((combat) => combat.combatants.contents);
  for (const { actor } of [...scene.tokens, ...combatants]) {
    for (const grenade of actor ? tickingGrenades(actor.plain) : []) {
      const at = groundZero(world, grenade);
      if (at) markers.set(`${PREFIX}${Math.round(at.x)},${Math.round(at.y)}`, { at, radius: RADIUS });
    }
  }
  return markers;
}

async function redraw(): Promise<void> {
  for (const scene of isReferee() ? game.scenes : []) await showMarkers(scene, PREFIX, markersFor(scene));
}

export function watchGrenades(): void {
  keepInStep(redraw);
}
