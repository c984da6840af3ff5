import { makeCommand, type Command, type InputValue, type TargetedHit } from "../engine/command.ts";
import { choicesOf, Form } from "../engine/form.ts";
import type { Play } from "../engine/play.ts";
import type { RuleSet } from "../engine/rule-set.ts";
import { RuleError } from "../errors.ts";
import { phrase, total, who } from "../message.ts";
import { itemsOf, type Fighter, type ItemData } from "../fighter.ts";
import { clamp } from "../numbers.ts";
import { whyHelpless } from "../round/actions.ts";
import { ratingTerms } from "../skills/rating.ts";
import { isRolled, percentModifier } from "../skills/skill-roll.ts";
import { describeSave, offerSave, readRequiredSave, SAVE_IDS, type RequiredSave } from "./saves.ts";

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

/** Runs the sheet's own skill command, so that whichever skill rules are in play apply here too. */
function rollRequiredSkill(play: Play, fighter: Fighter, { skill: name, given }: RequiredSkill): void {
  const skill = rolledSkills(fighter).find((item) => item.name === name);
  if (!skill) return play.conclude("Outcome.SkillUnknown");
  const helpless = whyHelpless(play, fighter);
  if (helpless) return play.conclude(helpless.key, helpless.data);
  if (!fighter.system.autoDefend) {
    const rating = total(ratingTerms(play.book, fighter, skill, given.secondRating === true));
    const chance = clamp(rating + Number(given.percentModifier), 0, 100);
    play.choose({
      purpose: "answer",
      by: fighter.id,
      prompt: phrase("Prompt.Skill", { who: who(fighter), name }),
      choices: [{ id: "roll", label: phrase("Saves.Roll"), chance }],
      fallback: "roll",
    });
  }
  const aside = play.aside(new Form(given));
  const command = makeCommand({ kind: "skill", actor: fighter.id, item: skill.id, given });
  play.book.commands.find(({ id }) => id === command.kind)?.open(aside, command);
  play.report.outcome.push(...aside.report.outcome);
}

export const askRules: RuleSet = {
  id: "asking",
  commands: [
    {
      id: "askRoll",
      icon: "fa-solid fa-bullhorn",
      gmOnly: true,
      targeted: true,
      open(play, command): TargetedHit<RequiredSave | RequiredSkill>[] {
        const choices = [{ id: "skill", label: phrase("Saves.ASkill") } as const, ...choicesOf("Save", SAVE_IDS)];
        const { id } = play.form.select("asked", choices, { initial: "perception", remember: true });
        const fighters = chosenFighters(play, command);
        const data = id === "skill" ? readSkill(play, fighters) : readRequiredSave(play.form, id);
        play.report.title = phrase("Title.Asked", { what: "skill" in data ? data.skill : describeSave(data) });
        return fighters.map((fighter) => ({ target: fighter.id, data }));
      },
      land(play, { target, data }: TargetedHit<RequiredSave | RequiredSkill>) {
        const fighter = play.fighter(target);
        if (fighter.conditions.includes("dead")) play.conclude("Outcome.Dead");
        else if ("skill" in data) rollRequiredSkill(play, fighter, data);
        else offerSave(play, fighter, data, false);
      },
    },
  ],
};
