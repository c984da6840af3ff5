import { parseDice, printDice } from "../dice/parse.ts";
import { randomAnswers } from "../engine/answers.ts";
import type { Localizable } from "../message.ts";
import type { ActorSystem } from "../fighter.ts";
import type { BuildStep } from "./fields.ts";

export type SavedRoll = ActorSystem<"character">["build"]["rolls"][number];

export interface PendingRoll {
  step: BuildStep;
  key: string;
  dice: string;
  label: Localizable;
}

/** The dice that a character has rolled, each kept under its purpose and its notation so that none is rolled twice. */
export class SavedRolls {
  /** The rolls that have been asked for but not made yet. */
  readonly pending: PendingRoll[] = [];

  constructor(private readonly rolls: readonly SavedRoll[]) {}

  read(pendingRoll: PendingRoll): SavedRoll | undefined {
    const { groups, bonus } = parseDice(pendingRoll.dice);
    const [key, dice] = [pendingRoll.key, printDice(pendingRoll.dice)];
    if (!groups.length) return { key, dice, total: bonus, faces: [] };
    const same = (other: SavedRoll | PendingRoll) => other.key === key && other.dice === dice;
    const rolled = this.rolls.find(same);
    if (!rolled && !this.pending.some(same)) this.pending.push({ ...pendingRoll, dice });
    return rolled;
  }
}

/** Records a roll from the faces of each of its groups of dice. */
export function rolledFrom({ key, dice }: PendingRoll, faces: readonly (readonly number[])[]): SavedRoll {
  const { groups, bonus } = parseDice(dice);
  const sums = groups.map(({ times }, index) => times * (faces[index] ?? []).reduce((sum, face) => sum + face, 0));
  return { key, dice, total: sums.reduce((sum, part) => sum + part, bonus), faces: faces.flat() };
}

/** Rolls with a generator of numbers in [0, 1). */
export function rollWith(random: () => number, pendingRoll: PendingRoll): SavedRoll {
  const source = randomAnswers(random);
  const faces = parseDice(pendingRoll.dice).groups.map((group) =>
    source.roll({ ...group, purpose: pendingRoll.key, by: "" }),
  );
  return rolledFrom(pendingRoll, faces);
}
