/** All that differs between Foundry v13 and v14 is in this folder, and branches on this. */
export function isV14(): boolean {
  return game.release.generation >= 14;
}

/** Reads a v14 global by its path, since the v13 types that we compile against do not know it. */
export function v14<Shape>(path: string): Shape {
  // The caller describes what v14 keeps there.
  return foundry.utils.getProperty(globalThis, path) as Shape;
}

/** An update that removes one key of an object field. */
export function deletion(path: string, key: string): Record<string, unknown> {
  return isV14() ? { [`${path}.${key}`]: v14("_del") } : { [`${path}.-=${key}`]: null };
}

/** An update that replaces an object field whole, instead of merging into it. */
export function replacement(path: string, value: object): Record<string, unknown> {
  if (isV14()) return { [path]: v14<(value: object) => unknown>("_replace")(value) };
  return { [path.replace(/[^.]+$/, "==$&")]: value };
}

/** The options of an update that puts these tokens somewhere, whatever walls are in the way. */
export function freeMovement(ids: string[]): object {
  const constrainOptions = { ignoreWalls: true, ignoreCost: true };
  if (isV14()) return { animate: false, constrainOptions };
  return {
    animate: false,
    movement: Object.fromEntries(ids.map((id) => [id, { constrainOptions, showRuler: false }])),
  };
}

/** The keys that an effect changes. */
export function changedKeys(effect: ActiveEffect.Implementation): string[] {
  const changes: unknown = foundry.utils.getProperty(effect, isV14() ? "system.changes" : "changes");
  return Array.isArray(changes) ? changes.map((change: { key?: unknown }) => String(change.key)) : [];
}

export interface Status {
  id: string;
  name: string;
  img: string;
  hud: boolean;
}

export function isKnownStatus(id: string): boolean {
  if (isV14()) return v14<Record<string, Status | undefined>>("CONFIG.statusEffects")[id] !== undefined;
  return CONFIG.statusEffects.some((status) => status.id === id);
}

/** Adds a token status, or takes over the one with the same id. */
export function setStatus(status: Status): void {
  if (isV14()) return void (v14<Record<string, Status>>("CONFIG.statusEffects")[status.id] = status);
  const index = CONFIG.statusEffects.findIndex(({ id }) => id === status.id);
  if (index < 0) CONFIG.statusEffects.push(status);
  else CONFIG.statusEffects[index] = status;
}
