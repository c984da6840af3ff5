import { STRENGTH_CLASSES, type StrengthClass } from "../stats.ts";
import { parseDice } from "../dice/parse.ts";
import { linesOption, toggleOption, type Conflict, type Option, type RuleOptions } from "../engine/options.ts";
import { RuleError } from "../errors.ts";
import { phrase, type Message } from "../message.ts";
import { hasTrait, statOf, type Fighter } from "../fighter.ts";
import { bandOf } from "../numbers.ts";

interface Band {
  from: number;
  punch: string;
  kick: string;
}

export const megaDamageBlows = toggleOption({ id: "megaDamageBlows", group: "closeCombat" });

/** Each line is a minimum P.S., punch dice and kick dice. Below the first line, a fighter does ordinary damage. */
function damageTable(kind: StrengthClass, ours: string[]): Option<string[]> {
  const option = linesOption({ id: `blows-${kind}`, group: "closeCombat", ours: true, shown: megaDamageBlows.of });
  const of = (options: RuleOptions) => (option.of(options).length ? option.of(options) : ours);
  return { ...option, initial: ours, of, flawIn: flawInBands };
}

function flawInBands(table: string[]): Message | undefined {
  const lines = table.filter((line) => line.trim());
  let before = -1;
  for (const line of lines) {
    const band = readBand(line);
    if (!band) return phrase("Flaw.BadBlow", { line });
    if (band.from <= before) return phrase("Flaw.BlowOrder", { line, before });
    before = band.from;
  }
  return lines.length ? undefined : phrase("Flaw.Empty");
}

// prettier-ignore
const TABLES: Partial<Record<StrengthClass, Option<string[]>>> = {
  augmented: damageTable("augmented", ["24, 1, 1D4", "30, 1D4, 1D6"]),
  robotic: damageTable("robotic", ["20, 1D4, 1D6", "30, 1D6, 2D4", "40, 2D6, 2D8", "50, 3D6, 3D8"]),
  supernatural: damageTable("supernatural",
    ["0, 1D4, 1D6", "16, 1D6, 2D4", "24, 2D6, 2D8", "32, 4D6, 4D8", "44, 5D6, 5D8", "60, 1D6x10, 1D8x10"]),
};

function readBand(line: string): Band | undefined {
  const [, from, punch = "", kick = ""] = /^\s*(\d+)\s*,([^,]+),([^,]+)$/.exec(line) ?? [];
  try {
    for (const dice of [punch, kick]) parseDice(dice);
    return { from: Number(from), punch: punch.trim(), kick: kick.trim() };
  } catch (error) {
    if (error instanceof RuleError) return undefined;
    throw error;
  }
}

export const STRENGTH_OPTIONS: Option[] = [megaDamageBlows, ...Object.values(TABLES)];

export const STRENGTH_CONFLICTS: Conflict[] = Object.values(TABLES).map((table) => ({
  holds: (options) => table.of(options).some((line) => line.trim() && !readBand(line)),
  reason: phrase("Refusal.BlowTable", { table: phrase(`Option.${table.id}.name`) }),
}));

const STRENGTH_TRAITS: Record<StrengthClass, string> = {
  ordinary: "",
  augmented: "augmentedStrength",
  robotic: "roboticStrength",
  supernatural: "lf-supernaturalStrength",
};

/** The strongest class that a fighter has, by birth or by a trait such as `roboticStrength`. */
export function strengthClass(fighter: Fighter): StrengthClass {
  const has = (kind: StrengthClass) => kind === fighter.system.strength || hasTrait(fighter, STRENGTH_TRAITS[kind]);
  return STRENGTH_CLASSES.findLast(has) ?? "ordinary";
}

/** The mega-damage dice of a fighter's punch or kick, if it is strong enough to have any. */
export function megaDamageDice(
  fighter: Fighter,
  limb: "punch" | "kick",
  options: RuleOptions = {},
): string | undefined {
  const lines = (megaDamageBlows.of(options) && TABLES[strengthClass(fighter)]?.of(options)) || [];
  const bands = lines.flatMap((line) => readBand(line) ?? []).sort((first, second) => first.from - second.from);
  return bandOf(bands, statOf(fighter, "ps"))?.[limb];
}

/** A shield's bonus to parry. A magic or psionic shield is weightless, so it has no penalty for low P.S. */
export function shieldBonus(strength: number, weightless: boolean): number {
  if (strength >= 14) return 2;
  if (strength >= 8) return 1;
  return weightless ? 0 : -2;
}
