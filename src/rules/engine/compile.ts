import type { RuleOptions } from "./options.ts";
import { runAs, type Entry, type Step, type StepRule, type WrapperStep } from "./pipeline.ts";
import type { Lists, Pipelines, Rulebook, RuleSet } from "./rule-set.ts";

/** What a rulebook is made of: each pipeline with its stages in order, and the names of the other lists. */
export interface EntryKinds {
  stages: Record<keyof Pipelines, readonly string[]>;
  lists: readonly (keyof Lists)[];
}

/** The compiler treats every pipeline alike, and never looks at a context. */
export type AnyStepRule = StepRule<never>;

/** A position in a pipeline. A step that is not in play keeps one, for the steps that are placed beside it. */
export interface Position {
  step: AnyStepRule;
  stage: string;
  inPlay: boolean;
}

/** The id of the step that this one wraps or runs beside. Undefined for a step that only names a stage. */
export function anchorOf(step: AnyStepRule): string | undefined {
  return step.wrap ?? ("before" in step ? step.before : undefined) ?? ("after" in step ? step.after : undefined);
}

/** A wrapper, and a step that is named after the one it runs beside, take no other step's place. */
export function canOverride(step: AnyStepRule): boolean {
  return step.wrap === undefined && anchorOf(step) !== step.id;
}

/** Applies id reuse and `replaces`. A later entry with an earlier one's id takes its place in the order. */
function chosen<Kind extends Entry>(active: readonly Kind[], keyOf: (entry: Kind) => unknown = ({ id }) => id): Kind[] {
  const replaced = new Set(active.flatMap(({ replaces = [] }) => replaces));
  return [...new Map(active.map((entry) => [keyOf(entry), entry])).values()].filter(({ id }) => !replaced.has(id));
}

/** Orders steps by stage, then by when they were registered, and puts `before` and `after` steps beside their anchors. */
export function positionsOf(
  registered: readonly AnyStepRule[],
  active: readonly AnyStepRule[],
  stages: readonly string[],
): Position[] {
  const keyOf = (step: AnyStepRule) => (canOverride(step) ? step.id : step);
  const inPlay = chosen(active, keyOf);
  const firstLike = (step: AnyStepRule, among: readonly AnyStepRule[]) =>
    among.find((each) => keyOf(each) === keyOf(step));
  const unplaced = new Set(
    registered.flatMap((step) => {
      if (step.wrap !== undefined || step !== (firstLike(step, active) ?? firstLike(step, registered))) return [];
      return firstLike(step, inPlay) ?? step;
    }),
  );

  const place = (step: AnyStepRule, stage: string): Position[] => {
    if (!unplaced.delete(step)) return [];
    const beside = (side: "before" | "after") =>
      [...unplaced].filter((each) => Reflect.get(each, side) === step.id).flatMap((each) => place(each, stage));
    return [...beside("before"), { step, stage, inPlay: inPlay.includes(step) }, ...beside("after")];
  };
  // A step whose anchor nobody has registered falls back on its stage, if it names one.
  const staged = [...unplaced].filter(
    (step) => !registered.some((each) => each !== step && each.id === anchorOf(step)),
  );
  return stages.flatMap((stage) =>
    staged.filter((step) => "stage" in step && step.stage === stage).flatMap((step) => place(step, stage)),
  );
}

function wrapped(step: Step<never>, wrapper: WrapperStep<never>): Step<never> {
  const run = (context: never) =>
    runAs(wrapper.id, () => wrapper.run(context, () => runAs(step.id, () => step.run(context))));
  return { ...step, run };
}

function compilePipeline(
  registered: readonly AnyStepRule[],
  active: readonly AnyStepRule[],
  builtIn: ReadonlySet<Entry>,
  stages: readonly string[],
): Step<never>[] {
  const replaced = new Set(active.flatMap(({ replaces = [] }) => replaces));
  const wrappers = active.flatMap((step) => (step.wrap === undefined || replaced.has(step.id) ? [] : step));
  return positionsOf(registered, active, stages).flatMap(({ step, stage, inPlay }) => {
    if (!inPlay || step.wrap !== undefined) return [];
    // A module that overrides a step overrides Leyfall's own wrappers of it too.
    const around = wrappers.filter(
      (wrapper) => wrapper.wrap === step.id && canOverride(step) && (builtIn.has(step) || !builtIn.has(wrapper)),
    );
    return around.reduce(wrapped, "stage" in step && step.stage === stage ? step : { ...step, stage });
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
    from.flatMap((set) => Reflect.get(set, name) ?? []);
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
