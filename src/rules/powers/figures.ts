/** A power's figures at its caster's level. */
import { parseDice, type Scale } from "../dice/parse.ts";
import { diceOf } from "../effects/rows.ts";
import { REACH } from "../engine/world.ts";
import type { Fighter } from "../fighter.ts";
import { saveNamed, type RequiredSave } from "../saves/saves.ts";
import { isMagic, spellStrengthOf, type Power } from "./caster.ts";

type Figures = Pick<Power, "system">;

const SAVE_AGAINST = { spell: "magic", ritual: "ritual", psionic: "psionics" } as const;

export function diceAt({ system: { amount, perLevel, baseAmount } }: Figures, level: number): string {
  return diceOf(perLevel ? { dice: baseAmount, perLevel: amount } : { dice: amount, perLevel: "" }, level);
}

export function scaleOf({ system }: Figures): Scale {
  return parseDice(system.amount).scale ?? system.scale;
}

/** How far a power goes, in feet, and at how many. `boost` multiplies its range. */
export function reachAt({ system }: Figures, level: number, boost = 1) {
  const size = system.radius + system.radiusPerLevel * level;
  // A cone or a line starts at the caster, so its length is its range.
  const shape = size && system.shape !== "circle" ? system.shape : undefined;
  const range = Math.floor((shape ? size : system.range + system.rangePerLevel * level) * boost);
  return {
    range,
    shape,
    radius: shape ? range : size,
    width: system.width || (shape === "cone" ? range : REACH),
    targets: system.targets + system.targetsPerLevel * level,
    selfOnly: system.selfOnly && !shape,
    lingers: size > 0 && system.lingers !== "no",
  };
}

export type Reach = ReturnType<typeof reachAt>;

/** Whether it needs a strike roll. An area that stays is there to be walked into, so it needs none. */
export function isAimed(power: Figures): boolean {
  const [{ effect, aimed, dodged }, { selfOnly, lingers }] = [power.system, reachAt(power, 1)];
  return (effect === "damage" ? aimed : effect === "none" && dodged) && !selfOnly && !lingers;
}

/** The save that a power allows. Spell strength makes one against magic harder, unless the power sets the number. */
export function saveAgainst(caster: Fighter | undefined, power: Power): RequiredSave | undefined {
  const { save, saveName, saveNeeds, kind } = power.system;
  if (save === "none") return undefined;
  const named: RequiredSave = saveName.trim() ? saveNamed(saveName) : { save: SAVE_AGAINST[kind] };
  const needs = saveNeeds || named.needs;
  if (needs) return { ...named, needs };
  const isSpell = isMagic(power) && !power.standIn?.mundane;
  return { ...named, harder: caster && isSpell ? spellStrengthOf(caster, power) : 0 };
}
