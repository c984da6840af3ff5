import { tokenFor } from "../../documents/places.ts";
import { pickPoint } from "../../platform/areas.ts";
import { gapTo, positionOf } from "../../platform/geometry.ts";
import { inform } from "../../platform/notifications.ts";
import { viewedScene } from "../../platform/scene.ts";
import type { Point } from "../../rules/engine/world.ts";

/** Tokens within this many feet of a spot, seen from above, tell how high the ground is there. */
const NEARBY = 30;

/** A click has no height, so the ground is taken to be under the lowest of whoever acts and those near the spot. */
function onTheGround(spot: Point, actor: string): Point {
  const scene = viewedScene();
  if (!scene) return spot;
  const own = tokenFor(actor, scene);
  const heightOf = (token: TokenDocument.Implementation) => positionOf(token, scene).z ?? 0;
  const near = scene.tokens.filter(
    (token) => !!token.object?.isVisible && gapTo(token, scene, { ...spot, z: heightOf(token) }) <= NEARBY,
  );
  const z = Math.min(...(near.length ? near.map(heightOf) : [0]), own ? heightOf(own) : Infinity);
  return z ? { ...spot, z } : spot;
}

/** Hides our windows until the user clicks the scene. Escape gives up, and leaves the windows open. */
export async function pickSpot(actor: string, closing: AbortSignal): Promise<Point | undefined> {
  const picking = new AbortController();
  const { signal } = picking;
  const onKey = (event: KeyboardEvent) => {
    if (event.key !== "Escape") return;
    event.stopPropagation();
    picking.abort();
  };
  closing.addEventListener("abort", () => picking.abort(), { signal });
  window.addEventListener("keydown", onKey, { capture: true, signal });
  inform({ key: "Dialog.ClickTheScene" });
  document.body.classList.add("lf-picking");
  try {
    const spot = await pickPoint(signal);
    return spot && onTheGround(spot, actor);
  } finally {
    document.body.classList.remove("lf-picking");
    picking.abort();
  }
}
