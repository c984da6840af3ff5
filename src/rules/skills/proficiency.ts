import { isCalled } from "../advancement/names.ts";
import { phrase, type Term } from "../message.ts";
import { itemsOf, type Fighter, type ItemData, type ItemSystem } from "../fighter.ts";
import type { ProficiencyBonus } from "./fields.ts";
import { usualProficiency } from "./usual-proficiency.ts";

type BonusTable = ItemSystem<"proficiency">["ladders"];
type Wielded = ItemData<"weapon" | "gun">;

const EVERY_THIRD_LEVEL = [3, 6, 9, 12, 15];
const NONE = { start: 0, levels: [] };

/** The steps of every firearm proficiency. The burst steps are our own. */
export const FIREARM_BONUSES: BonusTable = {
  strike: NONE,
  parry: NONE,
  thrown: NONE,
  aimed: { start: 3, levels: EVERY_THIRD_LEVEL },
  snap: { start: 0, levels: EVERY_THIRD_LEVEL },
  burst: { start: 1, levels: EVERY_THIRD_LEVEL },
};

export function bonusAtLevel({ start, levels }: BonusTable[ProficiencyBonus], level: number): number {
  return start + levels.filter((step) => step <= level).length;
}

/** A gun that names no proficiency still gains from the usual one for its kind. */
export function proficiencyFor(fighter: Fighter, weapon: Wielded): ItemData<"proficiency"> | undefined {
  const { type, name, system } = weapon;
  const wanted = system.proficiency || (type === "gun" && usualProficiency(system.frame, system.technology, name));
  if (!wanted) return undefined;
  const known = itemsOf(fighter, "proficiency");
  return known.find((each) => each.system.key === wanted) ?? known.find((each) => isCalled(each, wanted));
}

/** An NPC knows the weapons that it carries, and anyone can use one that names no proficiency. */
export function isProficient(fighter: Fighter, weapon: Wielded): boolean {
  const { operator } = fighter.derived;
  // A machine's gun needs no proficiency if its computer aims it. A pintle or hand-held one needs its operator's.
  if (operator && weapon.type === "gun" && !weapon.system.mount.computer) return isProficient(operator, weapon);
  return fighter.type !== "character" || !weapon.system.proficiency || proficiencyFor(fighter, weapon) !== undefined;
}

/** One of a proficiency's bonuses with a weapon, counted from the level at which it was learned. */
export function proficiencyTerms(fighter: Fighter, weapon: Wielded, kind: ProficiencyBonus): Term[] {
  if (fighter.derived.operator) return proficiencyTerms(fighter.derived.operator, weapon, kind);
  const known = proficiencyFor(fighter, weapon);
  const { level } = fighter.system;
  if (known) {
    const value = bonusAtLevel(known.system.ladders[kind], level - known.system.learnedAt + 1);
    return [{ label: known.name, value }];
  }
  if (fighter.type === "character") return [];
  return [{ label: phrase("Term.Proficiency"), value: bonusAtLevel(FIREARM_BONUSES[kind], level) }];
}
