/** Areas that a rule keeps on the scene. They are drawn from stored data, so an undo or an edit updates them too. */
import { clearAreas, drawAreas } from "../../platform/areas.ts";
import { onOwnHook } from "../../platform/system.ts";
import type { Area } from "../../rules/engine/play.ts";

// prettier-ignore
const WATCHED = [
  "updateActor", "deleteActor", "createToken", "updateToken", "deleteToken", "updateCombat", "deleteCombat",
  "userConnected",
] as const;

/** Makes these the scene's only markers whose keys start with `prefix`. */
export function showMarkers(
  scene: Scene.Implementation,
  prefix: string,
  markers: ReadonlyMap<string, Area>,
  name?: string,
): Promise<unknown> {
  return Promise.all([
    clearAreas(scene, (key) => key.startsWith(prefix) && !markers.has(key)),
    drawAreas(scene, new Map([...markers].map(([key, area]) => [key, [area]])), name),
  ]);
}

/** Runs `redraw` now and after every change that could move a marker, one run at a time. */
export function keepInStep(redraw: () => Promise<void>): void {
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
