import { numbersOption } from "../engine/options.ts";
import type { Play } from "../engine/play.ts";
import { RuleError } from "../errors.ts";
import { phrase, term, who, type Term } from "../message.ts";
import { hasCondition, type Fighter } from "../fighter.ts";
import { lifePool } from "../protection/body.ts";
import { wake } from "../protection/vitals.ts";
import { rollUnder } from "../skills/skill-roll.ts";

export const CARE = ["none", "firstAid", "doctor", "hospital"] as const;
export type Care = (typeof CARE)[number];

export const comaRecovery = numbersOption(
  { id: "comaRecovery", group: "recovery", ours: true },
  CARE.map((care) => `Care.${care}`),
  [15, 30, 50, 70],
  { min: 0, max: 100 },
);

/** Two successes in three rolls bring someone round, with one point of life. */
export function saveAgainstComa(play: Play, fighter: Fighter, care: Care, bonuses: readonly Term[]): boolean {
  if (hasCondition(fighter, "dead")) throw new RuleError("Refusal.PastSaving", { who: who(fighter) });
  const terms = [term(`Care.${care}`, comaRecovery.of(play.book.options)[CARE.indexOf(care)] ?? 0), ...bonuses];
  const roll = () => rollUnder(play, "coma", fighter, phrase("Save.coma"), terms).passed;
  const [first, second] = [roll(), roll()];
  const made = first === second ? first : roll();
  if (!hasCondition(fighter, "coma")) play.conclude(made ? "Outcome.ComaSaved" : "Outcome.ComaFailed");
  else if (!made) play.conclude("Outcome.StaysInComa");
  else {
    const life = fighter.system[lifePool(fighter)];
    life.value = Math.max(1, life.value);
    wake(play, fighter);
  }
  return made;
}
