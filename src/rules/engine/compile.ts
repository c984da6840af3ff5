import type { RuleOptions } from "./options.ts";
import { runAs, type Entry } from "./pipeline.ts";
import { entriesOf, type Lists, type Pipelines, type Rulebook, type RuleSet } from "./rule-set.ts";
import { anchoredTo, canOverride, chosen, positionsOf, type AnyStep } from "./step-order.ts";

/** What a rulebook is made of: each pipeline with its stages in order, and the names of the other lists. */
export interface EntryKinds {
  stages: Record<keyof Pipelines, readonly string[]>;
  lists: readonly (keyof Lists)[];
}

function wrapped(step: AnyStep, wrapper: AnyStep): AnyStep {
  const run = (context: never) =>
    runAs(wrapper.id, () => wrapper.run(context, () => runAs(step.id, () => step.run(context))));
  return { ...step, run };
}

/** The wrappers in play. One with `override` takes the place of earlier wrappers that have its id. */
function wrappersIn(active: readonly AnyStep[]): AnyStep[] {
  const wrappers = chosen(active, (step) => step).filter(({ wrap }) => wrap !== undefined);
  return wrappers.filter(
    ({ id }, index) => !wrappers.slice(index + 1).some((later) => later.override && later.id === id),
  );
}

function compilePipeline(
  registered: readonly AnyStep[],
  active: readonly AnyStep[],
  builtIn: ReadonlySet<Entry>,
  stages: readonly string[],
): AnyStep[] {
  const wrappers = wrappersIn(active);
  return positionsOf(registered, active, stages).flatMap(({ step, stage, inPlay }) => {
    if (!inPlay) return [];
    const around = wrappers.filter((wrapper) => canOverride(step) && anchoredTo(wrapper, registered) === step.id);
    // A module that overrides a step overrides Leyfall's own wrappers of it too.
    const kept = around.filter((wrapper) => builtIn.has(step) || !builtIn.has(wrapper));
    return kept.reduce(wrapped, step.stage === stage ? step : { ...step, stage });
  });
}

/** Makes the rulebook for some options, from Leyfall's own rule sets and then the modules'. */
export function compileRulebook(
  { stages, lists }: EntryKinds,
  builtIn: readonly RuleSet[],
  added: readonly RuleSet[],
  options: RuleOptions,
): Rulebook {
  const sets = [...builtIn, ...added];
  const setsInPlay = sets.filter((set) => set.when?.(options) ?? true);
  const entriesIn = <Kind>(from: readonly RuleSet[], name: string): Kind[] =>
    from.flatMap((set) => entriesOf<Kind>(set, name));
  const activeIn = <Kind extends Entry>(name: string) =>
    entriesIn<Kind>(setsInPlay, name).filter((entry) => entry.when?.(options) ?? true);

  const pipelines = Object.entries<readonly string[]>(stages).map(([name, order]) => [
    name,
    compilePipeline(entriesIn(sets, name), activeIn(name), new Set(entriesIn(builtIn, name)), order),
  ]);
  return Object.fromEntries([
    ["options", options],
    ...pipelines,
    ...lists.map((name) => [name, chosen(activeIn(name))]),
  ]);
}
