import { suitsForm } from "../abilities/forms.ts";
import { itemIn, meansOfAttack } from "../abilities/granted.ts";
import type { Command, TargetedHit } from "../engine/command.ts";
import { runSteps } from "../engine/pipeline.ts";
import type { Play } from "../engine/play.ts";
import type { RuleSet } from "../engine/rule-set.ts";
import type { Target } from "../engine/world.ts";
import { RuleError } from "../errors.ts";
import { nonZero, phrase, term } from "../message.ts";
import { addMark } from "../marks.ts";
import { spendActions } from "../round/actions.ts";
import { isClaimed, type Attack } from "./attack-context.ts";
import { noteStriker } from "./interruption.ts";
import { addSituationalRows } from "./situational.ts";
import { blankStrike, strikeAt, usualTargetNumber, type Strike } from "./strike.ts";
import { landTargetedStrike } from "./landing.ts";

const USUAL_RANGE = 30;

/** Runs the attack pipeline. `prepare` can set up an attack that uses no weapon, such as a spell. */
export function makeAttack(play: Play, command: Command, prepare?: (attack: Attack) => void): Attack {
  const attacker = play.fighter(command.actor);
  const item = prepare && command.item ? itemIn(attacker, command.item) : meansOfAttack(attacker, command.item);
  const attack: Attack = {
    play,
    command,
    attacker,
    item,
    aims: command.targets.filter(({ id }) => id !== attacker.id),
    limits: [],
    situation: [],
    actions: 1,
    area: false,
    counter: false,
    claimed: false,
    blow: blankStrike(attacker.id, item?.id ?? "", item?.name),
    blows: [],
  };
  prepare?.(attack);
  runSteps(play.book.attack, attack);
  noteStriker(attack);
  return attack;
}

export function targetedHitsOf({ blows }: Attack): TargetedHit<Strike>[] {
  return blows.map((blow) => ({ target: blow.target, data: blow }));
}

/** How many times the attack is made: once at each target, unless it covers an area. */
export function attackCount({ area, aims }: Attack): number {
  return area ? 1 : Math.max(1, aims.length);
}

function payActions(attack: Attack): void {
  const { play, attacker, blow } = attack;
  if (!isClaimed(attack)) throw new RuleError("Refusal.NotAWeapon", { name: blow.name });
  if (!attack.counter) spendActions(play, attacker, attack.actions * attackCount(attack));
  addMark(attacker, "attacked");
}

/** Finds each target's distance. The dialog asks for it once, unless there are several targets and all are measured. */
export function distanceReader(attack: Attack): (target: Target) => number {
  const { play, aims, blow } = attack;
  if (!blow.ranged) return () => 0;
  const [only] = aims;
  if (aims.length > 1 && aims.every(({ feet }) => feet !== undefined)) return ({ feet = 0 }) => Math.round(feet);
  const asked = play.form.fields.find(({ id }) => id === "distance")?.value;
  const typed =
    typeof asked === "number"
      ? asked
      : play.form.number("distance", Math.round(only?.feet ?? USUAL_RANGE), { remember: only?.feet === undefined });
  return () => typed;
}

function makeStrikePerTarget(attack: Attack): void {
  const feet = distanceReader(attack);
  const targets = attack.aims.length ? attack.aims : [{ id: "" }];
  attack.blows = targets.map((target) => strikeAt(attack.blow, target.id, feet(target)));
}

function setTargetNumbers({ blows }: Attack): void {
  for (const blow of blows) blow.needs = Math.max(blow.needs, usualTargetNumber(blow));
}

function addAdjustments({ play, blows }: Attack): void {
  const strike = play.form.number("modifier", 0, { min: -100, max: 100 });
  const damage = play.form.number("damageModifier", 0, { min: -1000, max: 1000, fold: "more" });
  const unaware = play.form.toggle("unaware", false, { fold: "more" });
  if (unaware) play.say("Line.Unaware");
  for (const blow of blows) {
    if (unaware) blow.tags.push("unaware", "noDefence");
    if (strike) blow.terms.push(term("Term.Situation", strike));
    if (damage) blow.damageTerms.push(term("Term.Situation", damage));
  }
}

function rollStrikes({ play, attacker, blows, area }: Attack): void {
  const shared = area ? play.die("strike", attacker, 20) : undefined;
  for (const blow of blows) {
    blow.natural = shared ?? play.die("strike", attacker, 20);
    blow.terms = nonZero(blow.terms);
  }
}

export const attackRules: RuleSet = {
  id: "attack",
  attack: [
    { id: "actions", stage: "cost", run: payActions },
    { id: "targets", stage: "targets", run: makeStrikePerTarget },
    { id: "numberToHit", stage: "modifiers", run: setTargetNumbers },
    { id: "lf-situationalRows", stage: "modifiers", run: addSituationalRows },
    { id: "adjustments", stage: "modifiers", run: addAdjustments },
    { id: "strikeRoll", stage: "roll", run: rollStrikes },
  ],
  commands: [
    {
      id: "attack",
      icon: "fa-solid fa-crosshairs",
      targeted: true,
      offered(fighter, item) {
        if (!item) return [{ label: phrase("Command.unarmed"), icon: "fa-solid fa-hand-fist" }];
        return item.type === "gun" || (item.type === "weapon" && suitsForm(fighter, item));
      },
      open: (play, command) => targetedHitsOf(makeAttack(play, command)),
      land: landTargetedStrike,
    },
  ],
};
