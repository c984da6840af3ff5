import type { RuleOptions } from "../engine/options.ts";
import { phrase, type Localizable } from "../message.ts";
import { PSYCHIC_TIERS } from "../powers/fields.ts";
import type { PsionicGift } from "./fields.ts";
import type { SavedRolls } from "./saved-rolls.ts";
import { mutations, MOST_MUTATIONS, mutationTable } from "./options.ts";

/** The number of `Mutation.<n>` translation keys. These mutations are our own. */
const OUR_MUTATIONS = 12;

export function mutationCount(roll: number): number {
  if (roll <= 8) return 2;
  return roll <= 15 ? 1 : 0;
}

export function rolledGift(roll: number): PsionicGift {
  if (roll <= 9) return "major";
  return roll <= 25 ? "minor" : "none";
}

export function bestGift(...gifts: string[]): PsionicGift {
  return PSYCHIC_TIERS.findLast((gift) => gifts.includes(gift)) ?? "none";
}

/** The mutation roll and its results; undefined until it is rolled, or when the mutations option is off. */
export function mutationsOf(
  savedRolls: SavedRolls,
  options: RuleOptions,
): { roll: number; results: Localizable[] } | undefined {
  if (!mutations.of(options)) return undefined;
  const read = (key: string, dice: string, label: string) =>
    savedRolls.read({ step: "nature", key, dice, label: phrase(`Builder.Roll.${label}`) })?.total;
  const roll = read("mutations", "1D100", "mutations");
  if (roll === undefined) return undefined;
  const lines = mutationTable.of(options).filter((line) => line.trim());
  const table: Localizable[] = lines.length
    ? lines.slice(0, MOST_MUTATIONS)
    : Array.from({ length: OUR_MUTATIONS }, (_, index) => phrase(`Mutation.${index + 1}`));
  const results: Localizable[] = [];
  for (let nth = 1; nth <= mutationCount(roll) && table.length; nth++) {
    const face = read(`mutation.${nth}`, `1D${table.length}`, "mutation");
    // Each result is removed from the table, so that it cannot be rolled twice.
    if (face === undefined) break;
    results.push(...table.splice(face - 1, 1));
  }
  return { roll, results };
}

export function psionicsRoll(savedRolls: SavedRolls): number | undefined {
  return savedRolls.read({ step: "nature", key: "psionics", dice: "1D100", label: phrase("Builder.Roll.psionics") })
    ?.total;
}
