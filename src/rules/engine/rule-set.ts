import type { Conflict, Option, Preset, RuleOptions, When } from "./options.ts";
import type { Entry, Step } from "./pipeline.ts";
import type { State } from "./state.ts";

/* eslint-disable @typescript-eslint/no-empty-object-type -- The engine knows no game area, so ../entry-kinds.ts fills these in. */

/** Each pipeline by name, with the `context` that its steps are given and the union of its `stage`s. */
export interface Pipelines {}

/** Each kind of entry that is not a step, by the name of its list. */
export interface Lists {}

type Steps = { [Name in keyof Pipelines]: Step<Pipelines[Name]["context"], Pipelines[Name]["stage"]>[] };

/** A bundle of rules. Leyfall's own are written this way, and so are a module's. */
export interface RuleSet extends Partial<Steps>, Partial<Lists> {
  id: string;
  /** Its entries are in play only under options for which this holds. */
  when?: When;
  options?: Option[];
  conflicts?: Conflict[];
  presets?: Preset[];
  /** The starting values of what it stores on each actor. Its rules read and change them through `stateOf`. */
  state?: State;
}

/** The rules in play under some options: each pipeline's steps in order, and each list of other entries. */
export interface Rulebook extends Steps, Lists {
  options: RuleOptions;
}

/** A rule set's steps of one pipeline, or its entries of one list. */
export function entriesOf<Kind = Entry>(set: RuleSet, kind: string): Kind[] {
  return [Reflect.get(set, kind) ?? []].flat();
}
