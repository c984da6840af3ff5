import { grantsAutoDodge, rowsFor, withRows } from "../effects/stats.ts";
import { isSituational } from "../effects/rows.ts";
import { hasCondition, hasTrait, termsOf, type Fighter } from "../fighter.ts";
import { hasKey, isFromAttribute, term, total, type Term } from "../message.ts";

/** What every dodge counts: P.P., and penalties such as heavy armour's. */
function sharedTerms(fighter: Fighter): Term[] {
  const { operator } = fighter.derived;
  return termsOf(fighter, "dodge").flatMap((each) => {
    if (operator && hasKey(each, "Term.Pilot")) return sharedTerms(operator);
    const isPenalty = each.value < 0 && !hasKey(each, "Condition.dazed") && !hasKey(each, "Term.Listed");
    return isFromAttribute(each) || isPenalty ? each : [];
  });
}

/**
 * The bonuses to a fighter's automatic dodge, if it has one. A row gives it a bonus of its own, in place of the ordinary
 * dodge's. The trait alone makes the ordinary dodge free.
 */
export function autoDodgeTerms(fighter: Fighter): Term[] | undefined {
  const has = hasTrait(fighter, "autoDodge");
  if (!fighter.derived.rows.length) return has ? termsOf(fighter, "dodge") : undefined;
  const rows = rowsFor(fighter, ({ stat }) => stat === "autoDodge");
  // A passing bonus adds to the dodge that the trait gives, and does not replace it.
  const isOwn = rows.some((active) => grantsAutoDodge(active) && !(has && isSituational(active.row)));
  if (!isOwn && !has) return undefined;
  const terms = withRows(isOwn ? sharedTerms(fighter) : termsOf(fighter, "dodge"), rows);
  const isDazed = hasCondition(fighter.derived.operator ?? fighter, "dazed");
  return isDazed && total(terms) > 0 ? [...terms, term("Condition.dazed", -total(terms))] : terms;
}
