import { parseDice } from "../rules/dice/parse.ts";
import type { DiceRequest } from "../rules/engine/answers.ts";

export interface RollDisplay {
  /** Those who may watch the dice fall. Empty means everyone. */
  audience: string[];
  /** If true, a user who rolls real dice is asked for the result. */
  interactive: boolean;
}

interface DiceSoNice {
  showForRoll(
    roll: Roll,
    user: User.Implementation,
    synchronize: boolean,
    whisper: string[] | null,
    blind: boolean,
  ): unknown;
}

/** Rolls through Foundry, so that manual dice and Dice So Nice work. Without `display`, the roll is silent. */
export async function rollFaces(
  { count, sides }: Pick<DiceRequest, "count" | "sides">,
  display?: RollDisplay,
): Promise<number[]> {
  const roll = new foundry.dice.Roll(`${count}d${sides}`);
  await roll.evaluate({ allowInteractive: display?.interactive ?? false });
  if (display) {
    const { audience } = display;
    // The module adds this property when it is installed.
    const { dice3d } = game as { dice3d?: DiceSoNice };
    const blind = audience.length > 0 && !audience.includes(game.user.id);
    dice3d?.showForRoll(roll, game.user, true, audience.length ? audience : null, blind);
  }
  return roll.dice.flatMap(({ results }) => results.map(({ result }) => result));
}

/** The total of dice written as the books print them, for bookkeeping that needs no card. */
export async function rollTotal(text: string): Promise<number> {
  const roll = new foundry.dice.Roll(parseDice(text).formula);
  return (await roll.evaluate({ allowInteractive: false })).total;
}
