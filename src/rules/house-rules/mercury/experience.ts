import type { Command } from "../../engine/command.ts";
import { numberOption, type RuleOptions, type When } from "../../engine/options.ts";
import type { Play } from "../../engine/play.ts";
import type { RuleSet } from "../../engine/rule-set.ts";
import { RuleError } from "../../errors.ts";
import { phrase, who } from "../../message.ts";
import { isItem, itemById, type Fighter, type ItemData } from "../../fighter.ts";
import type { Rating } from "../../skills/rating.ts";
import { growsByPoints, skillGrowth } from "./options.ts";

type Skill = ItemData<"skill">;

const growsByUse: When = (options) => skillGrowth.of(options) !== "level";

/** Skills keep their per-level gains up to this level, so that switching rules in mid-campaign lowers none. */
const levelsKept = numberOption({ id: "levelsKept", group: "mercurySkills", shown: growsByUse }, 1, 1, 100);
const nearMiss = numberOption({ id: "nearMiss", group: "mercurySkills", ours: true, shown: growsByPoints }, 0, 0, 50);

export const MOST_POINTS = 10_000;
const SECOND_NATURE = 50;

export type Difficulty = "easy" | "average" | "difficult";

export interface Attempt {
  grade: "outstanding" | "passed" | "failed" | "catastrophe";
  difficulty: Difficulty;
  /** The skill's own percentage, before the task changed it. */
  rating: number;
  missedBy: number;
}

/** Only a character's percentile skills grow, and not those with a printed total. */
export function canGrow(fighter: Fighter, item: ItemData | undefined): item is Skill {
  return fighter.type === "character" && isItem(item, "skill") && item.system.base > 0 && item.system.total === null;
}

export function growingSkill(play: Play, command: Command): { fighter: Fighter; skill: Skill } {
  const fighter = play.fighter(command.actor);
  const skill = itemById(fighter, command.item);
  if (!skill) throw new RuleError("Refusal.NoItem");
  const { name } = skill;
  if (!canGrow(fighter, skill)) throw new RuleError("Refusal.CannotGrow", { name });
  return { fighter, skill };
}

function pointsFor({ grade, difficulty, rating, missedBy }: Attempt, options: RuleOptions): number {
  if (difficulty === "easy" && rating > SECOND_NATURE) return 0;
  if (grade === "outstanding") return 2;
  if (grade === "passed") return 1;
  return Number(grade === "failed" && difficulty === "difficult" && missedBy <= nearMiss.of(options));
}

export function addPoints(play: Play, fighter: Fighter, { name, system }: Skill, count: number): void {
  system.practice.points = Math.min(MOST_POINTS, system.practice.points + count);
  play.conclude("Outcome.SkillPoints", { count });
  play.say("Line.SkillPoints", { who: who(fighter), name, count: system.practice.points });
}

/** A skill earns points once per encounter, unless the dialog says that this is a new encounter. */
export function askIfUseEarnsPoints(play: Play, fighter: Fighter, skill: Skill): boolean {
  if (!growsByUse(play.book.options) || !canGrow(fighter, skill)) return false;
  const spent = growsByPoints(play.book.options) && skill.system.practice.awarded;
  return spent ? play.form.toggle("earnsAgain") : !play.form.toggle("noPractice", false, { fold: "more" });
}

export function recordUse(play: Play, fighter: Fighter, skill: Skill, attempt: Attempt): void {
  const { practice } = skill.system;
  const { level } = fighter.system;
  if (!growsByPoints(play.book.options)) {
    if (practice.usedAt.includes(level)) return;
    practice.usedAt.push(level);
    return play.say("Line.SkillUsed", { name: skill.name });
  }
  const points = pointsFor(attempt, play.book.options);
  if (!points) return;
  practice.awarded = true;
  addPoints(play, fighter, skill, points);
}

function grow({ options, fighter, skill, add }: Rating): void {
  const { learnedAt, perLevel, practice } = skill.system;
  const { level } = fighter.system;
  const kept = fighter.type === "character" ? Math.max(learnedAt, Math.min(level, levelsKept.of(options))) : level;
  const used = growsByPoints(options) ? [] : practice.usedAt.filter((at) => at >= kept && at < level);
  const count = Math.max(0, kept - learnedAt) + used.length;
  add(phrase("Term.Levels", { count, step: perLevel }), count * perLevel);
  if (growsByPoints(options)) add(phrase("Term.Practice"), practice.gained);
}

export const experienceRules: RuleSet = {
  id: "skillExperience",
  when: growsByUse,
  options: [skillGrowth, levelsKept, nearMiss],
  rating: [{ id: "levels", override: true, stage: "growth", run: grow }],
};
