/** Actors and scenarios with round numbers, so that odds and whole fights can be checked by hand. */
import { useTranslations } from "../../src/rules/localize.ts";
import { readScenario } from "../../src/simulation/read-scenario.ts";
import { simulate } from "../../src/simulation/simulate.ts";
import { full } from "../support/actors.ts";
import { sentenceFor } from "../support/english.ts";

useTranslations(sentenceFor);

export const npc = (name, system = {}, items = []) => ({ name, type: "npc", system, items });

export const gun = (name, damage, system = {}) => ({
  name,
  type: "gun",
  system: { profiles: { main: { damage } }, ...system },
});

export const SWORD = { name: "Sword", type: "weapon", system: { damage: "1D8", edged: true } };
export const PLATE = { name: "Plate", type: "armor", system: { locations: { body: full(80) } } };

/** A practice target that takes any amount of mega-damage, and never tries to dodge. */
export const POST = npc("Post", { mdc: full(100_000), bonuses: { dodge: -20 } });

export const soldier = (name) =>
  npc(name, { hp: full(30), sdc: full(40), bonuses: { actions: 4, dodge: 6 } }, [gun("Rifle", "2D6"), SWORD, PLATE]);

/** A scenario file's data. Each side is a list of actors, or a whole side. */
export function fileOf(first, second, rest = {}) {
  const sides = [first, second].map((side) => (Array.isArray(side) ? { actors: side } : side));
  return { distance: 30, fights: 20, sides, ...rest };
}

export const scenarioOf = (...file) => readScenario(JSON.stringify(fileOf(...file)));

export const run = (...file) => simulate(scenarioOf(...file))[0];
