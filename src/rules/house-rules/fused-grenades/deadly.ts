import type { Attack } from "../../attack/attack-context.ts";
import type { Landing } from "../../attack/landing-context.ts";
import { hasTag, type Tag } from "../../attack/tags.ts";
import { parseDice } from "../../dice/parse.ts";
import { choicesOf } from "../../engine/form.ts";
import { numberOption, toggleOption } from "../../engine/options.ts";
import type { RuleSet } from "../../engine/rule-set.ts";
import type { Fighter } from "../../fighter.ts";
import { term, total } from "../../message.ts";
import { wornArmor } from "../../protection/armor.ts";
import { cannotHarm } from "../../protection/harmless.ts";
import { kindsOfStrike } from "../../protection/kinds.ts";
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

/** At such leisure an attacker finds a way past any field or suit, unless it is a closed shell that the weapon cannot harm. */
function meetsShell({ play, blow, hits, critical }: Landing, victim: Fighter): boolean {
  const times = (hits * blow.multiplier + Number(critical)) / blow.diceRounds;
  const amount = (parseDice(blow.dice).max + total(blow.damageTerms)) * times;
  const tags: Tag[] = wornArmor(victim)?.system.sealed ? blow.tags : [...blow.tags, "bypassArmor"];
  return cannotHarm({
    play,
    victim,
    amount,
    scale: blow.scale,
    location: blow.location,
    tags,
    kinds: kindsOfStrike(blow),
  });
}

/** A strike to subdue knocks out. A strike to kill is a critical that goes straight to hit points. */
function applyDeadlyStrike(landing: Landing): void {
  const { play, blow, target } = landing;
  const [kills, subdues] = [hasTag(blow, "deadly"), hasTag(blow, "subdual")];
  if (kills) {
    landing.critical = true;
    blow.tags.push("toHitPoints");
  }
  if (!(kills || subdues) || !target || target.type === "machine" || meetsShell(landing, target)) return;
  if (kills) return void blow.tags.push("bypassField", "bypassArmor");
  play.report.harmful = true;
  landing.stopped = true;
  knockOut(play, target);
}

export const deadlyRules: RuleSet = {
  id: "deadlySituations",
  when: deadlySituations.of,
  options: [deadlySituations, actionDie],
  conditions: [UNCONSCIOUS],
  attack: [{ id: "deadly", stage: "modifiers", run: askDeadlySituation }],
  landing: [{ id: "deadly", stage: "hits", run: applyDeadlyStrike }],
};
