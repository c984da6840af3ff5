import type { Entry } from "../engine/pipeline.ts";

/** A move, sense or kind of training that a fighter has or lacks. Its name is `Trait.<id>`. */
export interface TraitRule extends Entry {
  group: string;
}
