import { parseDice, type Scale } from "../dice/parse.ts";
import { diceTimes } from "../effects/rows.ts";
import { statOf, type Fighter } from "../fighter.ts";
import { type RequiredSave } from "../saves/saves.ts";
import { isMagic, type Power } from "./caster.ts";

const SAVE_AGAINST = { spell: "magic", ritual: "ritual", psionic: "psionics" } as const;

export function diceAt({ system }: Pick<Power, "system">, level: number): string {
  return diceTimes(system.amount, system.perLevel ? level : 1);
}

export function scaleOf({ system }: Pick<Power, "system">): Scale {
  return parseDice(system.amount).scale ?? system.scale;
}

/** The save that a power allows. Spell strength makes one against magic harder. */
export function saveAgainst(caster: Fighter | undefined, power: Power): RequiredSave | undefined {
  if (power.system.save === "none") return undefined;
  return {
    save: SAVE_AGAINST[power.system.kind],
    harder: caster && isMagic(power) && !power.standIn?.mundane ? statOf(caster, "spellStrength") : 0,
  };
}
