/** Actors and commands for tests of magic, psionics, saves and recovery. */
import { PSIONICS } from "../../../packs/powers/psionics.ts";
import { SPELLS } from "../../../packs/powers/spells.ts";
import { full } from "../../support/actors.ts";
import { coreFight } from "../../support/core-fight.ts";

export { PSIONICS, SPELLS };

/** A level 5 character with three actions, 200 P.P.E., 50 I.S.P. and every sample power. */
export function mage(system = {}, items = []) {
  const pools = { hp: full(30), sdc: full(20), ppe: full(200), isp: full(50) };
  const powers = [...Object.values(SPELLS), ...Object.values(PSIONICS)];
  return { name: "Mage", type: "character", system: { level: 5, ...pools, ...system }, items: [...powers, ...items] };
}

/** A mega-damage NPC, whose saves are rolled without asking anyone. */
export function brute(system = {}, name = "Brute") {
  const stats = { mdc: full(200), attributes: { ps: 30 }, bonuses: { actions: 4, dodge: -20 } };
  return { name, type: "npc", system: { ...stats, ...system } };
}

export function person(name, system = {}, items = []) {
  return { name, type: "character", system: { hp: full(20), sdc: full(20), ppe: full(11), ...system }, items };
}

export function plate(system = {}) {
  return { name: "Plate", type: "armor", system: { locations: { body: full(80) }, ...system } };
}

/** The command for Mage to use a spell or psionic power. */
export function cast(item, target, given = {}) {
  return { kind: "cast", actor: "Mage", item, target, given };
}

/** Runs a function and returns the key of the refusal that it throws, or "none". */
export function refusal(run) {
  try {
    run();
  } catch (error) {
    if (error.name !== "RuleError") throw error;
    return error.key.replace("Refusal.", "");
  }
  return "none";
}

/** A spell named "It" that costs 1 P.P.E. and reaches 50 ft, unless `system` says otherwise. */
export const power = (system) => ({ name: "It", type: "power", system: { cost: 1, range: 50, ...system } });

/** A fight between a `mage` and a `brute`, or some `others`, with knockdown off. */
export const mageFight = (system = {}, items = [], { conditions = [], others = [brute()], ...setting } = {}) =>
  coreFight([{ ...mage(system, items), conditions }, ...others], { options: { knockdown: false }, ...setting });

export const TRACKED = { tracked: true };
