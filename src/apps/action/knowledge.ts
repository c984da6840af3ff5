import { observes } from "../../documents/world.ts";
import type { World } from "../../rules/engine/world.ts";
import { redacted } from "../../simulation/redact.ts";
import type { CommandPreview } from "../feature.ts";

const knows = (uuid: string) => observes(game.user, uuid);

/** Whether this user may not read the sheet of one of the targets. */
export function hasUnobservedTarget({ command }: CommandPreview): boolean {
  return command.targets.some(({ id }) => !knows(id));
}

/** The world as far as this user may know it. */
export function knownWorld({ world }: CommandPreview): World {
  return redacted(world, knows);
}
