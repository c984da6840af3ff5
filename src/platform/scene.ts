import type { Target, Point } from "../rules/engine/world.ts";

type TokenDoc = TokenDocument.Implementation;

const FEET_IN = [
  { unit: /^(m|met(er|re)s?)$/, feet: 3.28084 },
  { unit: /^(km|kilomet(er|re)s?)$/, feet: 3280.84 },
  { unit: /^(yds?|yards?)$/, feet: 3 },
  { unit: /^(mi|miles?)$/, feet: 5280 },
];

/** A scene's units are free text; anything unrecognised is taken as feet. */
export function feetPerUnit(scene: Scene.Implementation): number {
  const units = scene.grid.units.trim().toLowerCase().replace(/\.$/, "");
  return FEET_IN.find(({ unit }) => unit.test(units))?.feet ?? 1;
}

export function feetPerPixel(scene: Scene.Implementation): number {
  return (feetPerUnit(scene) * scene.grid.distance) / scene.grid.size;
}

export function viewedScene(): Scene.Implementation | undefined {
  return (canvas.ready ? canvas.scene : undefined) ?? undefined;
}

function centreOf(token: TokenDoc, scene: Scene.Implementation): Point {
  return { x: token.x + (token.width * scene.grid.size) / 2, y: token.y + (token.height * scene.grid.size) / 2 };
}

/** Where a token's centre is, in feet. */
export function positionOf(token: TokenDoc, scene: Scene.Implementation): Point {
  const [{ x, y }, scale] = [centreOf(token, scene), feetPerPixel(scene)];
  return { x: x * scale, y: y * scale };
}

/** An actor's token on a scene: its own if it is unlinked, else a selected one, else any. */
export function tokenOf(actor: Actor.Implementation, scene: Scene.Implementation | undefined): TokenDoc | undefined {
  if (actor.token) return actor.token;
  const linked = (token: TokenDoc) => token.actorLink && token.actorId === actor.id;
  const selected = scene && scene === viewedScene() ? selectedTokens().find(linked) : undefined;
  return selected ?? scene?.tokens.find(linked);
}

export function selectedTokens(): TokenDoc[] {
  return canvas.ready ? (canvas.tokens?.controlled ?? []).map(({ document }) => document) : [];
}

export function targetedTokens(): TokenDoc[] {
  return [...game.user.targets].map(({ document }) => document);
}

/** Turns tokens into targets, with their distances from `from` by the scene's own rule for diagonals. */
export function targetsFor(tokens: readonly TokenDoc[], from: TokenDoc | undefined): Target[] {
  const scene = viewedScene();
  return tokens.flatMap((token): Target[] => {
    const id = token.actor?.uuid;
    if (!id || !scene) return id ? [{ id }] : [];
    const at = positionOf(token, scene);
    if (from?.parent !== scene || !canvas.grid) return [{ id, at }];
    const across = canvas.grid.measurePath([centreOf(from, scene), centreOf(token, scene)], {}).distance;
    return [{ id, at, feet: Math.hypot(across, from.elevation - token.elevation) * feetPerUnit(scene) }];
  });
}

/** Everyone whose token's centre is within some feet of a point, nearest first. The same on every client. */
export function targetsWithin(scene: Scene.Implementation, point: Point, radius: number): Target[] {
  const targets = new Map<string, Target & { feet: number }>();
  for (const token of scene.tokens) {
    const at = positionOf(token, scene);
    const feet = Math.hypot(at.x - point.x, at.y - point.y);
    const id = feet <= radius + 0.01 ? token.actor?.uuid : undefined;
    if (id) targets.set(id, { id, at, feet });
  }
  return [...targets.values()].sort((first, second) => first.feet - second.feet);
}
