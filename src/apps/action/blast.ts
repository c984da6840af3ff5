import { appearanceOf, nameOf } from "../../documents/names.ts";
import { tokenFor } from "../../documents/places.ts";
import { crewWith } from "../../documents/world.ts";
import { actorAt } from "../../platform/documents.ts";
import { t } from "../../platform/localize.ts";
import { viewedScene } from "../../platform/scene.ts";
import { machineAround } from "../../rules/machines/crew.ts";
import type { CommandPreview } from "../feature.ts";

/** A machine with players aboard is on their side, whatever its token says. */
function sideOf({ actor, disposition }: TokenDocument.Implementation): number {
  const isPlayers = actor && crewWith(actor).some(({ hasPlayerOwner }) => hasPlayerOwner);
  return isPlayers ? CONST.TOKEN_DISPOSITIONS.FRIENDLY : disposition;
}

/** Whom the command's area would catch, of those whom this user can see, with friends apart from the rest. */
export function blastView({ world, command, preview }: CommandPreview) {
  const [scene, [area]] = [viewedScene(), preview.report.areas];
  if (!scene || !area) return undefined;
  const own = tokenFor(command.actor, scene);
  // A power that bursts from its caster may spare them.
  const isPower = command.kind === "cast" || command.kind === "releasePower";
  const spared = isPower && !preview.reaches.some(({ target }) => target === command.actor) && command.actor;
  const caught = (world.within?.(area.at, area.radius) ?? []).flatMap(({ id }) => {
    const [actor, token] = [actorAt(id), tokenFor(id, scene)];
    if (!actor || !token?.object?.isVisible || id === spared) return [];
    if (!game.user.isGM && appearanceOf(actor, { scene, targeted: true }).unseen) return [];
    if (machineAround(actor.plain, (each) => world.actor(each))?.system.enclosed) return [];
    return [{ name: nameOf(id), friend: sideOf(token) === (own && sideOf(own)) }];
  });
  const list = (friends: boolean) => caught.flatMap(({ name, friend }) => (friend === friends ? name : [])).join(", ");
  const [others, friends, { radius }] = [list(false), list(true), area];
  return {
    text: others ? t("Dialog.InArea", { radius, names: others }) : friends ? "" : t("Dialog.NobodyInArea", { radius }),
    friends: friends && t("Dialog.FriendsInArea", { radius, names: friends }),
  };
}
