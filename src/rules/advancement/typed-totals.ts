/** Figures that were copied from paper, which already hold what the rules would add. */
import { changesTypedTotal } from "../effects/counted.ts";
import type { Rulebook } from "../engine/rule-set.ts";
import { itemsOf, type ActorData, type Fighter, type ItemData } from "../fighter.ts";
import { total, type Term } from "../message.ts";
import { ratingTerms } from "../skills/rating.ts";
import { SKILL_LIMIT } from "../skills/skill-roll.ts";
import { POOLS } from "../stats.ts";

/** A character whose pools were typed, and who has not been through the builder. */
export function isFromPaper(actor: ActorData): boolean {
  if (actor.type !== "character" || actor.system.advances.some(({ from }) => !from)) return false;
  return POOLS.some((pool) => actor.system[pool].max > 0);
}

/** Whether an item adds to an attribute, or to a pool whose maximum was typed. */
export function addsToTypedTotals(actor: ActorData, { system }: ItemData): boolean {
  const rows = Object.values(system.effects);
  return "countedTo" in system && rows.some((row) => row.level <= actor.system.level && changesTypedTotal(actor, row));
}

export function markCounted({ system }: ItemData, level: number): void {
  if ("countedTo" in system) system.countedTo = level;
}

function isLimit({ label }: Term): boolean {
  return typeof label === "object" && "key" in label && label.key === "Term.Limit";
}

/** Raises each typed percentage in `after` by as much as its sum would have risen. Gives the rises. */
export function raiseTypedPercentages(book: Rulebook, before: Fighter, after: Fighter): { item: string; by: number }[] {
  return itemsOf(after, "skill").flatMap((skill) => {
    const typed = skill.system.total;
    if (typed === null || !before.items.some(({ id }) => id === skill.id)) return [];
    const summed = { ...skill, system: { ...skill.system, total: null } };
    const sumFor = (fighter: Fighter) => total(ratingTerms(book, fighter, summed).filter((term) => !isLimit(term)));
    const by = Math.min(sumFor(after) - sumFor(before), SKILL_LIMIT - typed);
    if (by <= 0) return [];
    skill.system.total = typed + by;
    return { item: skill.id, by };
  });
}
