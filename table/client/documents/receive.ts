/** The receiving side of a write: every client applies what the server accepted, then runs the hooks. */
import { asText, type Data, deepClone } from "../../shared/objects.ts";
import type { Operation, World } from "../../shared/protocol.ts";
import { applyOperation, listKey, read, stepsOf } from "../../shared/store.ts";
import { Hooks } from "../core/hooks.ts";
import { game, internal } from "../core/state.ts";
import { fromPatch } from "../data/operators.ts";
import type { Document } from "./document.ts";
import { findChild, findInWorld } from "./uuid.ts";

function reload(world: World, type: string, id: string): void {
  const stored = read(world, `${type}.${id}`);
  const collection = game.collections.get(type);
  if (stored) collection?.load(stored);
  else collection?.unload(id);
}

/** Rebuilds the synthetic actors that the operation touched: through their token, or through their base actor. */
function refreshSynthetic({ type, parentUuid, data, options }: Operation): void {
  const paths = data.map((entry) => [...stepsOf(parentUuid), [type, entry._id]]);
  const baseIds = new Set(paths.map(([root]) => root?.[0] === "Actor" && root[1]));
  const tokenIds = new Set(paths.map(([, second]) => second?.[0] === "Token" && second[1]));
  for (const token of game.scenes.contents.flatMap((scene) => scene.tokens.contents)) {
    const throughBase = baseIds.has(token.actorId);
    const throughToken = tokenIds.has(token.id) && (type !== "Token" || data.some((entry) => "delta" in entry));
    if (throughBase || throughToken)
      token.refreshActor({ render: options.render !== false && (throughBase || type === "Token") });
  }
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
  const [root] = stepsOf(parentUuid);
  if (root) reload(world, ...root);
  else for (const entry of data) reload(world, type, asText(entry._id));
  refreshSynthetic(operation);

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
