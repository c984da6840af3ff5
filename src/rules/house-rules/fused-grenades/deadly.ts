import type { Attack } from "../../attack/attack-context.ts";
import type { Landing } from "../../attack/landing-context.ts";
import { hasTag } from "../../attack/tags.ts";
import { choicesOf } from "../../engine/form.ts";
import { numberOption, toggleOption } from "../../engine/options.ts";
import type { RuleSet } from "../../engine/rule-set.ts";
import { term } from "../../message.ts";
import { knockOut, UNCONSCIOUS } from "../../protection/unconscious.ts";
import { buyDeadlySituation } from "./action-dice.ts";

export const deadlySituations = toggleOption({ id: "deadlySituations", group: "fusedGrenades" }, false);
const actionDie = numberOption(
  { id: "actionDie", group: "fusedGrenades", ours: true, shown: deadlySituations.of },
  4,
  2,
  20,
);

const PERSONAL = choicesOf("Deadly", ["no", "kill", "subdue"]);
const AREA = choicesOf("Deadly", ["no", "trapped"]);

/** Adds the action die to the strike roll. A dive or dodge must match that roll, so an area is harder to escape too. */
function askDeadlySituation(attack: Attack): void {
  const { play, attacker, blow: pattern, blows, area, counter } = attack;
  if (!pattern.dice || counter) return;
  const { id } = play.form.select<(typeof PERSONAL | typeof AREA)[number]>("deadly", area ? AREA : PERSONAL, {
    fold: "more",
  });
  if (id === "no" || !buyDeadlySituation(attack)) return;
  const die = play.die("actionDie", attacker, actionDie.of(play.book.options));
  play.say(`Line.Deadly.${id}`, { die });
  for (const blow of blows) {
    blow.terms.push(term("Term.ActionDie", die));
    blow.notes.actionDie = die;
    if (id !== "trapped") blow.tags.push("unaware", "noDefence", id === "kill" ? "deadly" : "subdual");
  }
}

/** A strike to subdue knocks out. A strike to kill is a critical that goes straight to hit points. */
function applyDeadlyStrike(landing: Landing): void {
  const { play, blow, target } = landing;
  if (hasTag(blow, "subdual") && target && target.type !== "machine") {
    play.report.harmful = true;
    landing.stopped = true;
    return knockOut(play, target);
  }
  if (!hasTag(blow, "deadly")) return;
  landing.critical = true;
  blow.tags.push("toHitPoints");
}

export const deadlyRules: RuleSet = {
  id: "deadlySituations",
  when: deadlySituations.of,
  options: [deadlySituations, actionDie],
  conditions: [UNCONSCIOUS],
  attack: [{ id: "deadly", stage: "modifiers", run: askDeadlySituation }],
  landing: [{ id: "deadly", stage: "hits", run: applyDeadlyStrike }],
};
