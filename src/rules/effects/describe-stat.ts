/** A stat row's sentence. */
import { phrase, type Localizable, type Message } from "../message.ts";
import { SAVE_IDS } from "../saves/saves.ts";
import { isOneOf, POOLS, SAVE_BONUSES, THRESHOLDS } from "../stats.ts";
import { describeSize, signedSize, type Size } from "./describe-size.ts";
import type { Row } from "./fields.ts";

type StatRow = Row<"stat">;

/** The bonuses with words of their own, under `Row.To`. Any other goes by its label. */
// prettier-ignore
const WORDED = [
  "initiative", "strike", "parry", "dodge", "autoDodge", "roll", "damage", "shoot", "pullPunch", "disarm", "entangle",
  "psionics", "insanity", "magic", "poison", "horror", "coma", "perception",
  "skills", "trust", "charm", "provoke", "spellStrength",
] as const;
const PERCENTAGES: readonly string[] = ["coma", "skills", "skill", "trust", "charm", "provoke"];
const HIGHEST_NATURAL = 20;

function onSave(save: string): Message {
  if (isOneOf(SAVE_IDS, save)) return phrase("Row.OnSave", { save: phrase(`SaveAgainst.${save}`) });
  return phrase("Row.ToSave", { name: save });
}

/** What a bonus is to, such as "to strike". Undefined for a score or a pool. */
function purposeOf({ stat, subject, only }: StatRow): Message | undefined {
  if (stat === "skill") return subject ? phrase("Row.ToSkill", { name: subject }) : phrase("Row.To.skills");
  if (stat === "save")
    return subject ? onSave(subject) : phrase(only === "against" ? "Row.ToAnySave" : "Row.ToAllSaves");
  const id: string = stat;
  if (isOneOf(WORDED, id)) return phrase(`Row.To.${id}`);
  return isOneOf(SAVE_BONUSES, id) ? onSave(id) : undefined;
}

function nameOf(row: StatRow): Message {
  const to = purposeOf(row);
  if (to) return phrase("Row.BonusTo", { to });
  return phrase(row.stat === "actions" ? "Row.AttacksPerMelee" : `Stat.${row.stat}`);
}

function describeChange(row: StatRow, size: Size): Message {
  const to = purposeOf(row);
  const isPercent = PERCENTAGES.includes(row.stat === "save" ? row.subject : row.stat);
  const figure = row.how === "set" && !to ? size : signedSize(size);
  const amount = isPercent ? phrase("Row.Percent", { figure }) : figure;
  if (row.stat === "actions") {
    const count = typeof size === "number" ? Math.abs(size) : size;
    return phrase(row.how === "set" ? "Row.SetActions" : "Row.Actions", { amount, count });
  }
  if (row.how === "set") return phrase("Row.Set", { stat: nameOf(row), amount });
  return phrase("Row.Bonus", { amount, to: to ?? nameOf(row) });
}

export function describeStat(row: StatRow, levels?: number): Localizable {
  const { stat, how, times } = row;
  if (isOneOf(THRESHOLDS, stat)) {
    const words = (least: Size) => {
      const roll = least && least !== HIGHEST_NATURAL ? phrase("Row.OrMore", { least }) : least || phrase("Row.Blank");
      return phrase(`Row.Natural.${stat}`, { roll });
    };
    return describeSize(row, levels, words, "Row.PerLevel");
  }
  if (how === "multiply") {
    const key = times === 2 ? "Row.Doubled" : times === 0.5 ? "Row.Halved" : "Row.Times";
    return phrase(key, { stat: nameOf(row), times });
  }
  const eachLevel = isOneOf(POOLS, stat) ? "Row.ALevel" : "Row.PerLevel";
  return describeSize(row, levels, (size) => describeChange(row, size), eachLevel);
}
