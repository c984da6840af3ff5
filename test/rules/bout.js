/** A combat between three plain characters, Ann, Bob and Cat, with shorthands for its commands. */
import { coreFight, person } from "../support/core-fight.ts";

/** Ann attacks Bob unless a command says otherwise. `ann` and `bob` are as for `person`. */
export const bout = (ann = {}, bob = {}, options = {}) =>
  coreFight([person("Ann", ann), person("Bob", bob), person("Cat")], { tracked: true, options });

/** The script of a strike that hits and meets no defence. */
export const HIT = { strike: 10, defence: "none" };

/** Makes Bob the attacker and Ann the target. */
export const BOB = { actor: "Bob", target: "Ann" };

export const holding = (...items) => ({ items });
export const move = (id) => ({ given: { move: id } });
export const style = (grants) => ({ name: "Style", type: "style", system: { grants } });
export const ONE_ROUND_LEFT = { ammo: { value: 1, max: 20 } };
