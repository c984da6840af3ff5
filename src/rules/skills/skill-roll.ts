import { asTicked } from "../effects/situational.ts";
import type { Command } from "../engine/command.ts";
import type { Play } from "../engine/play.ts";
import type { RuleSet } from "../engine/rule-set.ts";
import { RuleError } from "../errors.ts";
import { nonZero, phrase, term, total, who, type Term, type Localizable } from "../message.ts";
import { isItem, itemById, termsOf, type Fighter, type ItemData } from "../fighter.ts";
import { ratingTerms, type Rating } from "./rating.ts";
import { addSkillRows } from "./skill-rows.ts";

const SKILL_LIMIT = 98;

export interface SkillRoll {
  roll: number;
  percent: number;
  passed: boolean;
}

/** Rolls percentile dice against a sum of terms, and shows the working. */
export function rollUnder(
  play: Play,
  purpose: string,
  by: Fighter,
  name: Localizable,
  terms: readonly Term[],
): SkillRoll {
  const percent = total(terms);
  const roll = play.die(purpose, by, 100);
  const passed = roll <= percent;
  const data = { who: who(by), name, roll, percent };
  play.show({ key: passed ? "Line.SkillPassed" : "Line.SkillFailed", data, terms: nonZero(terms) });
  return { roll, percent, passed };
}

/** What the dialog adds to a percentile roll. */
export function percentModifier({ form }: Play): number {
  return form.number("percentModifier", 0, { min: -100, max: 100 });
}

/** Reads which skill a command names, and which of its ratings. */
export function chosenSkill(
  play: Play,
  command: Command,
): { fighter: Fighter; skill: ItemData<"skill">; terms: Term[] } {
  const fighter = play.fighter(command.actor);
  const skill = itemById(fighter, command.item);
  if (!isItem(skill, "skill")) throw new RuleError("Refusal.NoItem");
  const second = skill.system.secondBase !== null && play.form.toggle("secondRating");
  play.report.title = skill.name;
  const rate = (each: Fighter) => ratingTerms(play.book, each, skill, second);
  return { fighter, skill, terms: rate(asTicked(play, fighter, rate)) };
}

export function isRolled(item: ItemData | undefined): boolean {
  return isItem(item, "skill") && (item.system.base > 0 || item.system.total !== null);
}

function startFromBase(rating: Rating): void {
  const { base, secondBase, total: printed } = rating.skill.system;
  const start = rating.second ? (secondBase ?? base) : base;
  rating.stopped = printed !== null;
  // A printed total is for the first rating. The second differs from it by as much as the two bases differ.
  if (printed !== null) rating.add(phrase("Term.Listed"), printed + start - base);
  else rating.add(phrase("Term.Base"), start);
}

function addLevels({ fighter, skill, add }: Rating): void {
  const levels = Math.max(0, fighter.system.level - skill.system.learnedAt);
  add(phrase("Term.Levels", { count: levels, step: skill.system.perLevel }), levels * skill.system.perLevel);
}

export const skillRules: RuleSet = {
  id: "skills",
  rating: [
    { id: "base", stage: "base", run: startFromBase },
    { id: "levels", stage: "growth", run: addLevels },
    {
      id: "ownBonuses",
      stage: "bonuses",
      run({ skill, add }) {
        add(phrase("Term.ClassBonus"), skill.system.bonus);
        add(phrase("Term.Adjustment"), skill.system.adjustment);
      },
    },
    { id: "allSkills", stage: "bonuses", run: ({ fighter, terms }) => terms.push(...termsOf(fighter, "skills")) },
    { id: "lf-skillRows", stage: "limit", always: true, run: addSkillRows },
    {
      id: "skillLimit",
      stage: "limit",
      run: ({ terms, add }) =>
        add(phrase("Term.Limit", { limit: SKILL_LIMIT }), Math.min(0, SKILL_LIMIT - total(terms))),
    },
  ],
  commands: [
    {
      id: "skill",
      icon: "fa-solid fa-percent",
      quick: true,
      offered: (_fighter, item) => isRolled(item),
      open(play, command) {
        const { fighter, skill, terms } = chosenSkill(play, command);
        terms.push(term("Term.Situation", percentModifier(play)));
        const { roll, percent, passed } = rollUnder(play, "skill", fighter, skill.name, terms);
        play.conclude(passed ? "Outcome.SkillPassed" : "Outcome.SkillFailed", { roll, percent });
        return undefined;
      },
    },
  ],
};
