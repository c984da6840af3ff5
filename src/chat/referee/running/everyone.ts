import { valueAt } from "../../../rules/engine/changes.ts";
import { isActorType } from "../../../rules/shapes/make.ts";

type TokenDoc = TokenDocument.Implementation;

export function allTokens(): TokenDoc[] {
  return game.scenes.contents.flatMap(({ tokens }) => tokens.contents);
}

/** The tokens that are this actor, on every scene. */
export function tokensOf({ token, id }: Actor.Implementation): TokenDoc[] {
  return token ? [token] : allTokens().filter(({ actorLink, actorId }) => actorLink && actorId === id);
}

/** The actors of the unlinked tokens that are based on this one. */
export function copiesOf({ isToken, id }: Actor.Implementation): Actor.Implementation[] {
  return isToken ? [] : allTokens().flatMap((token) => (!token.actorLink && token.actorId === id && token.actor) || []);
}

function differsFromBase({ _source }: TokenDoc): boolean {
  return ["system", "items", "effects"].some((key) => Object.keys(valueAt(_source, `delta.${key}`) ?? {}).length > 0);
}

/** Every actor with data of its own. An untouched token follows its base actor, and making its actor is slow. */
export function everyActor(): Actor.Implementation[] {
  const own = allTokens().flatMap((token) => (!token.actorLink && differsFromBase(token) && token.actor) || []);
  return [...game.actors, ...own].filter(({ type }) => isActorType(type));
}
