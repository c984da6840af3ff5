import type { Command, TargetedHit } from "../../engine/command.ts";
import { numberOption, type RuleOptions } from "../../engine/options.ts";
import type { Play } from "../../engine/play.ts";
import type { Rulebook, RuleSet } from "../../engine/rule-set.ts";
import { RuleError } from "../../errors.ts";
import { phrase, total, who } from "../../message.ts";
import { isItem, itemById, itemsOf, type Fighter, type ItemData } from "../../fighter.ts";
import { ratingTerms } from "../../skills/rating.ts";
import { isRolled } from "../../skills/skill-roll.ts";
import { addPoints, canGrow, growingSkill, MOST_POINTS } from "./experience.ts";
import { growsByPoints } from "./options.ts";

const leastMultiplier = numberOption(
  { id: "leastMultiplier", group: "mercurySkills", ours: true, shown: growsByPoints },
  5,
  1,
  100,
);

const MOST_GAINED = 1000;

/** The percent gained per skill point, in hundredths. It has a minimum, so that a skill can reach 100 and pass it. */
function multiplierAt(rating: number, options: RuleOptions): number {
  return Math.max(leastMultiplier.of(options), 100 - rating);
}

export function gainFrom(points: number, rating: number, options: RuleOptions): number {
  return Math.round((points * multiplierAt(rating, options)) / 100);
}

/** The points that would raise a skill by some percent. */
export function pointsToGain(gain: number, rating: number, options: RuleOptions): number {
  return Math.floor((100 * gain) / multiplierAt(rating, options));
}

export function ratingOf(book: Rulebook, fighter: Fighter, skill: ItemData<"skill">): number {
  return total(ratingTerms(book, fighter, skill));
}

export function skillsWithPoints(fighter: Fighter): ItemData<"skill">[] {
  return itemsOf(fighter, "skill").filter((skill) => skill.system.practice.points > 0 && canGrow(fighter, skill));
}

function beginEncounter(fighter: Fighter): void {
  for (const { system } of itemsOf(fighter, "skill")) system.practice.awarded = false;
}

/** The acting fighter and any targets, so that one card covers a whole party. */
function targetParty(_play: Play, { actor, targets }: Command): TargetedHit<null>[] {
  const ids = new Set([actor, ...targets.map(({ id }) => id)].filter(Boolean));
  if (!ids.size) throw new RuleError("Refusal.NoActor");
  return [...ids].map((target) => ({ target, data: null }));
}

/** Turns a fighter's skill points into percent. Points too few to gain anything are kept. */
function reconcile(play: Play, { target }: TargetedHit): void {
  const fighter = play.fighter(target);
  let count = 0;
  for (const skill of skillsWithPoints(fighter)) {
    const { practice } = skill.system;
    const from = ratingOf(play.book, fighter, skill);
    const gain = gainFrom(practice.points, from, play.book.options);
    const multiplier = multiplierAt(from, play.book.options) / 100;
    const data = { name: skill.name, count: practice.points, multiplier, from };
    practice.gained = Math.min(MOST_GAINED, practice.gained + gain);
    const to = ratingOf(play.book, fighter, skill);
    play.say(gain ? "Line.Reconciled" : "Line.PointsKept", { ...data, to });
    if (gain) practice.points = 0;
    count += Number(to > from);
  }
  beginEncounter(fighter);
  play.conclude(count ? "Outcome.SkillsRise" : "Outcome.NoSkillRises", { count });
}

function award(play: Play, command: Command): undefined {
  const { fighter, skill } = growingSkill(play, command);
  const gain = skill.system.perLevel;
  const pointsPerLevel = pointsToGain(gain, ratingOf(play.book, fighter, skill), play.book.options);
  const label = phrase("Field.SkillPoints", { pace: pointsPerLevel, gain });
  play.report.title = skill.name;
  addPoints(play, fighter, skill, play.form.number("skillPoints", 1, { label, min: 1, max: MOST_POINTS }));
}

interface TaughtSkill {
  key: string;
  name: string;
}

function teach(play: Play, command: Command): TargetedHit<TaughtSkill>[] {
  const teacher = play.fighter(command.actor);
  const skill = itemById(teacher, command.item);
  if (!isItem(skill, "skill")) throw new RuleError("Refusal.NoItem");
  const pupils = new Set(command.targets.map(({ id }) => id).filter((id) => id !== teacher.id));
  if (!pupils.size) throw new RuleError("Refusal.NoPupil");
  if (teacher.melee) throw new RuleError("Refusal.NoTimeToTeach");
  play.report.title = phrase("Title.With", { name: skill.name, mode: phrase("Command.teach") });
  play.conclude("Outcome.TakesLonger", { percent: 40 + 10 * play.die("lesson", teacher, 6) });
  return [...pupils].map((target) => ({ target, data: { key: skill.system.key, name: skill.name } }));
}

function learn(play: Play, { target, data }: TargetedHit<TaughtSkill>): void {
  const pupil = play.fighter(target);
  const skills = itemsOf(pupil, "skill").filter((each) => canGrow(pupil, each));
  // By name first, since two languages share one key.
  const skill =
    skills.find(({ name }) => name === data.name) ??
    skills.find(({ system }) => data.key && system.key === data.key && !system.bySubject);
  if (!skill) return play.conclude("Outcome.NothingToImprove", { name: data.name });
  if (skill.system.practice.awarded) return play.conclude("Outcome.AlreadyAwarded");
  skill.system.practice.awarded = true;
  addPoints(play, pupil, skill, 1);
}

export const reconcilingRules: RuleSet = {
  id: "reconciling",
  when: growsByPoints,
  options: [leastMultiplier],
  upkeep: [
    {
      id: "encounterEnds",
      stage: "recovery",
      run({ fighter }) {
        if (!fighter.melee) beginEncounter(fighter);
      },
    },
  ],
  commands: [
    {
      id: "reconcile",
      icon: "fa-solid fa-arrow-trend-up",
      gmOnly: true,
      quick: true,
      targeted: true,
      offered: (fighter, item) => !item && skillsWithPoints(fighter).length > 0 && [{ minor: true }],
      open: targetParty,
      land: reconcile,
    },
    {
      id: "newEncounter",
      icon: "fa-solid fa-sun",
      gmOnly: true,
      quick: true,
      targeted: true,
      offered: (fighter, item) =>
        !item && itemsOf(fighter, "skill").some(({ system }) => system.practice.awarded) && [{ minor: true }],
      open: targetParty,
      land(play, { target }) {
        beginEncounter(play.fighter(target));
        play.conclude("Outcome.MayEarnAgain", { who: who({ id: target }) });
      },
    },
    {
      id: "awardSkillPoints",
      icon: "fa-solid fa-award",
      gmOnly: true,
      offered: (fighter, item) => canGrow(fighter, item) && [{ minor: true }],
      open: award,
    },
    {
      id: "teach",
      icon: "fa-solid fa-chalkboard-user",
      quick: true,
      targeted: true,
      offered: (_fighter, item) => isRolled(item) && [{ minor: true }],
      open: teach,
      land: learn,
    },
  ],
};
