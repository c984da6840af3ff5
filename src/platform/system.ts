export const SYSTEM_ID = "leyfall";

export function templatePath(name: string): string {
  return `systems/${SYSTEM_ID}/templates/${name}.hbs`;
}

/** The image for a name from the game-icons set. A path is left as it is. */
export function iconPath(icon: string): string {
  return icon.includes("/") ? icon : `systems/${SYSTEM_ID}/icons/${icon}.svg`;
}

export function renderTemplate(name: string, context: object): Promise<string> {
  return foundry.applications.handlebars.renderTemplate(templatePath(name), { ...context });
}

/** Fires one of our own hooks, as `leyfall.<name>`. */
export function callHooks(name: string, ...args: unknown[]): void {
  // Foundry's types know only the hooks declared to them, and ours are described in the public API instead.
  (Hooks.callAll as (hook: string, ...args: unknown[]) => unknown).call(Hooks, `${SYSTEM_ID}.${name}`, ...args);
}

/** Listens to one of our own hooks, and gives the function that stops listening. */
export function onOwnHook(name: string, listener: () => void): () => void {
  // As in `callHooks`, Foundry's types do not know our hooks.
  const hook = `${SYSTEM_ID}.${name}` as "ready";
  const id = Hooks.on(hook, listener);
  return () => Hooks.off(hook, id);
}

/** Fires one of our own cancellable hooks. False when a listener has cancelled it. */
export function callCancellableHook(name: string, ...args: unknown[]): boolean {
  // As in `callHooks`, Foundry's types do not know our hooks.
  return (Hooks.call as (hook: string, ...args: unknown[]) => boolean).call(Hooks, `${SYSTEM_ID}.${name}`, ...args);
}
