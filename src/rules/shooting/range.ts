import type { Attack } from "../attack/attack-context.ts";
import { hasTag } from "../attack/tags.ts";
import { isWielded } from "../close-combat/wielding.ts";
import { toggleOption } from "../engine/options.ts";
import type { RuleSet } from "../engine/rule-set.ts";
import { phrase, term } from "../message.ts";
import { proficiencyTerms } from "../skills/proficiency.ts";

export const extraAiming = toggleOption({ id: "extraAiming", group: "shooting" });
export const pastRange = toggleOption({ id: "pastRange", group: "shooting" });

const PAST_RANGE = { feet: 25, penalty: -4 };
/** From this penalty on, a natural 20 hits only if its total does. */
const PAST_LUCK = -20;
const MOST_AIMING = 3;

/** Each action spent lining up an aimed shot adds 1. */
function takeAim(attack: Attack): void {
  if (!hasTag(attack.blow, "aimed") || attack.counter) return;
  const extra = attack.play.form.number("aiming", 0, { max: MOST_AIMING });
  attack.actions += extra;
  attack.blow.terms.push(term("Term.Aiming", extra));
}

/** Past its range a weapon loses the proficiency bonus, and takes a penalty for each 25 feet or part of them. */
function applyRangePenalty({ play, attacker, item, shot, blows }: Attack): void {
  const bonusKind = shot ? shot.mode.ladder : "thrown";
  const skill = isWielded(item) && bonusKind ? proficiencyTerms(attacker, item, bonusKind) : [];
  for (const blow of blows) {
    const range = blow.notes.range ?? 0;
    if (!range || blow.feet <= range) continue;
    const over = blow.feet - range;
    const value = Math.ceil(over / PAST_RANGE.feet) * PAST_RANGE.penalty;
    blow.terms.push({ label: phrase("Term.PastRange", { feet: over }), value });
    blow.terms.push(...skill.map((bonus) => term("Term.ProficiencyLost", -bonus.value)));
    blow.burstTerms = blow.burstTerms.filter((bonus) => bonus.value < 0);
    if (value > PAST_LUCK) continue;
    blow.tags.push("pastLuck");
    play.say("Line.PastLuck", { feet: over });
  }
}

export const rangeRules: RuleSet = {
  id: "range",
  options: [extraAiming, pastRange],
  attack: [
    { id: "aiming", stage: "aim", when: extraAiming.of, run: takeAim },
    { id: "pastRange", stage: "modifiers", when: pastRange.of, run: applyRangePenalty },
  ],
};
