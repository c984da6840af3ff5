import { namesIn, normalizeName } from "../advancement/names.ts";
import type { Row } from "../effects/fields.ts";
import { makeRow } from "../effects/rows.ts";
import { phrase, type Localizable, type Message } from "../message.ts";
import { itemsOf, type Fighter, type ItemData } from "../fighter.ts";
import type { Machine } from "./crew.ts";
import { isWalker } from "./locations.ts";

type Table = Pick<ItemData<"training">["system"], "effects" | "whileRunning" | "whileFlying">;
type Gain = [level: number, stat: Row<"stat">["stat"], amount: number];

/** A table of bonuses, and the level at which it is read. */
export interface Training {
  label: Localizable;
  table: Table;
  level: number;
}

/** The rest of such a skill's name is the family. */
const SKILL_NAMES = {
  basic: /robot\W*combat\W*basic\W*(.*?)\W*$/i,
  elite: /robot\W*combat\W*(?:elite|advanced)\W*(.*?)\W*$/i,
};

export function trainingRows(rows: Gain[]): Table["effects"] {
  return Object.fromEntries(
    rows.map(([level, stat, amount]) => [`${stat}${level}`, makeRow({ kind: "stat", level, stat, amount })]),
  );
}

/** The generic training tables. These numbers are our own. */
export const GENERIC_TRAINING: Record<"basic" | "elite", Table> = {
  basic: {
    effects: trainingRows([
      [1, "actions", 1],
      [1, "strike", 1],
      [1, "parry", 1],
      [1, "roll", 1],
      [8, "actions", 1],
    ]),
    whileRunning: { dodge: 1 },
    whileFlying: { strike: 0, dodge: 1, autoDodge: false },
  },
  elite: {
    effects: trainingRows([
      [1, "actions", 2],
      [1, "initiative", 1],
      [1, "strike", 2],
      [1, "parry", 2],
      [1, "dodge", 1],
      [1, "roll", 2],
      [1, "shoot", 1],
      [5, "actions", 1],
      [10, "actions", 1],
    ]),
    whileRunning: { dodge: 1 },
    whileFlying: { strike: 0, dodge: 3, autoDodge: false },
  },
};

/** A name's words, without case or a plural's ending. */
function wordsOf(name: string): string[] {
  return name.split(/[^\p{L}\p{N}]+/u).flatMap((word) => normalizeName(word).replace(/s$/, "") || []);
}

/** Training covers a machine if one of the families that it lists is named in the machine's family or its name. */
function covers(families: string, machine: Machine): boolean {
  const listed = namesIn(families).map(wordsOf);
  if (!listed.length) return isWalker(machine);
  return [machine.system.family, machine.name]
    .map(wordsOf)
    .some((known) =>
      listed.some(
        (words) => words.join("") === known.join("") || (words.length && words.every((word) => known.includes(word))),
      ),
    );
}

/** Training items, then skills such as "Robot Combat Elite: Walker" from a stat block, with the generic table. */
function trainingsOf(pilot: Fighter, grade: "basic" | "elite"): (Training & { family: string })[] {
  const levelOf = ({ learnedAt }: { learnedAt: number }) => pilot.system.level - learnedAt + 1;
  const items = itemsOf(pilot, "training").flatMap(({ name, system }) =>
    system.grade === grade ? { label: name, table: system, level: levelOf(system), family: system.family } : [],
  );
  const skills = itemsOf(pilot, "skill").flatMap(({ name, system }) => {
    const family = SKILL_NAMES[grade].exec(name)?.[1];
    return family === undefined ? [] : { label: name, table: GENERIC_TRAINING[grade], level: levelOf(system), family };
  });
  return [...items, ...skills];
}

function learnedTraining(pilot: Fighter, machine: Machine, grade: "basic" | "elite"): Training | undefined {
  return trainingsOf(pilot, grade).find(({ family, level }) => level > 0 && covers(family, machine));
}

/** Why none of a pilot's elite training counts in a robot or suit, if they have some. */
export function whyEliteUnused(machine: Machine, pilot: Fighter | undefined): Message | undefined {
  if (!pilot || !isWalker(machine) || learnedTraining(pilot, machine, "elite")) return undefined;
  const known = trainingsOf(pilot, "elite");
  const early = known.find(({ family }) => covers(family, machine));
  if (early) return phrase("Machine.Elite.early", { name: early.label });
  const [first] = known;
  const own = machine.system.family.trim();
  const data = first && { name: first.label, family: first.family, own };
  return data && phrase(own ? "Machine.Elite.other" : "Machine.Elite.blank", data);
}

/** Elite and stock pilots use the model's own table if it has one. Otherwise a stock pilot has basic training. */
export function trainingIn(machine: Machine, pilot: Fighter | undefined): Training | undefined {
  const [own] = itemsOf(machine, "training");
  const model = (level: number) => own && { label: own.name, table: own.system, level };
  if (!pilot) {
    const { level } = machine.system;
    const basic = { label: phrase("Term.BasicTraining"), table: GENERIC_TRAINING.basic, level };
    return model(level) ?? (isWalker(machine) ? basic : undefined);
  }
  const elite = learnedTraining(pilot, machine, "elite");
  return elite ? (model(elite.level) ?? elite) : learnedTraining(pilot, machine, "basic");
}
