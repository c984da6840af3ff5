/** A level 5 mage with the dozen sample spells, on a scene of points. */
import { GRIMOIRE } from "../../../packs/powers/grimoire.ts";
import { feetBetween } from "../../../src/rules/engine/world.ts";
import { full } from "../../support/actors.ts";
import { fight } from "../../support/fight.ts";

export const ORIGIN = { x: 0, y: 0 };

export function magus(system = {}, items = []) {
  const own = { level: 5, hp: full(30), ppe: full(200), ...system };
  return { name: "Mage", type: "character", system: own, items: [...Object.values(GRIMOIRE), ...items] };
}

/** An NPC that rolls its saves without asking. `at` is its place on the scene. */
export function foe(name, at, system = {}, items = []) {
  return { name, at, type: "npc", system: { mdc: full(100), bonuses: { actions: 4 }, ...system }, items };
}

/** A fight on a scene, with the mage at the origin. `cast` aims a spell at someone, at a spot, or at nothing. */
export function onScene(others, { mage = magus(), options, ...setting } = {}) {
  const places = new Map([["Mage", ORIGIN], ...others.flatMap(({ name, at }) => (at ? [[name, at]] : []))]);
  const within = (point, radius) =>
    [...places].map(([id, at]) => ({ id, at, feet: feetBetween(point, at) })).filter(({ feet }) => feet <= radius);
  const table = fight([mage, ...others], { within, options: { knockdown: false, ...options }, ...setting });
  table.world.sceneId = () => "Moor";
  const aim = (id) => (places.has(id) ? { id, at: places.get(id), feet: feetBetween(ORIGIN, places.get(id)) } : { id });
  const command = (item, at = [], given = {}) => {
    const isSpot = typeof at === "object" && "x" in at;
    const targets = isSpot ? [] : [at].flat().map(aim);
    return {
      kind: "cast",
      actor: "Mage",
      item,
      origin: ORIGIN,
      targets,
      given: { ...given, ...(isSpot && { spot: at }) },
    };
  };
  return { ...table, command, cast: (item, at, script, given) => table.play(command(item, at, given), script) };
}

export const targetsOf = ({ opening }) => opening.reaches.map(({ target }) => target);
