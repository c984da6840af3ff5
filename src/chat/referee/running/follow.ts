/** Keeps Active Effects and tokens in step with what is running. All of it can be repeated safely. */
import { actorAt, isByTheRules } from "../../../platform/documents.ts";
import { onOwnHook } from "../../../platform/system.ts";
import type { Change } from "../../../rules/engine/changes.ts";
import { isActorType } from "../../../rules/shapes/make.ts";
import { endsByHand } from "../../hand-conditions.ts";
import { followCrews, inTurn } from "../crews/follow.ts";
import { isReferee } from "../election.ts";
import { allTokens, copiesOf, everyActor } from "./everyone.ts";
import { formOf, formWrites } from "./forms.ts";
import { mirrorWrites } from "./mirrors.ts";

type ActorDoc = Actor.Implementation;

/** Jobs that have not finished. While there are any, what seems to be in step may be about to change. */
let unfinished = 0;

function mayShowAnything({ plain: { system, items } }: ActorDoc): boolean {
  const shows = ({ kind }: { kind: string }) => kind === "condition" || kind === "form";
  return system.running.length > 0 || items.some((item) => Object.values(item.system.effects).some(shows));
}

function writesFor(actor: ActorDoc): (() => Promise<unknown>)[] {
  if (!isActorType(actor.type) || !actorAt(actor.uuid)) return [];
  const fighter = mayShowAnything(actor) ? actor.fighter : undefined;
  return [...mirrorWrites(actor, fighter), ...formWrites(actor, fighter)];
}

/** One actor that cannot be written to, as when it has just been deleted, does not hold up the rest. */
function writeAll(actors: ActorDoc[]): Promise<unknown> {
  return Promise.all(actors.flatMap(writesFor).map((write) => write().catch(console.error)));
}

/** With nothing to change, this waits for nothing. */
async function follow(listed: ActorDoc[]): Promise<void> {
  if (!isReferee()) return;
  const actors = [...new Set(listed)];
  const stale = unfinished ? actors : actors.filter((actor) => writesFor(actor).length);
  if (!stale.length) return;
  unfinished++;
  // Crews write tokens' sizes too, so these take turns with them.
  await inTurn(async () => {
    // An unlinked token inherits its base actor's Active Effects, so those come first.
    await writeAll(stale.filter(({ isToken }) => !isToken));
    await writeAll([...new Set(stale.flatMap((actor) => (actor.isToken ? actor : copiesOf(actor))))]);
  });
  unfinished--;
  if (stale.some(({ type }) => type === "machine")) await followCrews();
}

function withCopies(actor: ActorDoc): ActorDoc[] {
  return [actor, ...copiesOf(actor)];
}

export function followChanges(changes: readonly Change[]): Promise<void> {
  const actors = [...new Set(changes.map(({ actor }) => actor))].flatMap((uuid) => actorAt(uuid) ?? []);
  return follow(actors.flatMap(withCopies));
}

export function followEveryone(): Promise<void> {
  const changed = allTokens().flatMap((token) => (formOf(token) && token.actor) ?? []);
  return follow([...everyActor().flatMap((actor) => (mayShowAnything(actor) ? withCopies(actor) : actor)), ...changed]);
}

function onEdit(actor: unknown, options: object): void {
  if (isReferee() && actor instanceof CONFIG.Actor.documentClass && !isByTheRules(options))
    void follow(withCopies(actor));
}

/** Follows what users and modules do by hand. */
export function watchRunning(): void {
  Hooks.on("updateActor", (actor, _changed, options) => onEdit(actor, options));
  Hooks.on("createActor", (actor, options) => onEdit(actor, options));
  Hooks.on("createItem", ({ parent }, options) => onEdit(parent, options));
  Hooks.on("updateItem", ({ parent }, _changed, options) => onEdit(parent, options));
  Hooks.on("deleteItem", ({ parent }, options) => onEdit(parent, options));
  Hooks.on("createActiveEffect", ({ parent }, options) => onEdit(parent, options));
  Hooks.on("updateActiveEffect", ({ parent }, _changed, options) => onEdit(parent, options));
  // Whoever has ended an effect in that way is about to post its card.
  Hooks.on("deleteActiveEffect", (effect, options) => void (endsByHand(effect) || onEdit(effect.parent, options)));
  Hooks.on("createToken", (token) => void (isReferee() && token.actor && follow([token.actor])));
  Hooks.on("updateToken", (token, changed) => {
    if (isReferee() && ("actorLink" in changed || "actorId" in changed) && token.actor) void follow([token.actor]);
  });
  onOwnHook("rulesChanged", () => void (isReferee() && followEveryone()));
}
