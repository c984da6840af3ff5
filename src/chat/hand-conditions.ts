import { worldOf } from "../documents/world.ts";
import { writeBatch } from "../documents/write.ts";
import { flagOf, flagPath, updatePaths } from "../platform/documents.ts";
import { currentRulebook } from "../platform/settings.ts";
import { changesAfterToggling, partnersOf } from "../rules/hand-conditions.ts";
import { isActorType } from "../rules/shapes/make.ts";
import { hasPendingBatch } from "./exchange-store.ts";
import { isReferee, LostLeadership, requireReferee } from "./referee/election.ts";

/** The flag on a status that was put on while no GM was online. */
const UNSEEN = "unseen";

const RETRY_MS = 100;

let queue = Promise.resolve();

function isByHand(options: object): boolean {
  return Reflect.get(options, "leyfall") !== true;
}

/** Halfway through a card's writes, a new lock is on one side only and would look lapsed. */
async function untilWritten(): Promise<void> {
  while (game.messages.some(hasPendingBatch)) {
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    requireReferee();
  }
}

/** One job at a time, so that each reads what the last one wrote. Only the referee may write to both partners. */
function asReferee(job: () => Promise<void>): void {
  if (!isReferee()) return;
  queue = queue
    .then(untilWritten)
    .then(job)
    .catch((error: unknown) => {
      if (!(error instanceof LostLeadership)) console.error(error);
    });
}

/** Clears the data of conditions that were toggled by hand, and ends the actor's lapsed lock or hold on both sides. */
export async function settleConditions(actor: Actor.Implementation, toggled: readonly string[] = []): Promise<void> {
  if (!isActorType(actor.type)) return;
  const changes = changesAfterToggling(currentRulebook(), worldOf(), actor.uuid, toggled);
  await writeBatch({ id: foundry.utils.randomID(), changes, guard: requireReferee });
}

function onToggle(effect: ActiveEffect.Implementation, options: object, userId: string): void {
  // `toggleStatusEffect` takes no operation options, so a card's own toggles are known by its unfinished batch.
  if (userId === game.user.id && game.messages.some(hasPendingBatch)) return;
  const actor = effect.parent;
  if (!isByHand(options) || !(actor instanceof CONFIG.Actor.documentClass)) return;
  // A status that another effect gives too has neither begun nor ended.
  const others = actor.appliedEffects.filter(({ id }) => id !== effect.id);
  const toggled = [...effect.statuses].filter((id) => !others.some(({ statuses }) => statuses.has(id)));
  if (toggled.length) asReferee(() => settleConditions(actor, toggled));
}

/** Settles what no hook could name: the partners of a deleted actor, and edits made while no GM was online. */
async function settleEveryone(): Promise<void> {
  const unlinked = game.scenes.contents.flatMap(({ tokens }) =>
    tokens.contents.flatMap((token) => (token.actorLink ? [] : (token.actor ?? []))),
  );
  for (const actor of [...game.actors, ...unlinked]) {
    if (!isActorType(actor.type)) continue;
    const unseen = actor.effects.filter((effect) => flagOf(effect, UNSEEN) === true);
    const toggled = unseen.flatMap(({ statuses }) => [...statuses]);
    if (toggled.length || partnersOf(actor.plain).length) await settleConditions(actor, toggled);
    for (const effect of unseen) await updatePaths(effect, { [flagPath(UNSEEN)]: false }, { leyfall: true });
  }
}

export function watchConditions(): void {
  Hooks.on("preCreateActiveEffect", (effect) => {
    if (!game.users.activeGM && effect.statuses.size) effect.updateSource({ [flagPath(UNSEEN)]: true });
  });
  Hooks.on("createActiveEffect", onToggle);
  Hooks.on("deleteActiveEffect", onToggle);
  Hooks.on("updateActiveEffect", (effect, changed, options, userId) => {
    if ("disabled" in changed) onToggle(effect, options, userId);
  });
  for (const hook of ["deleteActor", "deleteToken"] as const) {
    Hooks.on(hook, (_document: unknown, options: object) => {
      if (isByHand(options)) asReferee(settleEveryone);
    });
  }
  Hooks.on("updateUser", (user, changed) => {
    if (user.isSelf && foundry.utils.hasProperty(changed, flagPath("referee"))) asReferee(settleEveryone);
  });
}
