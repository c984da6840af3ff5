import { helplessCondition } from "../character/conditions.ts";
import { isOneOf, type Bonus } from "../stats.ts";
import { choicesOf, type Form } from "../engine/form.ts";
import type { Play } from "../engine/play.ts";
import type { RuleSet } from "../engine/rule-set.ts";
import { phrase, term, total, who, type Message, type Term } from "../message.ts";
import { termsOf, type Fighter } from "../fighter.ts";
import { clamp } from "../numbers.ts";
import { CARE, comaRecovery, saveAgainstComa, type Care } from "./coma.ts";
import { horrify } from "./horror-state.ts";

export const SAVE_IDS = [
  "magic",
  "ritual",
  "psionics",
  "insanity",
  "poison",
  "nonLethalPoison",
  "drugs",
  "horror",
  "coma",
  "perception",
] as const;
export type SaveId = (typeof SAVE_IDS)[number];

/** The stat that is added to each save, and the target number where that is fixed. */
const SAVES: Record<SaveId, { bonus: Bonus; needs?: number }> = {
  magic: { bonus: "magic", needs: 12 },
  ritual: { bonus: "magic", needs: 16 },
  psionics: { bonus: "psionics" },
  insanity: { bonus: "insanity", needs: 12 },
  poison: { bonus: "poison", needs: 14 },
  nonLethalPoison: { bonus: "poison", needs: 16 },
  drugs: { bonus: "poison", needs: 15 },
  horror: { bonus: "horror" },
  coma: { bonus: "coma" },
  perception: { bonus: "perception" },
};
const AGAINST_PSIONICS = { none: 15, minor: 12, major: 12, master: 10 };
/** The dialog's default target numbers, for the saves where the GM sets one. */
const USUAL_TARGET_NUMBER = { horror: 12, perception: 8 };

/** A save that somebody must make. It is stored on cards, so it is plain JSON. */
export interface RequiredSave {
  save: SaveId;
  /** Replaces the save's own target number. */
  needs?: number;
  /** Added to the target number, as spell strength is. */
  harder?: number;
  /** Added to the roll. */
  modifier?: number;
  care?: Care;
}

/** A line of a sheet's list of saves. `needs` is undefined where the GM sets the target number. */
export interface SaveLine {
  id: SaveId;
  label: Message;
  terms: Term[];
  needs: number | undefined;
}

/** The save that an item names. */
export function saveNamed(name: string): RequiredSave {
  return { save: isOneOf(SAVE_IDS, name) ? name : "magic" };
}

function ownTargetNumber(fighter: Fighter, save: SaveId): number | undefined {
  return save === "psionics" ? AGAINST_PSIONICS[fighter.system.psychic] : SAVES[save].needs;
}

export function savesOf(fighter: Fighter): SaveLine[] {
  return SAVE_IDS.map((id) => ({
    id,
    label: phrase(`Save.${id}`),
    terms: termsOf(fighter, SAVES[id].bonus),
    needs: ownTargetNumber(fighter, id),
  }));
}

function termsAndTargetNumber(fighter: Fighter, { save, needs, harder = 0, modifier = 0 }: RequiredSave) {
  return {
    terms: [...termsOf(fighter, SAVES[save].bonus), term("Term.Situation", modifier)],
    needs: (needs ?? ownTargetNumber(fighter, save) ?? USUAL_TARGET_NUMBER.horror) + harder,
  };
}

/** Names a save, with its target number when that is the same for everyone. */
export function describeSave({ save, needs = SAVES[save].needs, harder = 0 }: RequiredSave, brief = false): Message {
  const name = phrase(brief ? "Saves.Brief" : `SaveAgainst.${save}`);
  return needs === undefined ? name : phrase("Saves.WithNumber", { save: name, needs: needs + harder });
}

/** Rolls a save, shows it, and applies what failing it does by itself. Tells whether it was made. */
export function makeSave(play: Play, fighter: Fighter, required: RequiredSave): boolean {
  const { save } = required;
  const { terms, needs } = termsAndTargetNumber(fighter, required);
  if (save === "coma") return saveAgainstComa(play, fighter, required.care ?? "none", terms);
  const roll = play.check("save", fighter, terms, { save: phrase(`SaveAgainst.${save}`), needs });
  const made = roll.total >= needs;
  const outcomes = save === "perception" ? ["Notices", "NoticesNothing"] : ["Saves", "FailsSave"];
  play.conclude(`Outcome.${outcomes[made ? 0 : 1]}`, { total: roll.total, needs });
  if (save === "horror" && !made) horrify(play, fighter);
  return made;
}

/** Asks a fighter's owner to roll the save or to yield. Helpless fighters and automatic defenders always roll. */
export function offerSave(play: Play, fighter: Fighter, required: RequiredSave, mayYield = true): boolean {
  if (fighter.system.autoDefend || helplessCondition(play.book, fighter)) return makeSave(play, fighter, required);
  const { terms, needs } = termsAndTargetNumber(fighter, required);
  const bonus = total(terms);
  const odds = required.save !== "coma" && {
    hint: phrase("Saves.Hint", { bonus: bonus < 0 ? String(bonus) : `+${bonus}`, needs }),
    chance: 5 * clamp(21 - needs + bonus, 0, 20),
  };
  const picked = play.choose({
    purpose: "resist",
    by: fighter.id,
    prompt: phrase("Prompt.Save", { who: who(fighter), save: phrase(`SaveAgainst.${required.save}`) }),
    choices: [
      { id: "roll", label: phrase("Saves.Roll"), ...odds },
      ...(mayYield ? [{ id: "yield", label: phrase("Saves.Yield") }] : []),
    ],
    fallback: "roll",
  });
  if (picked === "roll") return makeSave(play, fighter, required);
  play.conclude("Outcome.Yields");
  return false;
}

/** Reads the inputs that one kind of save needs. */
export function readRequiredSave(form: Form, save: SaveId): RequiredSave {
  const required: RequiredSave = { save };
  if (save === "horror" || save === "perception") {
    required.needs = form.number(`${save}Number`, USUAL_TARGET_NUMBER[save], { min: 1, max: 100, remember: true });
  }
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
        const { id } = play.form.select("save", choicesOf("Save", SAVE_IDS));
        play.report.title = phrase(`SaveTitle.${id === "perception" ? id : "save"}`, { save: phrase(`Save.${id}`) });
        makeSave(play, play.fighter(command.actor), readRequiredSave(play.form, id));
        return undefined;
      },
    },
  ],
};
