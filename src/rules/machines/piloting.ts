import type { Attack } from "../attack/attack-context.ts";
import type { Landing } from "../attack/landing-context.ts";
import { hasTag, type Tag } from "../attack/tags.ts";
import { removeCondition } from "../character/conditions.ts";
import type { Command } from "../engine/command.ts";
import type { Play } from "../engine/play.ts";
import type { RuleSet } from "../engine/rule-set.ts";
import { RuleError } from "../errors.ts";
import { phrase, term, who } from "../message.ts";
import { hasCondition, type Fighter } from "../fighter.ts";
import { addMark, removeMark } from "../marks.ts";
import type { Damage } from "../protection/damage.ts";
import { knockdown, knockDown, testKnockdown } from "../protection/knockdown.ts";
import { loseActions, spendActions } from "../round/actions.ts";
import type { Upkeep } from "../round/upkeep.ts";
import { percentModifier } from "../skills/skill-roll.ts";
import { commandedMachine, occupantsOf, shareSpeed } from "./boarding.ts";
import { keepsControl, wastesAction } from "./control.ts";
import { isMachine, type Machine } from "./crew.ts";
import { refuseIfCrippled } from "./limbs.ts";
import { refuseIfIdle, whyCannotAct } from "./stats.ts";
import { isWalker } from "./locations.ts";
import { pilotingRolls } from "./options.ts";

const HEAVY_HIT = 40;
/** The tags of moves that leave the ground, which need a piloting roll. */
const ACROBATIC: Tag[] = ["airborne", "opener", "disengage", "drop"];

function isPiloted(play: Play, fighter: Fighter | undefined): fighter is Machine {
  return isMachine(fighter) && isWalker(fighter) && !hasCondition(fighter, "dead") && !whyCannotAct(play.book, fighter);
}

/** Pylons hold a machine up, and one that is down can fall no further. */
function canFall(machine: Machine): boolean {
  return isWalker(machine) && !["anchored", "prone", "dead"].some((condition) => hasCondition(machine, condition));
}

/** A machine that has fallen is out of the air, and those aboard have stopped with it. */
function bringDown(play: Play, machine: Machine): void {
  removeCondition(play, machine, "airborne");
  for (const rider of occupantsOf(play, machine)) shareSpeed(play, machine, rider);
}

export function topple(play: Play, machine: Machine): void {
  if (!canFall(machine)) return;
  knockDown(play, machine);
  bringDown(play, machine);
  // The card may be about somebody else, so it says who fell.
  play.report.outcome.splice(-1, 1, phrase("Outcome.MachineFalls", { who: who(machine) }));
}

function rollPilotingAtMeleeStart({ play, fighter }: Upkeep): void {
  if (!isPiloted(play, fighter) || keepsControl(play, fighter, "melee")) return;
  loseActions(fighter, 1);
  addMark(fighter, "unsteady");
  play.conclude("Outcome.Unsteady", { who: who(fighter) });
}

/** This comes before the weapon is readied, so a wasted action fires and throws nothing. */
function rollToSteady(attack: Attack): void {
  const { play, attacker, item, counter } = attack;
  // A dialog's preview has to go on to the attack's inputs, whatever its dice show.
  if ((play.form.lenient && !counter) || !wastesAction(play, attacker)) return;
  if (!counter) spendActions(play, attacker, 1);
  if (item) play.report.title = item.name;
  attack.stopped = true;
}

function rollPilotingToAttack({ play, attacker, blow }: Attack): void {
  if (!isPiloted(play, attacker)) return;
  if (blow.ranged || !ACROBATIC.some((tag) => hasTag(blow, tag)) || keepsControl(play, attacker, "stunt")) return;
  blow.foiled = phrase("Outcome.StuntFails");
  topple(play, attacker);
}

function requirePilotingToDefend(landing: Landing): void {
  const { play, target } = landing;
  if (!isPiloted(play, target)) return;
  landing.spoils = ({ rule, costsAction }) => {
    const dodging = costsAction && play.book.defences.some(({ id, evasive }) => id === rule && evasive);
    if ((!dodging && rule !== "roll") || keepsControl(play, target, dodging ? "dodge" : "stunt")) return false;
    play.conclude("Outcome.DefenceFumbled");
    return true;
  };
}

function rollPilotingAfterFailedStrike({ play, blow, attacker, stopped }: Landing): void {
  if (blow.ranged || !stopped || !isPiloted(play, attacker) || !canFall(attacker)) return;
  if (!keepsControl(play, attacker, "miss")) topple(play, attacker);
}

/** A heavy hit needs a piloting roll, then one on the knockdown table. With no pilot, only the table is rolled. */
function rollPilotingAfterHeavyHit({ play, victim, amount, scale, tags }: Damage): void {
  if (!isMachine(victim) || !canFall(victim)) return;
  if (scale !== "md" || amount <= HEAVY_HIT || tags.includes("noKnockdown")) return;
  if (isPiloted(play, victim) && !keepsControl(play, victim, "hit")) return topple(play, victim);
  if (knockdown.of(play.book.options)) testKnockdown(play, victim, amount, "heavy");
  if (hasCondition(victim, "prone")) bringDown(play, victim);
}

/** A throw or a trip fells a machine only if its pilot fails a roll, or nobody is there to make one. */
export function rollPilotingIfTripped(play: Play, machine: Machine): void {
  if (hasCondition(machine, "prone")) return;
  const atRisk = pilotingRolls.of(play.book.options) && canFall(machine);
  if (atRisk && (whyCannotAct(play.book, machine) || !keepsControl(play, machine, "trip"))) topple(play, machine);
  else play.conclude("Outcome.StaysUp");
}

function stunt(play: Play, command: Command): undefined {
  const machine = commandedMachine(play, command);
  refuseIfIdle(play, machine);
  refuseIfCrippled(machine);
  const modifier = term("Term.Situation", percentModifier(play));
  if (hasCondition(machine, "anchored")) throw new RuleError("Refusal.Anchored", { who: who(machine) });
  spendActions(play, machine, 1);
  const passed = keepsControl(play, machine, "stunt", [modifier]);
  play.conclude(passed ? "Outcome.StuntWorks" : "Outcome.StuntFails");
  if (passed) removeMark(machine, "unsteady");
  else topple(play, machine);
}

export const pilotingRules: RuleSet = {
  id: "piloting",
  when: pilotingRolls.of,
  upkeep: [{ id: "piloting", stage: "start", run: rollPilotingAtMeleeStart }],
  attack: [
    { id: "lf-unsteady", stage: "means", before: "strike", run: rollToSteady },
    { id: "piloting", stage: "cost", run: rollPilotingToAttack },
  ],
  landing: [
    { id: "pilotedDefence", stage: "hit", run: requirePilotingToDefend },
    { id: "failedBlow", stage: "effects", always: true, run: rollPilotingAfterFailedStrike },
  ],
  damage: [{ id: "heavyHit", stage: "effects", run: rollPilotingAfterHeavyHit }],
  commands: [
    {
      id: "stunt",
      icon: "fa-solid fa-person-skiing",
      offered: (fighter, item) => !item && isMachine(fighter),
      open: stunt,
    },
  ],
};
