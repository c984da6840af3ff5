import type { Round } from "../data/exchange.ts";
import { actorAt, flagOf, flagPath, updatePaths } from "../platform/documents.ts";
import { isKnownStatus } from "../platform/generation.ts";
import { applyChanges, copy, valueAt, type Change } from "../rules/engine/changes.ts";
import { combatantPath } from "./melee.ts";
import { combatantFor, snapshotOf } from "./world.ts";

/** How many batch ids a document keeps. Only the latest batch can be half written, so a few are enough. */
const BATCH_IDS_KEPT = 6;

export interface Batch {
  /** Stored on each document along with its new values, so that no document applies the same batch twice. */
  id: string;
  changes: readonly Change[];
  round?: Round | undefined;
  /** Called before each write; throws to stop. */
  guard(): void;
}

function batchIdsOn(document: { flags: object }): unknown[] {
  const ids = flagOf(document, "applied");
  return Array.isArray(ids) ? ids : [];
}

/** The update that gives a document its new values, or undefined when it has them already or there are none. */
function updateFor(document: { flags: object }, batchId: string, values: [string, unknown][]) {
  const ids = batchIdsOn(document);
  if (!values.length || ids.includes(batchId)) return undefined;
  return { ...Object.fromEntries(values), [flagPath("applied")]: [...ids, batchId].slice(-BATCH_IDS_KEPT) };
}

/** Foundry refuses to toggle a status that it does not know, such as one of a module that is switched off. */
async function setCondition(actor: Actor.Implementation, id: string, active: boolean): Promise<void> {
  if (isKnownStatus(id)) await actor.toggleStatusEffect(id, { active });
  else if (!active)
    for (const effect of actor.effects.filter(({ statuses }) => statuses.has(id))) await effect.delete();
}

async function writeActor(actor: Actor.Implementation, { id, changes, round, guard }: Batch): Promise<void> {
  const own = changes.filter((change) => change.actor === actor.uuid);
  const under = (root: string, item = "") =>
    own.filter((change) => change.item === item && change.path.startsWith(root));
  // Each write starts from the document as it is by then, so an edit made meanwhile is kept.
  const outcome = () => {
    const after = copy(snapshotOf(actor, round));
    applyChanges(after, own);
    return after;
  };
  const valuesIn = (root: unknown, list: Change[]) =>
    list.map(({ path }): [string, unknown] => [path, valueAt(root, path)]);
  const write = async (document: Parameters<typeof updatePaths>[0], update: Record<string, unknown> | undefined) => {
    if (!update) return;
    guard();
    await updatePaths(document, update);
  };

  await write(actor, updateFor(actor, id, valuesIn(outcome(), under("system"))));

  const items = outcome().items.flatMap((item) => {
    const document = actor.items.get(item.id);
    const update = document && updateFor(document, id, valuesIn(item, under("system", item.id)));
    return update ? [{ _id: item.id, ...update }] : [];
  });
  if (items.length) {
    guard();
    await actor.updateEmbeddedDocuments("Item", items);
  }

  const after = outcome();
  const combatant = combatantFor(after, round);
  if (combatant && after.melee) {
    const { number } = after.melee;
    const values = valuesIn(after, under("melee")).map(([path, value]): [string, unknown] => [
      combatantPath(path, number),
      value,
    ]);
    // A pilot and their machine share a combatant, so its batch id names the actor too.
    await write(combatant, updateFor(combatant, `${id}:${actor.uuid}`, values));
  }

  for (const change of under("conditions")) {
    if (!("added" in change)) continue;
    for (const [entries, active] of [
      [change.removed, false],
      [change.added, true],
    ] as const) {
      for (const { value } of entries) {
        if (actor.statuses.has(String(value)) === active) continue;
        guard();
        await setCondition(actor, String(value), active);
      }
    }
  }
}

/** Writes changes to actors, their items and their combatants, once per document. Deleted documents are skipped. */
export async function writeBatch(batch: Batch): Promise<void> {
  for (const uuid of new Set(batch.changes.map(({ actor }) => actor))) {
    const actor = actorAt(uuid);
    try {
      if (actor) await writeActor(actor, batch);
    } catch (error) {
      if (actorAt(uuid)) throw error;
    }
  }
}
