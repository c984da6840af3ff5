import { randomAnswers, type DiceRequest, type AnswerSource } from "../rules/engine/answers.ts";
import { seeded } from "./random.ts";
import type { Work } from "./work.ts";

interface Branch {
  faces: number[];
  chance: number;
}

/** Plays something once with the dice of an answer source, and returns its measurements. */
export type Run = (answerSource: AnswerSource) => readonly number[];

export interface Effort {
  /** The most ways for the dice to fall that are tried one by one. */
  ways: number;
  /** The number of random runs to make instead, when there are more ways than that. */
  samples: number;
  /** Makes every die but the first roll its average. The result is rough, but good enough to rank attacks. */
  rough?: boolean;
}

export interface Means {
  means: number[];
  exact: boolean;
}

/** Random values that give the faces just below and above a die's mean. They are used alternately. */
const MIDDLING = [0.499, 0.501];

/** Thrown through the rules to give up on trying every way. */
class TooManyWays extends Error {}

/** One branch for each possible sum of the dice, with one set of faces that makes that sum. */
function bySum({ count, sides }: DiceRequest): Branch[] {
  let chances = [1];
  for (let die = 0; die < count; die++) {
    const next = new Array<number>(chances.length + sides - 1).fill(0);
    chances.forEach((chance, over) => {
      for (let face = 0; face < sides; face++) next[over + face] = (next[over + face] ?? 0) + chance / sides;
    });
    chances = next;
  }
  return chances.map((chance, over) => {
    const face = (die: number) => 1 + Math.min(sides - 1, Math.max(0, over - die * (sides - 1)));
    return { faces: Array.from({ length: count }, (_, die) => face(die)), chance };
  });
}

function byReading(sides: number, read: (face: number) => unknown): Branch[] {
  const branches = new Map<unknown, Branch>();
  for (let face = 1; face <= sides; face++) {
    const reading = read(face);
    const branch = branches.get(reading) ?? { faces: [face], chance: 0 };
    branch.chance += 1 / sides;
    branches.set(reading, branch);
  }
  return [...branches.values()];
}

/** Walks the tree of all ways that the dice can fall, one leaf for each run. */
class EveryWay implements AnswerSource {
  readonly #path: { branches: Branch[]; taken: number }[] = [];
  #depth = 0;
  /** The number of leaves that the tree would have if every path forked as the current one does. */
  #breadth = 1;
  chance = 1;

  constructor(private readonly most: number) {}

  roll(request: DiceRequest): readonly number[] {
    const { count, sides, reading = (face: number) => face } = request;
    if (reading !== "sum") {
      const faces: number[] = [];
      while (faces.length < count) faces.push(...this.#fork(() => byReading(sides, reading)));
      return faces;
    }
    if (count * sides > this.most) throw new TooManyWays();
    return this.#fork(() => bySum(request));
  }

  choose: AnswerSource["choose"] = ({ fallback }) => fallback;
  recall: AnswerSource["recall"] = (_purpose, compute) => compute();

  /** Moves to the next leaf; false after the last. */
  advance(): boolean {
    [this.#depth, this.#breadth, this.chance] = [0, 1, 1];
    for (let fork = this.#path.at(-1); fork; fork = this.#path.at(-1)) {
      if (++fork.taken < fork.branches.length) return true;
      this.#path.pop();
    }
    return false;
  }

  #fork(make: () => Branch[]): number[] {
    const { branches, taken } = (this.#path[this.#depth++] ??= { branches: make(), taken: 0 });
    const branch = branches[taken];
    this.#breadth *= branches.length;
    // Most paths end early, in a miss or a parry, so one broad path is allowed to overstate the tree.
    if (!branch || this.#breadth > 4 * this.most) throw new TooManyWays();
    this.chance *= branch.chance;
    return branch.faces;
  }
}

function addTo(sums: number[], values: readonly number[], weight: number): void {
  values.forEach((value, index) => (sums[index] = (sums[index] ?? 0) + value * weight));
}

function* enumerate(run: Run, most: number): Work<number[] | undefined> {
  const [answerSource, sums]: [EveryWay, number[]] = [new EveryWay(most), []];
  try {
    for (let way = 0; way < most; way++) {
      addTo(sums, run(answerSource), answerSource.chance);
      if (!answerSource.advance()) return sums;
      yield;
    }
  } catch (error) {
    // A pipeline wraps whatever is thrown through it, once for each pipeline.
    let cause = error;
    while (cause instanceof Error && cause.cause) cause = cause.cause;
    if (!(cause instanceof TooManyWays)) throw error;
  }
  return undefined;
}

/** Estimates the means from a fixed seed. The first die, usually the strike roll, takes each face equally often. */
function* sample(run: Run, { samples, rough }: Effort): Work<number[]> {
  const sums: number[] = [];
  for (let index = 0; index < samples; index++) {
    let drawn = 0;
    const random = rough ? () => MIDDLING[(index + drawn) % 2] ?? 0 : seeded(0, index);
    addTo(sums, run(randomAnswers(() => (drawn++ ? random() : (index + 0.5) / samples))), 1 / samples);
    yield;
  }
  return sums;
}

/** The mean of each of a run's measurements, over all falls of the dice. Every choice takes its default. */
export function* meansOf(run: Run, effort: Effort): Work<Means> {
  const exact = yield* enumerate(run, effort.ways);
  return exact ? { means: exact, exact: true } : { means: yield* sample(run, effort), exact: false };
}
