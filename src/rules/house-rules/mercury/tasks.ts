import type { Command } from "../../engine/command.ts";
import type { CommandRule } from "../../engine/command-rule.ts";
import { toggleOption, type When } from "../../engine/options.ts";
import type { Play } from "../../engine/play.ts";
import type { RuleSet } from "../../engine/rule-set.ts";
import { phrase, term, total, type Term } from "../../message.ts";
import { isItem, type Fighter, type ItemData } from "../../fighter.ts";
import { chosenSkill, isRolled, percentModifier, rollUnder, type SkillRoll } from "../../skills/skill-roll.ts";
import { askIfUseEarnsPoints, recordUse, type Attempt, type Difficulty } from "./experience.ts";
import { mergedSkills, skillGrowth, specialties, taskDifficulty } from "./options.ts";
import { isMergedDemolitions } from "./skill-changes.ts";
import { specialtyTerms } from "./specialties.ts";

export const skillCeiling = toggleOption({ id: "skillCeiling", group: "mercurySkills" });

const AVERAGE = { id: "average", times: 1 } as const;
const DIFFICULT = { id: "difficult", times: 0.5 } as const;
const STEPS = [{ id: "easy", times: 2 }, AVERAGE, DIFFICULT] as const;

const CATASTROPHE_FROM = 90;

/** Reads how hard the task is. Underwater demolition is a step harder, or halved again when there is no step left. */
function pickDifficulty(play: Play, skill: ItemData<"skill">, terms: Term[]): Difficulty {
  const { form, book } = play;
  const choices = STEPS.map((step) => ({
    ...step,
    label: phrase(`Difficulty.${step.id}`),
    hint: phrase("Difficulty.Hint", { percent: Math.floor(total(terms) * step.times) }),
  }));
  const graded = taskDifficulty.of(book.options);
  const step = graded ? form.select("difficulty", choices, { buttons: true, initial: AVERAGE.id }) : AVERAGE;
  const scale = (key: string, times: number) => terms.push(term(key, Math.floor(total(terms) * times) - total(terms)));
  scale(`Difficulty.${step.id}`, step.times);
  if (!isMergedDemolitions(skill, book.options) || !form.toggle("underwaterWork")) return step.id;
  scale("Field.underwaterWork", DIFFICULT.times);
  return step.id === "easy" ? AVERAGE.id : DIFFICULT.id;
}

/** A roll within a tenth of the chance is outstanding. A failure on 90 or more, failed again, is a catastrophe. */
function gradeOf(play: Play, fighter: Fighter, { roll, percent, passed }: SkillRoll, risky: boolean): Attempt["grade"] {
  const graded = taskDifficulty.of(play.book.options);
  if (passed) return graded && roll * 10 <= percent ? "outstanding" : "passed";
  if (!risky || roll < CATASTROPHE_FROM) return "failed";
  const again = rollUnder(play, "catastrophe", fighter, phrase("Line.SecondRoll"), [term("Term.SameTarget", percent)]);
  return again.passed ? "failed" : "catastrophe";
}

const OUTCOMES: Record<Attempt["grade"], string> = {
  outstanding: "Outcome.SkillOutstanding",
  passed: "Outcome.SkillPassed",
  failed: "Outcome.SkillFailed",
  catastrophe: "Outcome.SkillCatastrophe",
};

/** A job that takes two rolls must be understood first, at the same difficulty. */
function attemptTask(play: Play, command: Command, twoRolls = false): undefined {
  const { form, book } = play;
  const { fighter, skill, terms } = chosenSkill(play, command);
  const rating = total(terms);
  if (isMergedDemolitions(skill, book.options) && form.toggle("disarming"))
    play.report.title = phrase("Title.With", { name: skill.name, mode: phrase("Field.disarming") });
  terms.push(...specialtyTerms(play, fighter, skill));
  const difficulty = pickDifficulty(play, skill, terms);
  terms.push(term("Term.Situation", percentModifier(play)));
  const counts = askIfUseEarnsPoints(play, fighter, skill);
  const risky = taskDifficulty.of(book.options) && !form.toggle("noCatastrophe", false, { fold: "more" });
  const rollFor = (phase: string) =>
    rollUnder(play, phase, fighter, phrase(`Job.${phase}`, { name: skill.name }), terms);
  if (twoRolls && !rollFor("diagnosis").passed) return void play.conclude("Outcome.NotUnderstood");
  const result = twoRolls ? rollFor("work") : rollUnder(play, "skill", fighter, skill.name, terms);
  const grade = gradeOf(play, fighter, result, risky);
  play.conclude(OUTCOMES[grade], { roll: result.roll, percent: result.percent });
  if (counts) recordUse(play, fighter, skill, { grade, difficulty, rating, missedBy: result.roll - result.percent });
}

const task: CommandRule = {
  id: "skill",
  override: true,
  icon: "fa-solid fa-percent",
  offered: (_fighter, item) => isRolled(item),
  open: (play, command) => attemptTask(play, command),
};

const job: CommandRule = {
  id: "job",
  override: true,
  icon: "fa-solid fa-screwdriver-wrench",
  offered: (_fighter, item) => isItem(item, "skill") && item.system.twoRolls,
  open: (play, command) => attemptTask(play, command, true),
};

const asksAboutTask: When = (options) => [taskDifficulty, specialties, mergedSkills].some((each) => each.of(options));

export const taskRules: RuleSet = {
  id: "tasks",
  options: [taskDifficulty, skillCeiling],
  rating: [
    {
      id: "skillLimit",
      override: true,
      stage: "limit",
      when: (options) => !skillCeiling.of(options),
      run: () => undefined,
    },
  ],
  commands: [task, job].flatMap((command): CommandRule[] => [
    { ...command, quick: true, when: (options) => skillGrowth.of(options) !== "level" },
    { ...command, when: asksAboutTask },
  ]),
};
