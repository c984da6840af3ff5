import type { Target, World } from "../../rules/engine/world.ts";

export type SceneView = Omit<World, "actor">;

/** What a part read of the scene. `within` is absent if there was no scene. */
interface Scenery {
  surroundings?: World["surroundings"];
  within?: Record<string, Target[]>;
}

/**
 * The scene as one part reads it. What it has read before is given again, so that a blast catches whoever stood there
 * then. `toStored` gives all that it has read.
 */
export function sceneryOf(now: SceneView, stored = ""): { view: SceneView; toStored(): string } {
  const read: Scenery = stored ? JSON.parse(stored) : { surroundings: now.surroundings, within: now.within && {} };
  const { surroundings, within: known } = read;
  const view: SceneView = { surroundings };
  if (known) view.within = (at, feet) => (known[`${at.x} ${at.y} ${feet}`] ??= now.within?.(at, feet) ?? []);
  return { view, toStored: () => JSON.stringify(read) };
}
