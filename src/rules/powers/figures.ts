import { parseDice, type Scale } from "../dice/parse.ts";
import { statOf, type Fighter } from "../fighter.ts";
import { type RequiredSave } from "../saves/saves.ts";
import { isMagic, type Power } from "./caster.ts";

const SAVE_AGAINST = { spell: "magic", ritual: "ritual", psionic: "psionics" } as const;

/** A power's dice at some level. Dice per level multiply the number of dice, not the result of one roll. */
export function diceAt({ system }: Pick<Power, "system">, level: number): string {
  const { groups, bonus, formula } = parseDice(system.amount);
  if (!system.perLevel) return formula;
  const parts = groups.map(({ count, sides, times }) => {
    const size = Math.abs(times);
    return `${times < 0 ? "-" : "+"}${count * level}d${sides}${size === 1 ? "" : `*${size}`}`;
  });
  return parseDice(`0${parts.join("")}${bonus < 0 ? "" : "+"}${bonus * level}`).formula;
}

export function scaleOf({ system }: Pick<Power, "system">): Scale {
  return parseDice(system.amount).scale ?? system.scale;
}

/** The save that a power allows. Spell strength makes one against magic harder. */
export function saveAgainst(caster: Fighter | undefined, power: Power): RequiredSave | undefined {
  if (power.system.save === "none") return undefined;
  return {
    save: SAVE_AGAINST[power.system.kind],
    harder: caster && isMagic(power) ? statOf(caster, "spellStrength") : 0,
  };
}
