import type { Exchange, Participant } from "../data/exchange.ts";
import { isNamePublic } from "../documents/world.ts";
import { actorAt } from "../platform/documents.ts";
import { tokenOf } from "../platform/scene.ts";
import { isRecord } from "../rules/shapes/fill.ts";

function mentionsIn(value: unknown, found: Set<string>): Set<string> {
  if (isRecord(value) && typeof value.who === "string") found.add(value.who);
  else if (typeof value === "object" && value) for (const inner of Object.values(value)) mentionsIn(inner, found);
  return found;
}

function participantFor(id: string, scene: Scene.Implementation | undefined): Participant[] {
  const actor = actorAt(id);
  if (!actor) return [];
  const token = tokenOf(actor, scene);
  const shown = token ?? actor.prototypeToken;
  const known = isNamePublic(actor, shown);
  const unseen = token?.hidden === true && !actor.hasPlayerOwner;
  return [{ id, name: token?.name ?? actor.name, known, unseen, img: shown.texture.src ?? actor.img ?? "" }];
}

/** The actors that an exchange names. Those already stored keep their names, even after they are deleted. */
export function participantsOf({ command, parts, cast, scene }: Exchange): Participant[] {
  const ids = new Set([command.actor, ...parts.map(({ target }) => target)]);
  mentionsIn(
    parts.map(({ report, question }) => [report, question]),
    ids,
  );
  const fresh = [...ids].filter((id) => id && !cast.some((participant) => participant.id === id));
  return [...cast, ...fresh.flatMap((id) => participantFor(id, game.scenes.get(scene)))];
}
