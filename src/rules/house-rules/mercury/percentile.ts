import type { Attack } from "../../attack/attack-context.ts";
import type { Strike } from "../../attack/strike.ts";
import { isCritical, stop } from "../../attack/landing.ts";
import type { Defence, Landing } from "../../attack/landing-context.ts";
import { hasTag } from "../../attack/tags.ts";
import { itemDamage } from "../../close-combat/defences.ts";
import { parryWear } from "../../close-combat/wear.ts";
import type { Derivation } from "../../engine/derive.ts";
import { toggleOption } from "../../engine/options.ts";
import type { RuleSet } from "../../engine/rule-set.ts";
import { RuleError } from "../../errors.ts";
import { isFromAttribute, nonZero, phrase, term, total, who, type Term } from "../../message.ts";
import { itemById, termsOf } from "../../fighter.ts";
import { PERCENT_A_POINT } from "../../numbers.ts";
import { percentModifier } from "../../skills/skill-roll.ts";
import { attackRoll, shootsByPercent } from "../shared-options.ts";
import { asPercent, chanceAgainst, declareMove, defenseAgainst, clampChance } from "./defense.ts";
import { bandAt, baseHitNumbers, closeHitNumber } from "./range-bands.ts";
import { facing } from "../../attack/situational.ts";

export const prowessShoots = toggleOption({ id: "prowessShoots", group: "mercuryCombat" }, false);

/** The highest d20 target number of an uncalled shot. Each point above it becomes a penalty to the chance. */
const UNCALLED_TARGET_NUMBER = 9;

function baseTerm({ play, area }: Attack, blow: Strike): Term | undefined {
  const { options } = play.book;
  if (!blow.ranged) return term("Term.CloseCombat", closeHitNumber.of(options));
  const range = blow.notes.range ?? 0;
  const band = bandAt(blow.feet, range, options);
  if (band) return { label: phrase("Term.Band", { band: phrase(`Band.${band.id}`) }), value: band.base };
  if (!area || hasTag(blow, "blast")) throw new RuleError("Refusal.PastExtreme", { name: blow.name, range });
  blow.foiled = phrase("Outcome.OutOfRange");
  return undefined;
}

/** Works out the chance to hit, shows it, and notes it on the strike. */
function setChance(attack: Attack, blow: Strike, situation: number): void {
  const { play } = attack;
  const base = baseTerm(attack, blow);
  blow.notes.chance = 0;
  if (!base || blow.foiled) return;
  const target = play.find(blow.target);
  const defense = defenseAgainst(play.book, blow, target && facing(play, target, blow));
  const called = term("Term.CalledNumber", Math.min(0, UNCALLED_TARGET_NUMBER - blow.needs));
  const terms = nonZero([
    ...asPercent([...blow.terms, called]),
    term("Term.Defense", defense ? -defense.dodge - defense.poise : 0),
    term("Family.cover", -(blow.notes.cover ?? 0)),
    term("Term.Situation", situation),
  ]);
  const byLuck = hasTag(blow, "luckOnly");
  if (!byLuck) blow.notes.chance = base.value + total(terms);
  if (defense && !byLuck) blow.notes.dodge = defense.dodge;
  const data = { who: who({ id: blow.target }), chance: clampChance(blow.notes.chance) };
  if (byLuck) return play.say("Line.ChanceByLuck", data);
  play.show({ key: blow.target ? "Line.ChanceToHit" : "Line.ChanceUndefended", data, terms: [base, ...terms] });
}

/**
 * Restates the roll on a d20, with 01-05 as a natural 20 and one point of margin for each 5%, so that every rule
 * which reads a natural roll or a margin works unchanged.
 */
function restateAsD20(blow: Strike, roll: number, chance: number): void {
  blow.natural = 21 - Math.ceil(roll / PERCENT_A_POINT);
  blow.needs = blow.natural + total(blow.terms) - Math.floor((chance - roll) / PERCENT_A_POINT);
}

function rollPercentile(attack: Attack, rollD20: () => void): void {
  const { play, attacker, blows, area } = attack;
  if (!attack.blow.ranged && attackRoll.of(play.book.options) !== "percentile") return rollD20();
  const situation = percentModifier(play);
  for (const blow of blows) setChance(attack, blow, situation);
  const shared = area ? play.die("strike", attacker, 100) : undefined;
  for (const blow of blows) {
    blow.terms = nonZero(blow.terms);
    blow.notes.percentile = shared ?? play.die("strike", attacker, 100);
    restateAsD20(blow, blow.notes.percentile, chanceAgainst(blow));
  }
}

/** Applies a successful declared move: a parry stops the strike, and a roll with impact halves its damage. */
function applyDeclaredMove(landing: Landing, move: Defence): void {
  const { play, blow, target } = landing;
  if (move.rule === "roll") {
    landing.share /= 2;
    return play.conclude("Outcome.Rolled");
  }
  if (move.rule === "dodge") return stop(landing, phrase("Outcome.Dodged"));
  stop(landing, phrase("Outcome.Parried"));
  if (target && blow.dice && itemDamage.of(play.book.options)) parryWear(landing, target, itemById(target, move.item));
}

function testPercentile(landing: Landing, testD20: () => void): void {
  const { play, blow } = landing;
  const roll = blow.notes.percentile;
  if (typeof roll !== "number" || blow.foiled || hasTag(blow, "certain")) return testD20();
  const move = declareMove(landing);
  const chance = chanceAgainst(blow, move);
  play.say("Line.PercentileStrike", { who: who({ id: blow.attacker }), roll, chance });
  // Defense replaces every rolled dodge and parry. Diving from a blast is a save, so it is still allowed.
  if (!hasTag(blow, "blast")) blow.tags.push(blow.ranged ? "noDodge" : "noDefence");
  landing.onTarget = roll <= chanceAgainst(blow);
  if (!landing.onTarget) return stop(landing, phrase("Outcome.Miss"));
  if (move && roll > chance) return applyDeclaredMove(landing, move);
  landing.critical = isCritical(landing);
}

function shootWithProwess({ fighter }: Derivation): void {
  if (fighter.derived.operator) return;
  termsOf(fighter, "shoot").push(...termsOf(fighter, "strike").filter(isFromAttribute));
}

export const percentileRules: RuleSet = {
  id: "percentile",
  options: [attackRoll, baseHitNumbers, closeHitNumber, prowessShoots],
  derive: [{ id: "prowessShoots", stage: "totals", when: prowessShoots.of, run: shootWithProwess }],
  attack: [{ id: "lf-percentileRoll", stage: "roll", wrap: "strikeRoll", when: shootsByPercent, run: rollPercentile }],
  landing: [{ id: "lf-percentileHit", stage: "hit", wrap: "hitTest", when: shootsByPercent, run: testPercentile }],
};
