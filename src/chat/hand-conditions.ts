/** A condition toggled by hand can leave data behind, or a partner whom the user does not own. The referee clears both. */
import { actorAt, isByTheRules } from "../platform/documents.ts";
import { currentRulebook } from "../platform/settings.ts";
import type { Change } from "../rules/engine/changes.ts";
import { changesAfterToggling, partnersOf } from "../rules/hand-conditions.ts";
import { isActorType } from "../rules/shapes/make.ts";
import { send } from "./send.ts";

export function leftBehind(actor: string, toggled: readonly string[]): Change[] {
  return changesAfterToggling(currentRulebook(), { actor: (id) => actorAt(id)?.plain }, actor, toggled);
}

function askToSettle(actor: string, toggled: string[] = []): void {
  if (leftBehind(actor, toggled).length) void send({ op: "settle", actor, toggled });
}

function isOwnEdit(options: object, userId: string): boolean {
  return userId === game.user.id && !isByTheRules(options);
}

function onToggle(effect: ActiveEffect.Implementation, options: object, userId: string): void {
  const actor = effect.parent;
  if (!isOwnEdit(options, userId) || !(actor instanceof CONFIG.Actor.documentClass) || !isActorType(actor.type)) return;
  // A status that another effect gives too has neither begun nor ended.
  const others = actor.appliedEffects.filter(({ id }) => id !== effect.id);
  const toggled = [...effect.statuses].filter((id) => !others.some(({ statuses }) => statuses.has(id)));
  if (toggled.length) askToSettle(actor.uuid, toggled);
}

function onDelete(actor: Actor.Implementation | null, options: object, userId: string): void {
  if (actor && isActorType(actor.type) && isOwnEdit(options, userId))
    for (const partner of new Set(partnersOf(actor.plain))) askToSettle(partner);
}

export function watchConditions(): void {
  Hooks.on("createActiveEffect", onToggle);
  Hooks.on("deleteActiveEffect", onToggle);
  Hooks.on("updateActiveEffect", (effect, changed, options, userId) => {
    if ("disabled" in changed) onToggle(effect, options, userId);
  });
  Hooks.on("deleteActor", onDelete);
  Hooks.on("deleteToken", (token, options, userId) => onDelete(token.actor, options, userId));
}
