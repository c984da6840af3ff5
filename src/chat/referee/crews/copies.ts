/** Which tokens are one machine, and which are each their own. */
import { crewWith } from "../../../documents/world.ts";
import { byTheRules, flagOf, flagPath, updatePaths } from "../../../platform/documents.ts";
import { t } from "../../../platform/localize.ts";
import { same } from "../../../rules/engine/changes.ts";
import { isMachine } from "../../../rules/machines/crew.ts";

type TokenDoc = TokenDocument.Implementation;

function tokensOf({ id }: Actor.Implementation, scene: Scene.Implementation): TokenDoc[] {
  return scene.tokens.filter(({ actorId }) => actorId === id);
}

function isPartys(machine: Actor.Implementation): boolean {
  const isFriendly = machine.prototypeToken.disposition === CONST.TOKEN_DISPOSITIONS.FRIENDLY;
  return isFriendly || crewWith(machine).some(({ hasPlayerOwner }) => hasPlayerOwner);
}

/** A machine that is given to a player, or boarded in the sidebar, is one machine: its tokens are linked to it. */
export async function makeOne(machine: Actor.Implementation): Promise<void> {
  if (machine.type !== "machine" || machine.isToken || machine.prototypeToken.actorLink) return;
  const stateOf = ({ plain }: Actor.Implementation) => [plain.system, plain.items, plain.conditions];
  // A token with a history of its own, or one of several, is another machine by now.
  const tokens = game.scenes.contents.flatMap((scene) => {
    const [token, second] = tokensOf(machine, scene);
    return !second && token?.actor?.isToken && same(stateOf(token.actor), stateOf(machine)) ? [token] : [];
  });
  await Promise.all([
    updatePaths(machine, { "prototypeToken.actorLink": true }, byTheRules()),
    ...tokens.map((token) => updatePaths(token, { actorLink: true }, byTheRules())),
  ]);
}

/** An unlinked token shows the damage of the actor behind it, so it needs an actor that is not itself in play. */
async function patternFor(machine: Actor.Implementation): Promise<Actor.Implementation | undefined> {
  const known = game.actors.find(
    (actor) => flagOf(actor, "patternOf") === machine.id && !actor.prototypeToken.actorLink,
  );
  if (known) return known;
  const { _id, ...data } = machine.toObject();
  data.name = t("Machine.Pattern", { name: machine.name });
  data.prototypeToken.actorLink = false;
  foundry.utils.setProperty(data, flagPath("patternOf"), machine.id);
  return Actor.implementation.create(data);
}

/** An enemy machine that is linked keeps its first token on a scene. The others, and `fresh` if unlinked, are their own. */
export async function separateCopies(scene: Scene.Implementation, fresh?: TokenDoc): Promise<void> {
  for (const token of scene.tokens.contents) {
    const machine = game.actors.get(token.actorId ?? "");
    if (machine?.type !== "machine") continue;
    const linkedOn = (place: Scene.Implementation) => tokensOf(machine, place).find(({ actorLink }) => actorLink);
    const isCopy = token.actorLink
      ? token !== linkedOn(scene)
      : token === fresh && game.scenes.some((each) => !!linkedOn(each));
    const pattern = isCopy && !isPartys(machine) && (await patternFor(machine));
    if (pattern) await updatePaths(token, { actorId: pattern.id, actorLink: false }, byTheRules());
  }
}

/** A copied token comes with the crew or the seat of its original. */
export async function clearCopiedLinks({ actor }: TokenDoc): Promise<void> {
  if (!actor?.isToken || crewWith(actor).length > 1) return;
  const { plain } = actor;
  if (plain.system.aboard.machine) await updatePaths(actor, { "system.aboard.machine": "" }, byTheRules());
  if (isMachine(plain) && plain.system.crew.length) await updatePaths(actor, { "system.crew": [] }, byTheRules());
}
