import { namesIn, normalizeName } from "../advancement/names.ts";
import { helplessCondition } from "../character/conditions.ts";
import { during, readTicks, ticksFor, waysOf, type Setting } from "../effects/situational.ts";
import type { Choice } from "../engine/answers.ts";
import { choicesOf, type Form } from "../engine/form.ts";
import type { Play } from "../engine/play.ts";
import type { RuleSet } from "../engine/rule-set.ts";
import { RuleError } from "../errors.ts";
import { phrase, term, total, who, type Localizable, type Message, type Term } from "../message.ts";
import type { Fighter } from "../fighter.ts";
import { clamp } from "../numbers.ts";
import { namedSaves, saveTerms } from "./bonuses.ts";
import { CARE, comaRecovery, saveAgainstComa, type Care } from "./coma.ts";
import { horrify } from "./horror-state.ts";
import { isBuiltIn, namesOfSave, SAVE_IDS, saveCalled, SAVES } from "./names.ts";

export { SAVE_IDS };

const BY_PSYCHIC_RANK = ["psionics", "mindControl", "possession"];
const AGAINST_PSIONICS = { none: 15, minor: 12, major: 12, master: 10 };
/** The dialog's default target numbers, for the saves where the GM sets one. */
const USUAL_TARGET_NUMBER = { horror: 12, perception: 8, named: 14 };
const HIGHEST_TARGET_NUMBER = 100;

/** The choice, in a list of saves, of one that is typed in. */
export const OTHER_SAVE = "lf-other";

/** A save that somebody must make. It is stored on cards, so it is plain JSON. */
export interface RequiredSave {
  /** A built-in save's id, or the name of any other. */
  save: string;
  /** Replaces the save's own target number. */
  needs?: number;
  /** Added to the target number, as spell strength is. */
  harder?: number;
  /** Added to the roll. */
  modifier?: number;
  /** What else it is against, such as "fire, magic", for rows that hold only against those. */
  kinds?: string;
  care?: Care;
}

/** A line of a sheet's list of saves. `needs` is undefined where the GM sets the target number. */
export interface SaveLine {
  id: string;
  label: Localizable;
  terms: Term[];
  needs: number | undefined;
}

/** The save that some text names: "Mind control", "vs. horror 14" or "radiation 16+". With no name it is against magic. */
export function saveNamed(text: string): RequiredSave {
  const [, name = text, number] = /^(.*?)(?:^|[\s(:,]+)(\d+)\+?\)?$/.exec(text.trim()) ?? [];
  const save = saveCalled(name) || "magic";
  return number ? { save, needs: clamp(Number(number), 1, HIGHEST_TARGET_NUMBER) } : { save };
}

export function saveLabel(save: string): Localizable {
  return isBuiltIn(save) ? phrase(`Save.${save}`) : save;
}

function saveAgainst(save: string): Message {
  return isBuiltIn(save) ? phrase(`SaveAgainst.${save}`) : phrase("Saves.Against", { name: save });
}

/** The target number that is the same for everyone. */
function fixedTargetNumber(save: string): number | undefined {
  return isBuiltIn(save) ? SAVES[save].needs : USUAL_TARGET_NUMBER.named;
}

function ownTargetNumber(fighter: Fighter, save: string): number | undefined {
  return BY_PSYCHIC_RANK.includes(save) ? AGAINST_PSIONICS[fighter.system.psychic] : fixedTargetNumber(save);
}

function targetNumber(fighter: Fighter, { save, needs, harder = 0 }: RequiredSave): number {
  const usual = save === "perception" ? USUAL_TARGET_NUMBER.perception : USUAL_TARGET_NUMBER.horror;
  return (needs ?? ownTargetNumber(fighter, save) ?? usual) + harder;
}

function occasionOf({ save, kinds = "" }: RequiredSave) {
  return { against: [...namesOfSave(save), ...namesIn(kinds)] };
}

/** All that a fighter adds to a save. */
export function termsToSave(
  setting: Setting,
  fighter: Fighter,
  required: RequiredSave,
  ticked: readonly string[] = [],
): Term[] {
  const terms = saveTerms(during(setting, fighter, { ...occasionOf(required), ticked }), required.save);
  return required.modifier ? [...terms, term("Term.Situation", required.modifier)] : terms;
}

export function savesOf(setting: Setting, fighter: Fighter): SaveLine[] {
  return [...SAVE_IDS, ...namedSaves([fighter])].map((id) => ({
    id,
    label: saveLabel(id),
    terms: termsToSave(setting, fighter, { save: id }),
    needs: ownTargetNumber(fighter, id),
  }));
}

/** Names a save, with its target number when that is the same for everyone. */
export function describeSave(
  { save, needs = fixedTargetNumber(save), harder = 0 }: RequiredSave,
  brief = false,
): Message {
  const name = brief ? phrase("Saves.Brief") : saveAgainst(save);
  return needs === undefined ? name : phrase("Saves.WithNumber", { save: name, needs: needs + harder });
}

/** Rolls a save, shows it, and applies what failing it does by itself. Tells whether it was made. */
export function makeSave(play: Play, fighter: Fighter, required: RequiredSave, ticked?: readonly string[]): boolean {
  const { save } = required;
  const [terms, needs] = [termsToSave(play, fighter, required, ticked), targetNumber(fighter, required)];
  if (save === "coma") return saveAgainstComa(play, fighter, required.care ?? "none", terms);
  const roll = play.check("save", fighter, terms, { save: saveAgainst(save), needs });
  const made = roll.total >= needs;
  const outcomes = save === "perception" ? ["Notices", "NoticesNothing"] : ["Saves", "FailsSave"];
  play.conclude(`Outcome.${outcomes[made ? 0 : 1]}`, { total: roll.total, needs });
  if (save === "horror" && !made) horrify(play, fighter);
  return made;
}

/** Asks a fighter's owner to roll the save or to yield. Helpless fighters and automatic defenders always roll. */
export function offerSave(play: Play, fighter: Fighter, required: RequiredSave, mayYield = true): boolean {
  if (fighter.system.autoDefend || helplessCondition(play.book, fighter)) return makeSave(play, fighter, required);
  const needs = targetNumber(fighter, required);
  const bonusWith = (ticked: string[]) => total(termsToSave(play, fighter, required, ticked));
  const ways = waysOf(ticksFor(fighter, bonusWith));
  const rolls = ways.map(({ suffix, named, ticked }) => {
    const bonus = bonusWith(ticked);
    const odds = required.save !== "coma" && {
      hint: phrase("Saves.Hint", { bonus: bonus < 0 ? String(bonus) : `+${bonus}`, needs }),
      chance: 5 * clamp(21 - needs + bonus, 0, 20),
    };
    return { id: `roll${suffix}`, label: named(phrase("Saves.Roll")), ...odds };
  });
  const picked = play.choose({
    purpose: "resist",
    by: fighter.id,
    prompt: phrase("Prompt.Save", { who: who(fighter), save: saveAgainst(required.save) }),
    choices: [...rolls, ...(mayYield ? [{ id: "yield", label: phrase("Saves.Yield") }] : [])],
    fallback: "roll",
  });
  const way = ways.find(({ suffix }) => picked === `roll${suffix}`);
  if (way) return makeSave(play, fighter, required, way.ticked);
  play.conclude("Outcome.Yields");
  return false;
}

/** The built-in saves, those that these fighters' rows name, and one to type in. */
export function saveChoices(fighters: readonly Fighter[]): Choice[] {
  const saves = [...SAVE_IDS, ...namedSaves(fighters)].map((id) => ({ id, label: saveLabel(id) }));
  return [...saves, { id: OTHER_SAVE, label: phrase("Saves.Other") }];
}

function readName(form: Form): RequiredSave {
  const name = form.text("saveName", "", { remember: true });
  if (!normalizeName(name)) throw new RuleError("Refusal.NoSaveName");
  return saveNamed(name);
}

/** Reads the inputs that one of `saveChoices` needs. */
export function readRequiredSave(form: Form, choice: string): RequiredSave {
  const required = choice === OTHER_SAVE ? readName(form) : { save: choice };
  const { save } = required;
  const range = { min: 1, max: HIGHEST_TARGET_NUMBER, remember: required.needs === undefined };
  if (save === "horror" || save === "perception") {
    required.needs = form.number(`${save}Number`, required.needs ?? USUAL_TARGET_NUMBER[save], range);
  }
  if (!isBuiltIn(save)) required.needs = form.number("saveNumber", required.needs ?? USUAL_TARGET_NUMBER.named, range);
  if (save === "magic" || save === "ritual") required.harder = form.number("spellStrength", 0, { max: 100 });
  if (save === "coma") required.care = form.select("care", choicesOf("Care", CARE), { remember: true }).id;
  required.modifier = form.number("saveModifier", 0, { min: -100, max: 100 });
  return required;
}

export const saveRules: RuleSet = {
  id: "saves",
  options: [comaRecovery],
  commands: [
    {
      id: "save",
      icon: "fa-solid fa-shield-heart",
      offered: (fighter, item) =>
        !item &&
        fighter.conditions.includes("coma") && [{ label: phrase("Command.comaSave"), given: { save: "coma" } }],
      open(play, command) {
        const fighter = play.fighter(command.actor);
        const required = readRequiredSave(play.form, play.form.select("save", saveChoices([fighter])).id);
        const { save } = required;
        play.report.title = phrase(`SaveTitle.${save === "perception" ? save : "save"}`, { save: saveLabel(save) });
        const ticks = ticksFor(fighter, (ticked) => total(termsToSave(play, fighter, required, ticked)));
        makeSave(play, fighter, required, readTicks(play, ticks));
        return undefined;
      },
    },
  ],
};
