import type { Attack } from "../attack/attack-context.ts";
import { hasTag } from "../attack/tags.ts";
import type { Command } from "../engine/command.ts";
import type { Play } from "../engine/play.ts";
import type { RuleSet } from "../engine/rule-set.ts";
import { phrase, term } from "../message.ts";
import { isItem, itemsOf, type ItemSystem } from "../fighter.ts";
import { skillOf, type Rating } from "../skills/rating.ts";
import { chosenSkill, percentModifier, rollUnder } from "../skills/skill-roll.ts";
import { isCalled } from "./names.ts";

const SNIPING = 2;

/** What a skill loses when taken as a secondary skill at half its base. The half that is kept rounds down. */
export function secondaryBaseLoss({ asSecondary, origin }: ItemSystem<"skill">, base: number): number {
  return asSecondary === "half" && origin === "secondary" ? Math.ceil(base / 2) : 0;
}

function halveSecondaryBase({ skill: { system }, second, add }: Rating): void {
  add(phrase("Term.HalfBase"), -secondaryBaseLoss(system, second ? (system.secondBase ?? system.base) : system.base));
}

function addSynergies({ fighter, skill, add }: Rating): void {
  for (const other of itemsOf(fighter, "skill")) {
    for (const { skill: helped, amount } of Object.values(other.system.synergies)) {
      if (other.id !== skill.id && isCalled(skill, helped)) add(other.name, amount);
    }
  }
}

function addSniping({ attacker, blows }: Attack): void {
  const skill = skillOf(attacker.derived.operator ?? attacker, "sniper");
  for (const blow of blows)
    if (skill && hasTag(blow, "aimed") && blow.rounds === 1) blow.terms.push({ label: skill.name, value: SNIPING });
}

function diagnoseThenWork(play: Play, command: Command): undefined {
  const { fighter, skill, terms } = chosenSkill(play, command);
  terms.push(term("Term.Situation", percentModifier(play)));
  const passes = (phase: string) =>
    rollUnder(play, phase, fighter, phrase(`Job.${phase}`, { name: skill.name }), terms).passed;
  if (!passes("diagnosis")) play.conclude("Outcome.NotUnderstood");
  else play.conclude(passes("work") ? "Outcome.JobDone" : "Outcome.JobFailed");
  return undefined;
}

export const skillListRules: RuleSet = {
  id: "skillList",
  rating: [
    { id: "halfBase", stage: "base", run: halveSecondaryBase },
    { id: "synergies", stage: "bonuses", run: addSynergies },
  ],
  attack: [{ id: "sniper", stage: "modifiers", run: addSniping }],
  commands: [
    {
      id: "job",
      icon: "fa-solid fa-screwdriver-wrench",
      quick: true,
      offered: (_fighter, item) => isItem(item, "skill") && item.system.twoRolls,
      open: diagnoseThenWork,
    },
  ],
};
