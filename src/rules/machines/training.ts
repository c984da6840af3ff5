import { normalizeName } from "../advancement/names.ts";
import { phrase, type Localizable } from "../message.ts";
import { itemsOf, type Fighter, type ItemData } from "../fighter.ts";
import type { Machine } from "./crew.ts";
import { isWalker } from "./locations.ts";

type Table = Pick<ItemData<"training">["system"], "grants" | "unlocks" | "whileRunning" | "whileFlying">;
type Row = [level: number, stat: Table["grants"][string]["stat"], amount: number];

/** A table of bonuses, and the level at which it is read. */
export interface Training {
  label: Localizable;
  table: Table;
  level: number;
}

export function grantRows(rows: Row[]): Table["grants"] {
  return Object.fromEntries(
    rows.map(([level, stat, amount]) => [`${stat}${level}`, { level, stat, amount, dice: "", sets: false }]),
  );
}

/** The generic training tables. These numbers are our own. */
export const GENERIC_TRAINING: Record<"basic" | "elite", Table> = {
  basic: {
    grants: grantRows([
      [1, "actions", 1],
      [1, "strike", 1],
      [1, "parry", 1],
      [1, "roll", 1],
      [8, "actions", 1],
    ]),
    unlocks: {},
    whileRunning: { dodge: 1 },
    whileFlying: { strike: 0, dodge: 1, autoDodge: false },
  },
  elite: {
    grants: grantRows([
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
    unlocks: {},
    whileRunning: { dodge: 1 },
    whileFlying: { strike: 0, dodge: 3, autoDodge: false },
  },
};

function covers(family: string, machine: Machine): boolean {
  return normalizeName(family) ? normalizeName(family) === normalizeName(machine.system.family) : isWalker(machine);
}

/** A training item, or else a skill such as "Robot Combat Elite: Walker" from a stat block, with the generic table. */
function learnedTraining(pilot: Fighter, machine: Machine, grade: "basic" | "elite"): Training | undefined {
  const levelOf = ({ learnedAt }: { learnedAt: number }) => pilot.system.level - learnedAt + 1;
  const item = itemsOf(pilot, "training").find(
    ({ system }) => system.grade === grade && covers(system.family, machine),
  );
  if (item) return { label: item.name, table: item.system, level: levelOf(item.system) };
  const title = `robotcombat${grade}`;
  const skill = itemsOf(pilot, "skill").find(({ name }) => {
    const normalized = normalizeName(name);
    return normalized.startsWith(title) && covers(normalized.slice(title.length), machine);
  });
  return skill && { label: skill.name, table: GENERIC_TRAINING[grade], level: levelOf(skill.system) };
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
