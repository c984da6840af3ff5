/** Decides which entries are in play, and where each step goes in its pipeline. */
import type { Entry, Step } from "./pipeline.ts";

/** Ordering treats every pipeline alike, and never looks at a context. */
export type AnyStep = Step<never>;

/** A position in a pipeline. A step that is not in play keeps one, for the steps that are placed beside it. */
export interface Position {
  step: AnyStep;
  stage: string;
  inPlay: boolean;
}

/** The id of the step that this one wraps or runs beside. Undefined for a step that only names a stage. */
export function anchorOf({ wrap, before, after }: AnyStep): string | undefined {
  return wrap ?? before ?? after;
}

/** A wrapper, and a step that is named after the one it runs beside, take no other step's place. */
export function canOverride(step: AnyStep): boolean {
  return step.wrap === undefined && anchorOf(step) !== step.id;
}

/** The id of the step that an anchor leads to. A wrapper has no position of its own, so its id stands for its step's. */
export function anchoredTo(step: AnyStep, registered: readonly AnyStep[]): string | undefined {
  const id = anchorOf(step);
  const named = registered.filter((each) => each !== step && each.id === id);
  const [wrapper] = named;
  if (!wrapper || named.some(({ wrap }) => wrap === undefined)) return wrapper?.id;
  return anchoredTo(
    wrapper,
    registered.filter((each) => each !== step),
  );
}

/** Applies id reuse and `replaces`. A later entry with an earlier one's id takes its place in the order. */
export function chosen<Kind extends Entry>(
  active: readonly Kind[],
  keyOf: (entry: Kind) => unknown = ({ id }) => id,
): Kind[] {
  const replaced = new Set(active.flatMap(({ replaces = [] }) => replaces));
  return [...new Map(active.map((entry) => [keyOf(entry), entry])).values()].filter(({ id }) => !replaced.has(id));
}

/** Orders steps by stage, then by when they were registered, and puts `before` and `after` steps beside their anchors. */
export function positionsOf(
  registered: readonly AnyStep[],
  active: readonly AnyStep[],
  stages: readonly string[],
): Position[] {
  const keyOf = (step: AnyStep) => (canOverride(step) ? step.id : step);
  const inPlay = chosen(active, keyOf);
  const firstLike = (step: AnyStep, among: readonly AnyStep[]) => among.find((each) => keyOf(each) === keyOf(step));
  // One step for each id: the one that is in play, at the place of the first that had the id.
  const steps = registered.flatMap((step) => {
    if (step.wrap !== undefined || step !== (firstLike(step, active) ?? firstLike(step, registered))) return [];
    return firstLike(step, inPlay) ?? step;
  });
  const anchors = new Map(steps.map((step) => [step, anchoredTo(step, registered)]));

  const unplaced = new Set(steps);
  // A module in JavaScript may leave out the stage of a step that has an anchor.
  const isBeside = (step: AnyStep, anchor: AnyStep, stage: string) =>
    step !== anchor && anchors.get(step) === anchor.id && (step.stage ?? stage) === stage;
  const place = (step: AnyStep, stage: string): Position[] => {
    if (!unplaced.delete(step)) return [];
    const beside = (side: "before" | "after") =>
      steps.filter((each) => each[side] && isBeside(each, step, stage)).flatMap((each) => place(each, stage));
    return [...beside("before"), { step, stage, inPlay: inPlay.includes(step) }, ...beside("after")];
  };
  return stages.flatMap((stage) => {
    const own = steps.filter((step) => step.stage === stage);
    const free = own.filter(
      (step) => !steps.some((anchor) => (anchor.stage ?? stage) === stage && isBeside(step, anchor, stage)),
    );
    // Any that are left, such as two that each follow the other, go at the end of their stage.
    return [...free, ...own].flatMap((step) => place(step, stage));
  });
}
