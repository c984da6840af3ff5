/** Machines, their weapons and crews, and a fight with shorthands for them. */
import { full } from "../../support/actors.ts";
import { allEnglish } from "../../support/english.ts";
import { fight } from "../../support/fight.ts";

export const part = (name, points, role = "none") => ({ name, ...full(points), role });

export const gun = (name, system, profile = {}) => ({
  name,
  type: "gun",
  system: { frame: "heavy", range: 5000, ammo: full(0), profiles: { main: { damage: "4D6", ...profile } }, ...system },
});

export const launcher = (volley, store, mount = {}) =>
  gun(
    "Launcher",
    { frame: "launcher", technology: "explosive", volley, ammo: full(store), mount },
    { damage: "1D4x10" },
  );

export const skill = (key, total) => ({ name: key, type: "skill", system: { key, total } });

export const machine = (system = {}, items = [], name = "Rig") => ({
  name,
  type: "machine",
  system: { kind: "robot", mdc: full(400), ...system },
  items,
});

export const person = (name, system = {}, items = []) => ({
  name,
  type: "character",
  system: { hp: full(30), sdc: full(40), ...system },
  items,
});

/** A `fight` that fails the test if any result cannot be translated into English. */
export function machineFight(sketches, settings) {
  const table = fight(sketches, settings);
  const checkEnglish = (result) => (
    allEnglish([result.opening.report, result.landings.map(({ report }) => report)]),
    result
  );
  const play = (...args) => checkEnglish(table.play(...args));
  return {
    ...table,
    play,
    nextMelee: (script) => checkEnglish(table.nextMelee(script)),
    board: (actor, target = "Rig", seat = "pilot") => play({ kind: "board", actor, target, given: { seat } }),
    /** Fires at nobody, and misses. */
    fire: (item, given = {}, script = {}) =>
      play({ kind: "attack", actor: "Rig", item, given: { free: true, ...given } }, { strike: 1, ...script }),
    /** Deals mega-damage to the main body, or wherever `given` says. */
    hit: (amount, script = {}, given = {}) =>
      play({ kind: "damage", actor: "Rig", given: { damage: String(amount), scale: "md", ...given } }, script),
  };
}

/** The percentage of each chance that was rolled on a card, in order. A certainty counts as 100. */
export function chances({ lines }) {
  return lines.flatMap(({ key, data }) =>
    key === "Line.Certain" ? 100 : key.startsWith("Line.Chance") ? data.percent : [],
  );
}
