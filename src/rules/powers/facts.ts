import { parseDice, printDice } from "../dice/parse.ts";
import { describeRows } from "../effects/describe.ts";
import type { Rulebook } from "../engine/rule-set.ts";
import { RuleError } from "../errors.ts";
import { phrase, type Message, type Localizable } from "../message.ts";
import { type Fighter } from "../fighter.ts";
import { describeSave } from "../saves/saves.ts";
import { MELEES_IN, timeOf, type TimeUnit } from "../time.ts";
import { isMagic, poolOf, type Power } from "./caster.ts";
import { castingMelees } from "./casting-time.ts";
import { diceAt, saveAgainst, scaleOf } from "./figures.ts";

function describeTime(amount: string, unit: TimeUnit, times = 1): Message {
  const { groups, bonus } = parseDice(amount);
  if (!groups.length) return timeOf(bonus * times * MELEES_IN[unit]);
  return phrase(`Time.${unit}`, { count: times === 1 ? printDice(amount) : `${times} × (${printDice(amount)})` });
}

/** Undefined when there would be too many dice to roll. Casting reports that error, but a sheet must still open. */
function printedDiceAt(power: Power, level: number): string | undefined {
  try {
    return printDice(diceAt(power, level));
  } catch (error) {
    if (error instanceof RuleError) return undefined;
    throw error;
  }
}

function describeEffect(power: Power, caster: Fighter | undefined): Message | undefined {
  const { effect, perLevel } = power.system;
  if (effect === "none") return undefined;
  const scaled = caster && printedDiceAt(power, caster.system.level);
  const amount = scaled ?? printDice(power.system.amount);
  const scale = scaleOf(power);
  const points = phrase(`Points.${scale}`, { amount });
  const what = phrase(`Powers.Effect.${effect}`, { amount, points });
  return perLevel && !scaled ? phrase("Powers.PerLevel", { what }) : what;
}

function describeCastingTime(power: Power): Message | undefined {
  const { level, preparation } = power.system;
  const melees = isMagic(power) ? castingMelees(level) : 0;
  const prepared = preparation.amount && parseDice(preparation.amount).max * MELEES_IN[preparation.unit] > melees;
  if (!prepared && !melees) return undefined;
  return phrase("Powers.Takes", {
    time: prepared ? describeTime(preparation.amount, preparation.unit) : timeOf(melees),
  });
}

function describeDuration({ system: { duration } }: Power, caster: Fighter | undefined): Message | undefined {
  if (!duration.amount) return undefined;
  const time = describeTime(duration.amount, duration.unit, duration.perLevel ? caster?.system.level : 1);
  const what = phrase("Powers.Lasts", { time });
  return duration.perLevel && !caster ? phrase("Powers.PerLevel", { what }) : what;
}

/** Short facts about a power for a sheet's list, at the caster's level if a caster is given. */
export function powerFacts(book: Rulebook, power: Power, caster?: Fighter): Localizable[] {
  const { cost, selfOnly, range, radius } = power.system;
  const save = saveAgainst(caster, power);
  const facts = [
    phrase("Powers.Amount", { amount: cost, pool: phrase(`Stat.${poolOf(power)}`) }),
    describeEffect(power, caster),
    ...describeRows(book, power.system.effects, caster?.system.level),
    describeCastingTime(power),
    selfOnly ? phrase("Powers.Self") : phrase(range ? "Powers.Feet" : "Powers.Touch", { feet: range }),
    radius > 0 && phrase("Powers.Radius", { feet: radius }),
    save && describeSave(save, true),
    describeDuration(power, caster),
  ];
  return facts.flatMap((fact) => fact || []);
}
