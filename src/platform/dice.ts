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

/** Foundry refuses to roll more dice than this in one term. */
const MOST_IN_TERM = 999;

function formulaOf(count: number, sides: number): string {
  const terms: string[] = [];
  for (let left = count; left > 0; left -= MOST_IN_TERM) terms.push(`${Math.min(left, MOST_IN_TERM)}d${sides}`);
  return terms.join(" + ");
}

/** Rolls through Foundry, so that manual dice and Dice So Nice work. Without `display`, the roll is silent. */
export async function rollFaces(
  { count, sides }: Pick<DiceRequest, "count" | "sides">,
  display?: RollDisplay,
): Promise<number[]> {
  const roll = new foundry.dice.Roll(formulaOf(count, sides));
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
  const { groups, bonus } = parseDice(text);
  let total = bonus;
  for (const group of groups) for (const face of await rollFaces(group)) total += face * group.times;
  return total;
}
