import { during, readTicks, ticksFor, type Setting } from "../effects/situational.ts";
import type { CommandRule } from "../engine/command-rule.ts";
import { EMPTY_WORLD } from "../engine/derive.ts";
import { toggleOption } from "../engine/options.ts";
import { withDie, type Play } from "../engine/play.ts";
import { RuleError } from "../errors.ts";
import { total, who, type Term } from "../message.ts";
import { hasTrait, statOf, termsOf, type Fighter } from "../fighter.ts";

export const groupInitiative = toggleOption({ id: "groupInitiative", group: "round" }, false);

/** Ties that survive this many fresh rolls keep the order they came in. */
const MOST_REROLLS = 5;

/** Fighters who share one initiative roll. The first of them makes it. */
type Side = [Fighter, ...Fighter[]];

function sidesOf(play: Play, fighters: readonly Fighter[]): Side[] {
  const grouped = groupInitiative.of(play.book.options);
  const sides = new Map<string, Side>();
  for (const fighter of fighters) {
    const key = (grouped && fighter.type === "npc" && fighter.melee?.group) || fighter.id;
    const side = sides.get(key);
    if (side) side.push(fighter);
    else sides.set(key, [fighter]);
  }
  return [...sides.values()];
}

function initiativeTerms(setting: Setting, fighter: Fighter, ticked = ticksKept(fighter)): Term[] {
  return termsOf(during(setting, fighter, { ticked }), "initiative");
}

/** A machine goes by its pilot's. An actor that a program made in format 1 has none. */
function ticksKept({ system, derived }: Fighter): string[] {
  return [...(system.initiativeTicks ?? []), ...(derived.operator ? ticksKept(derived.operator) : [])];
}

function initiativeTicks(setting: Setting, fighter: Fighter) {
  return ticksFor(fighter, (ticked) => total(initiativeTerms(setting, fighter, ticked)));
}

/** The tracker rolls initiative with no dialog, so its tick-boxes are set beforehand, and stay set. */
export const tickInitiative: CommandRule = {
  id: "lf-tickInitiative",
  icon: "fa-solid fa-stopwatch",
  offered: (fighter, item, book) => !item && initiativeTicks({ book, world: EMPTY_WORLD }, fighter).length > 0,
  open(play, command) {
    const fighter = play.fighter(command.actor);
    const ticks = initiativeTicks(play, fighter);
    if (!ticks.length) throw new RuleError("Refusal.NoInitiativeTicks", { who: who(fighter) });
    fighter.system.initiativeTicks = readTicks(play, ticks, ticksKept(fighter));
    const terms = initiativeTerms(play, fighter);
    const data = { bonus: total(terms) < 0 ? String(total(terms)) : `+${total(terms)}` };
    play.show({ key: "Outcome.InitiativeBonus", data, terms });
    play.conclude("Outcome.InitiativeBonus", data);
    return undefined;
  },
};

/** Rolls for each side and groups the sides by result, highest first. */
function rollOff(sides: Side[], roll: (leader: Fighter) => number): [number, Side[]][] {
  const byRoll = new Map<number, Side[]>();
  for (const side of sides) {
    const result = roll(side[0]);
    byRoll.set(result, [...(byRoll.get(result) ?? []), side]);
  }
  return [...byRoll].sort(([first], [second]) => second - first);
}

function breakTies(play: Play, sides: Side[], rerolls = MOST_REROLLS): Side[] {
  if (sides.length < 2 || rerolls === 0) return sides;
  const ranks = rollOff(sides, (leader) => play.check("initiativeTie", leader, []).total);
  return ranks.flatMap(([, tied]) => breakTies(play, tied, rerolls - 1));
}

/** Rolls initiative. A tie is rolled again, and its winners gain hundredths, so that plain sorting gives the order. */
export function rollInitiative(play: Play, fighters: readonly Fighter[]): void {
  const ranks = rollOff(sidesOf(play, fighters), (leader) => {
    const terms = withDie(play.die("initiative", leader, 20), initiativeTerms(play, leader));
    play.show({ key: "Roll.initiative", data: { who: who(leader), total: total(terms) }, terms });
    return total(terms);
  });
  for (const [result, tied] of ranks) {
    const byProwess = rollOff(tied, (leader) => (hasTrait(leader, "quickOnTies") ? statOf(leader, "pp") : 0));
    byProwess
      .flatMap(([, level]) => breakTies(play, level))
      .forEach((side, place) => {
        const initiative = (result * 100 + Math.min(99, tied.length - 1 - place)) / 100;
        for (const { melee } of side) if (melee) melee.initiative = initiative;
      });
  }
}
