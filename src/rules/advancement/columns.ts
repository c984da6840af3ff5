import { ATTRIBUTES, type Attribute } from "../stats.ts";
import { parseDice } from "../dice/parse.ts";
import type { RuleOptions } from "../engine/options.ts";
import { phrase, total, type Term } from "../message.ts";
import type { ItemData } from "../fighter.ts";
import { byKey } from "../shapes/fill.ts";
import type { SavedRolls, SavedRoll } from "./saved-rolls.ts";
import { attributeDice, highScore, highScores, threeColumns } from "./options.ts";

const COLUMNS = ["first", "second", "third"] as const;
/** A roll this near the most that its dice can give earns the bonus die. */
const NEAR_THE_TOP = 4;

export type Scores = Record<Attribute, number>;

export interface Column {
  id: (typeof COLUMNS)[number];
  terms: Record<Attribute, Term[]>;
  scores: Scores;
}

function termOf({ dice, faces, total: value }: SavedRoll): Term {
  return { label: faces.length ? phrase("Term.Dice", { dice, faces: faces.join(", ") }) : phrase("Term.Flat"), value };
}

function rollScore(
  dice: string,
  method: string,
  read: (dice: string, bonus?: boolean) => SavedRoll | undefined,
): Term[] | undefined {
  const { groups, max, formula } = parseDice(dice);
  const [first] = groups;
  const spare = method === "fourDice" && first && first.times > 0 ? first : undefined;
  const rolled = read(spare ? formula.replace(/^\d+/, String(spare.count + 1)) : dice);
  if (!rolled) return undefined;
  if (spare) {
    const lowest = Math.min(...rolled.faces.slice(0, spare.count + 1));
    return [termOf(rolled), { label: phrase("Term.LowestDie"), value: -lowest * spare.times }];
  }
  if (method !== "classic" || !first || rolled.total < max - NEAR_THE_TOP) return [termOf(rolled)];
  const bonus = read("1D6", true);
  return bonus && [termOf(rolled), { label: phrase("Term.BonusDie"), value: bonus.total }];
}

/** Only the best few scores may stay above the limit. The other high scores are lowered to it. */
function limitHighScores(terms: Column["terms"], options: RuleOptions): void {
  const limit = highScore.of(options);
  const high = Object.values(terms)
    .filter((score) => total(score) > limit)
    .sort((first, second) => total(second) - total(first));
  for (const score of high.slice(highScores.of(options))) {
    score.push({ label: phrase("Term.Limit", { limit }), value: limit - total(score) });
  }
}

/** The sets of attributes to choose from. There are none until all of their dice are among the saved rolls. */
export function columnsOf(race: ItemData<"race">, savedRolls: SavedRolls, options: RuleOptions): Column[] {
  const columns = COLUMNS.slice(0, threeColumns.of(options) ? 3 : 1).map((id, index): Column => {
    const terms = byKey(ATTRIBUTES, (attribute) => {
      const data = { column: index + 1, attribute: phrase(`Stat.${attribute}`) };
      const read = (dice: string, bonus = false) => {
        // The bonus die's key is the same for every race, so changing race does not reroll it.
        const key = `${id}.${attribute}${bonus ? ".bonus" : ""}`;
        const label = phrase(bonus ? "Builder.Roll.bonusDie" : "Builder.Roll.attribute", data);
        return savedRolls.read({ step: "attributes", key, dice, label });
      };
      return rollScore(race.system.attributes[attribute], attributeDice.of(options), read) ?? [];
    });
    limitHighScores(terms, options);
    return { id, terms, scores: byKey(ATTRIBUTES, (attribute) => Math.max(0, total(terms[attribute]))) };
  });
  return columns.every(({ terms }) => Object.values(terms).every((score) => score.length)) ? columns : [];
}
