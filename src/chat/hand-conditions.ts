/** A condition toggled by hand can leave data behind, or a partner whom the user does not own. The referee clears both. */
import { actorAt, flagOf, isByTheRules } from "../platform/documents.ts";
import { notifyOnError } from "../platform/notifications.ts";
import { currentRulebook } from "../platform/settings.ts";
import { runningOn } from "../rules/effects/active.ts";
import type { Change } from "../rules/engine/changes.ts";
import { makeCommand, type Command } from "../rules/engine/command.ts";
import { changesAfterToggling, partnersOf } from "../rules/hand-conditions.ts";
import { isActorType } from "../rules/shapes/make.ts";
import { send } from "./send.ts";
import { submit } from "./submit.ts";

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

/** The command that deleting a running effect's Active Effect stands for. One that is overdue was deleted by a module. */
export function endsByHand(effect: ActiveEffect.Implementation): Command | undefined {
  const [actor, boon, ends] = [effect.parent, flagOf(effect, "running.id"), flagOf(effect, "mirror.ends")];
  if (!(actor instanceof CONFIG.Actor.documentClass) || typeof boon !== "string") return undefined;
  const isOverdue = typeof ends === "number" && ends <= game.time.worldTime;
  if (isOverdue || !runningOn(actor.plain).some(({ id }) => id === boon)) return undefined;
  return makeCommand({ kind: "endBoon", actor: actor.uuid, given: { boon } });
}

function onDelete(actor: Actor.Implementation | null, options: object, userId: string): void {
  if (actor && isActorType(actor.type) && isOwnEdit(options, userId))
    for (const partner of new Set(partnersOf(actor.plain))) askToSettle(partner);
}

export function watchConditions(): void {
  Hooks.on("createActiveEffect", onToggle);
  Hooks.on("deleteActiveEffect", onToggle);
  Hooks.on("deleteActiveEffect", (effect, options, userId) => {
    const command = isOwnEdit(options, userId) && endsByHand(effect);
    if (command) void notifyOnError(() => submit(command));
  });
  Hooks.on("updateActiveEffect", (effect, changed, options, userId) => {
    if ("disabled" in changed) onToggle(effect, options, userId);
  });
  Hooks.on("deleteActor", onDelete);
  Hooks.on("deleteToken", (token, options, userId) => onDelete(token.actor, options, userId));
}
