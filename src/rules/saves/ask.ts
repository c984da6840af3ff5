import {
  CHECK_IDS,
  checkChance,
  checkLabel,
  checkTerms,
  readCheck,
  rollCheck,
  type RequiredCheck,
} from "../checks/checks.ts";
import { during, ticksFor, waysOf } from "../effects/situational.ts";
import { makeCommand, type Command, type InputValue, type TargetedHit } from "../engine/command.ts";
import { Form } from "../engine/form.ts";
import type { Play } from "../engine/play.ts";
import type { RuleSet } from "../engine/rule-set.ts";
import { RuleError } from "../errors.ts";
import { phrase, total, who, type Localizable } from "../message.ts";
import { itemsOf, type Fighter, type ItemData } from "../fighter.ts";
import { clamp } from "../numbers.ts";
import { whyHelpless } from "../round/actions.ts";
import { ratingTerms } from "../skills/rating.ts";
import { isRolled, percentModifier } from "../skills/skill-roll.ts";
import { describeSave, offerSave, readRequiredSave, saveChoices, type RequiredSave } from "./saves.ts";

type Asked = RequiredSave | RequiredSkill | RequiredCheck;

/** Keeps the choice of a check apart from a save that a GM has named alike. */
const CHECK = "lf-";

/** A skill is asked for by name, since each character has their own item for it. */
interface RequiredSkill {
  skill: string;
  given: Record<string, InputValue>;
}

function rolledSkills(fighter: Fighter): ItemData<"skill">[] {
  return itemsOf(fighter, "skill").filter(isRolled);
}

/** The fighters that a GM's command targets, without duplicates. */
export function chosenFighters(play: Play, command: Command): Fighter[] {
  const fighters = [...new Set(command.targets.flatMap(({ id }) => play.find(id) ?? []))];
  if (!fighters.length) throw new RuleError("Refusal.NobodyChosen");
  return fighters;
}

function readSkill(play: Play, fighters: Fighter[]): RequiredSkill {
  const known = fighters.flatMap(rolledSkills);
  const names = [...new Set(known.map(({ name }) => name))].sort((a, b) => a.localeCompare(b));
  if (!names.length) throw new RuleError("Refusal.NoSkillsKnown");
  const choices = names.map((name) => ({ id: name, label: name }));
  const skill = play.form.select("askedSkill", choices, { remember: true }).id;
  const paired = known.some(({ name, system }) => name === skill && system.secondBase !== null);
  const secondRating = paired && play.form.toggle("secondRating");
  return { skill, given: { secondRating, percentModifier: percentModifier(play) } };
}

/** Waits for the owner to roll, and gives the tick-boxes that they chose. `chanceOf` is in percent. */
function awaitRoll(play: Play, fighter: Fighter, name: Localizable, chanceOf: (fighter: Fighter) => number): string[] {
  if (fighter.system.autoDefend) return [];
  const chanceWith = (ticked: string[]) => chanceOf(during(play, fighter, { ticked }));
  const ways = waysOf(ticksFor(fighter, chanceWith));
  const picked = play.choose({
    purpose: "answer",
    by: fighter.id,
    prompt: phrase("Prompt.Skill", { who: who(fighter), name }),
    choices: ways.map(({ suffix, named, ticked }) => ({
      id: `roll${suffix}`,
      label: named(phrase("Saves.Roll")),
      chance: clamp(chanceWith(ticked), 0, 100),
    })),
    fallback: "roll",
  });
  return ways.find(({ suffix }) => picked === `roll${suffix}`)?.ticked ?? [];
}

function rollRequiredCheck(play: Play, fighter: Fighter, required: RequiredCheck): void {
  const helpless = whyHelpless(play, fighter);
  if (helpless) return play.conclude(helpless.key, helpless.data);
  const ticked = awaitRoll(play, fighter, checkLabel(required.check), (each) => checkChance(each, required));
  rollCheck(play, fighter, required, checkTerms(during(play, fighter, { ticked }), required.check));
}

/** Runs the sheet's own skill command, so that whichever skill rules are in play apply here too. */
function rollRequiredSkill(play: Play, fighter: Fighter, { skill: name, given: asked }: RequiredSkill): void {
  const skill = rolledSkills(fighter).find((item) => item.name === name);
  if (!skill) return play.conclude("Outcome.SkillUnknown");
  const helpless = whyHelpless(play, fighter);
  if (helpless) return play.conclude(helpless.key, helpless.data);
  const rate = (each: Fighter) => total(ratingTerms(play.book, each, skill, asked.secondRating === true));
  const ticked = awaitRoll(play, fighter, name, (each) => rate(each) + Number(asked.percentModifier));
  const given = { ...asked, ...Object.fromEntries(ticked.map((id) => [id, true])) };
  const aside = play.aside(new Form(given));
  const command = makeCommand({ kind: "skill", actor: fighter.id, item: skill.id, given });
  play.book.commands.find(({ id }) => id === command.kind)?.open(aside, command);
  play.report.outcome.push(...aside.report.outcome);
}

function readAsked(play: Play, choice: string, fighters: Fighter[]): Asked {
  if (choice === "skill") return readSkill(play, fighters);
  const check = CHECK_IDS.find((id) => CHECK + id === choice);
  return check ? readCheck(play, check) : readRequiredSave(play.form, choice);
}

function nameOf(asked: Asked): Localizable {
  if ("skill" in asked) return asked.skill;
  return "check" in asked ? checkLabel(asked.check) : describeSave(asked);
}

export const askRules: RuleSet = {
  id: "asking",
  commands: [
    {
      id: "askRoll",
      icon: "fa-solid fa-bullhorn",
      gmOnly: true,
      targeted: true,
      open(play, command): TargetedHit<Asked>[] {
        const choices = [
          { id: "skill", label: phrase("Saves.ASkill") },
          ...saveChoices(command.targets.flatMap(({ id }) => play.find(id) ?? [])),
          ...CHECK_IDS.map((id) => ({ id: CHECK + id, label: checkLabel(id) })),
        ];
        const { id } = play.form.select("asked", choices, { initial: "perception", remember: true });
        const fighters = chosenFighters(play, command);
        const data = readAsked(play, id, fighters);
        play.report.title = phrase("Title.Asked", { what: nameOf(data) });
        return fighters.map((fighter) => ({ target: fighter.id, data }));
      },
      land(play, { target, data }: TargetedHit<Asked>) {
        const fighter = play.fighter(target);
        if (fighter.conditions.includes("dead")) play.conclude("Outcome.Dead");
        else if ("skill" in data) rollRequiredSkill(play, fighter, data);
        else if ("check" in data) rollRequiredCheck(play, fighter, data);
        else offerSave(play, fighter, data, false);
      },
    },
  ],
};
