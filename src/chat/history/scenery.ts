import type { Point, Target, World } from "../../rules/engine/world.ts";

export type SceneView = Omit<World, "actor">;

/** What a part read of the scene. `within` is absent if there was no scene. */
interface Scenery {
  surroundings?: World["surroundings"];
  within?: Record<string, Target[]>;
  distance?: Record<string, number | null>;
  sceneId?: string;
}

function keyOf(place: Point | string): string {
  return typeof place === "string" ? place : `${place.x} ${place.y}${place.z ? ` ${place.z}` : ""}`;
}

/**
 * The scene as one part reads it. What it has read before is given again, so that a blast catches whoever stood there
 * then. `toStored` gives all that it has read.
 */
export function sceneryOf(now: SceneView, stored = ""): { view: SceneView; toStored(): string } {
  const fresh = { surroundings: now.surroundings, within: now.within && {}, distance: now.distance && {} };
  const read: Scenery = stored ? JSON.parse(stored) : fresh;
  const { surroundings, within, distance } = read;
  const view: SceneView = { surroundings };
  if (within) view.within = (at, feet) => (within[`${keyOf(at)} ${feet}`] ??= now.within?.(at, feet) ?? []);
  if (within) view.sceneId = () => (read.sceneId ??= now.sceneId?.() ?? "");
  if (distance) {
    view.distance = (from, to) => {
      const key = `${from} ${keyOf(to)}`;
      if (!(key in distance)) distance[key] = now.distance?.(from, to) ?? null;
      return distance[key] ?? undefined;
    };
  }
  return { view, toStored: () => JSON.stringify(read) };
}
