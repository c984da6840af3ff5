import { numbersOption, toggleOption } from "../../engine/options.ts";
import type { RuleSet } from "../../engine/rule-set.ts";
import { phrase, who } from "../../message.ts";
import { hasCondition } from "../../fighter.ts";
import { lifePool } from "../../protection/body.ts";
import type { Damage } from "../../protection/damage.ts";

const GRADES = ["scar", "either", "limb", "attribute"] as const;

export const lastingInjury = toggleOption({ id: "lastingInjury", group: "fusedGrenades" }, false);
/** The hit points below zero at which each grade of injury begins. */
const injuryDepths = numbersOption(
  { id: "injuryDepths", group: "fusedGrenades", ours: true, shown: lastingInjury.of },
  GRADES.map((grade) => `Injury.${grade}`),
  [1, 3, 5, 7],
  { min: 1, order: "rising" },
);

/** Reports an injury each time the victim sinks to a worse grade, unless a called shot has left a lasting wound. */
function reportLastingInjury({ play, victim, taken }: Damage): void {
  if (!taken || victim.type === "machine" || hasCondition(victim, "dead")) return;
  if (play.report.outcome.some(({ key }) => key === "Outcome.LastingWound")) return;
  const depth = -victim.system[lifePool(victim)].value;
  const gradeAt = (below: number) => injuryDepths.of(play.book.options).findLastIndex((from) => below >= from);
  const grade = depth > 0 && gradeAt(depth) > gradeAt(depth - taken) ? GRADES[gradeAt(depth)] : undefined;
  if (!grade) return;
  play.show({ key: `Line.Injury.${grade}`, data: { who: who(victim), depth }, privateTo: victim.id });
  play.conclude("Outcome.LastingInjury", { injury: phrase(`InjuryResult.${grade}`) });
}

export const injuryRules: RuleSet = {
  id: "lastingInjury",
  when: lastingInjury.of,
  options: [lastingInjury, injuryDepths],
  damage: [{ id: "lastingInjury", stage: "effects", run: reportLastingInjury }],
};
