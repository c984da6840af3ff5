/** The receiving side of a write: every client applies what the server accepted, then runs the hooks. */
import { asText, type Data, deepClone } from "../../shared/objects.ts";
import type { Operation, World } from "../../shared/protocol.ts";
import { applyOperation, listKey, read, type Step, stepsOf } from "../../shared/store.ts";
import { Hooks } from "../core/hooks.ts";
import { game, internal } from "../core/state.ts";
import { fromPatch } from "../data/operators.ts";
import type { Document } from "./document.ts";
import { findChild, findInWorld } from "./uuid.ts";

/** The tokens of a scene and the combatants of a combat do not depend on each other, as an actor's items may. */
const INDEPENDENT_CHILDREN = ["Scene", "Combat"];

function reload(world: World, [type, id]: Step, only?: Set<unknown>): void {
  const stored = read(world, `${type}.${id}`);
  const collection = game.collections.get(type);
  if (stored) collection?.load(stored, undefined, only);
  else collection?.unload(id);
}

/** Rebuilds the documents that the operation touched, given the path to each. */
function reloadTouched(world: World, paths: Step[][]): void {
  const [root, child] = paths[0] ?? [];
  if (root && child) {
    const children = new Set(paths.map(([, second]) => second?.[1]));
    reload(world, root, INDEPENDENT_CHILDREN.includes(root[0]) ? children : undefined);
  } else for (const [step] of paths) if (step) reload(world, step);
}

/** Rebuilds the synthetic actors that the operation touched: through their base actor, or through their token. */
function refreshSynthetic({ type, data, options }: Operation, paths: Step[][]): void {
  const render = options.render !== false;
  const baseIds = new Set(paths.flatMap(([root]) => (root?.[0] === "Actor" ? [root[1]] : [])));
  for (const scene of baseIds.size ? game.scenes : []) {
    for (const token of scene.tokens) if (baseIds.has(token.actorId ?? "")) token.refreshActor({ render });
  }
  const tokens = paths.map(([root, second], index) => {
    const touched = second?.[0] === "Token" && (type !== "Token" || "delta" in (data[index] ?? {}));
    return touched ? game.scenes.get(root?.[1])?.tokens.get(second[1]) : undefined;
  });
  for (const token of new Set(tokens)) token?.refreshActor({ render: render && type === "Token" });
}

function guarded(document: Document, run: () => void): void {
  try {
    run();
  } catch (error) {
    Hooks.onError("Document#_on", error, { msg: `Error in a lifecycle method of ${document.uuid}`, log: "error" });
  }
}

function runLifecycle(
  document: Document,
  action: Operation["action"],
  entry: Data,
  options: Data,
  userId: string,
): void {
  const data = action === "update" ? fromPatch(entry) : entry;
  guarded(document, () => {
    if (action === "delete") document._onDelete(options, userId);
    else document[action === "create" ? "_onCreate" : "_onUpdate"](data, options, userId);
  });
  Hooks.callAll(`${action}${document.documentName}`, document, ...(action === "update" ? [data] : []), options, userId);
}

function notifyAncestors(
  parent: Document,
  documents: Document[],
  { action, type, data }: Operation,
  options: Data,
  userId: string,
) {
  const collection = listKey(parent.documentName, type);
  if (!collection) return;
  const details = data.map((entry) => (action === "delete" ? entry._id : fromPatch(entry)));
  const method = (
    {
      create: "_onCreateDescendantDocuments",
      update: "_onUpdateDescendantDocuments",
      delete: "_onDeleteDescendantDocuments",
    } as const
  )[action];
  for (let at: Document | null = parent; at; at = at.parent) {
    const ancestor = at;
    guarded(ancestor, () => ancestor[method](parent, collection, documents, details, options, userId));
    if (options.render !== false)
      ancestor.render(false, { renderContext: `${action}${collection}`, renderData: details });
  }
}

export function receiveOperation(world: World, operation: Operation, userId: string): Document[] {
  const { action, type, parentUuid, data } = operation;
  const parent = parentUuid ? findInWorld(parentUuid) : null;
  const find = () =>
    data.map((entry) => (parent === undefined ? undefined : findChild(parent, type, asText(entry._id))));
  const before = find();

  applyOperation(world, operation);
  const paths = data.map((entry): Step[] => [...stepsOf(parentUuid), [type, asText(entry._id)]]);
  reloadTouched(world, paths);
  refreshSynthetic(operation, paths);

  const options = { ...operation.options, parent };
  const affected = action === "delete" ? before : find();
  affected.forEach(
    (document, i) => document && runLifecycle(document, action, deepClone(data[i] ?? {}), options, userId),
  );
  const documents = affected.filter((document) => document !== undefined);
  if (parent) notifyAncestors(parent, documents, operation, options, userId);
  for (const watcher of internal.watchers) watcher(documents, options);
  return documents;
}
