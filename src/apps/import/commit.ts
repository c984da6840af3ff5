import type { Progress } from "../../importers/index.ts";
import { planOf } from "../../importers/mapping/plan.ts";
import type { Library } from "../advancement/library.ts";
import type { SheetDocument } from "../feature.ts";
import { actionFor, type Review } from "./review.ts";
import { Writer } from "./writer.ts";

const BATCH = 100;

/** Thrown when an import fails and undoing it fails too, as when the connection is lost. */
export class RollbackFailed extends Error {}

export interface Outcome {
  created: SheetDocument[];
  updated: SheetDocument[];
}

/** Imports every entry that is not skipped. If anything fails, or `step` throws, the whole import is undone. */
export async function commit(review: Review, library: Library, step: (progress: Progress) => Promise<void>) {
  review.findNamesakes();
  const entries = review.entries.filter((entry) => actionFor(entry) !== "skip");
  const writer = new Writer(library);
  const outcome: Outcome = { created: [], updated: [] };
  try {
    for (let done = 0; done < entries.length; done += BATCH) {
      await step({ done, total: entries.length });
      const jobs = entries.slice(done, done + BATCH).map((entry) => ({
        sketch: planOf(entry.draft, review.options).sketch,
        document: actionFor(entry) === "update" ? entry.namesake : undefined,
        whole: entry.draft.kind === "item",
      }));
      for (const actors of [false, true]) {
        const alike = jobs.filter(({ sketch }) => "items" in sketch === actors);
        const updates = alike.flatMap(({ document, ...job }) => (document ? [{ ...job, document }] : []));
        outcome.created.push(
          ...(await writer.create(alike.flatMap(({ sketch, document }) => (document ? [] : [sketch])))),
        );
        await writer.update(updates);
        outcome.updated.push(...updates.map(({ document }) => document));
      }
    }
  } catch (error) {
    throw (await writer.rollBack()) ? error : new RollbackFailed("", { cause: error });
  }
  return outcome;
}
