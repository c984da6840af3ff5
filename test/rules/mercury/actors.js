/** Actors, items and a fight under a preset, for tests of the Mercury and Called shots rules. */
import { total } from "../../../src/rules/message.ts";
import { statOf } from "../../../src/rules/fighter.ts";
import { allPresets } from "../../../src/rules/registry.ts";
import { ratingTerms } from "../../../src/rules/skills/rating.ts";
import { full } from "../../support/actors.ts";
import { allEnglish } from "../../support/english.ts";
import { fight } from "../../support/fight.ts";

/** A fight under a preset, with some options changed. Knockdown is off, as it would ask for dice of its own. */
export function presetFight(preset, sketches, { options, ...rest } = {}) {
  const chosen = allPresets().find(({ id }) => id === preset).options;
  const game = fight(sketches, { ...rest, options: { ...chosen, knockdown: false, ...options } });
  const stat = (id, name) => statOf(game.fighter(id), name);
  const rating = (id, name) => {
    const fighter = game.fighter(id);
    const item = fighter.items.find((each) => each.name === name);
    return total(ratingTerms(game.book, fighter, item));
  };
  // A result or preview that cannot be translated into English fails the test.
  const checkEnglish =
    (run) =>
    (...inputs) => {
      const result = run(...inputs);
      allEnglish(result);
      return result;
    };
  return { ...game, play: checkEnglish(game.play), preview: checkEnglish(game.preview), stat, rating };
}

export function hero(system = {}, items = [], rest = {}) {
  return { name: "Hero", type: "character", system: { hp: full(30), sdc: full(20), ...system }, items, ...rest };
}

export function foe(system = {}, items = [], rest = {}) {
  return { name: "Foe", type: "npc", system: { hp: full(30), sdc: full(20), ...system }, items, ...rest };
}

export function skill(name, base, system = {}) {
  return { name, type: "skill", system: { key: name.toLowerCase(), base, ...system } };
}

/** A gun with flat damage, so that no damage dice need scripting. */
export function gun(damage = 6, scale = "sdc", system = {}, profile = {}) {
  const profiles = { main: { damage: String(damage), scale, ...profile } };
  return { name: "Gun", type: "gun", system: { range: 2000, technology: "ballistic", profiles, ...system } };
}

export function armor(points, system = {}) {
  return { name: "Armor", type: "armor", system: { locations: { body: full(points) }, ...system } };
}

export function shot(given = {}, rest = {}) {
  return { kind: "attack", actor: "Hero", item: "Gun", target: "Foe", feet: 30, given, ...rest };
}

export const lineOf = ({ lines }, key) => lines.find((line) => line.key === `Line.${key}`);
export const fieldOf = ({ fields }, id) => fields.find((field) => field.id === id);
