import type { Attack } from "../attack/attack-context.ts";
import type { Derivation } from "../engine/derive.ts";
import { numberOption } from "../engine/options.ts";
import type { RuleSet } from "../engine/rule-set.ts";
import { hasCondition } from "../fighter.ts";
import { operatorOf } from "../machines/crew.ts";
import { phrase } from "../message.ts";

const BLINDED = "lf-blinded";
const LABEL = phrase("Condition.lf-blinded");

const blindPenalty = numberOption({ id: "lf-blindPenalty", group: "situation", ours: true }, 10, 0, 100);

function isBlind({ play, attacker }: Attack): boolean {
  return hasCondition(attacker, BLINDED) || hasCondition(operatorOf(play, attacker), BLINDED);
}

function hinderDefences({ fighter, options, add }: Derivation): void {
  if (!hasCondition(fighter, BLINDED)) return;
  for (const bonus of ["parry", "dodge"] as const) add(bonus, LABEL, -blindPenalty.of(options));
}

function limitToWildFire(attack: Attack): void {
  if (isBlind(attack)) attack.limits.push({ only: "wild", cause: LABEL, penalised: true });
}

/** It is added to the roll and not to a stat, since no one stat covers blows, shots, throws and powers. */
function hinderStrikes(attack: Attack): void {
  if (!isBlind(attack)) return;
  for (const { terms } of attack.blows) terms.push({ label: LABEL, value: -blindPenalty.of(attack.play.book.options) });
}

export const blindnessRules: RuleSet = {
  id: "lf-blindness",
  options: [blindPenalty],
  conditions: [{ id: BLINDED, icon: "blindfold", altersFigures: true }],
  derive: [{ id: BLINDED, stage: "conditions", run: hinderDefences }],
  attack: [
    { id: "lf-blindFire", stage: "limits", run: limitToWildFire },
    { id: BLINDED, stage: "modifiers", run: hinderStrikes },
  ],
};
