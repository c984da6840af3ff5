import type { Fighter } from "../../fighter.ts";
import { isMachine } from "../../machines/crew.ts";
import { isDestroyed, MAIN_BODY, partAt, partsOf } from "../../machines/locations.ts";
import type { Damage } from "../../protection/damage.ts";
import { BODY_PARTS } from "../../protection/fields.ts";
import type { Share } from "../../protection/shares.ts";
import { rollAmongLocations, actualLocation, type Chart } from "./charts.ts";
import type { Spread } from "./fields.ts";

/** Where a hit starts. `face` is undefined for a called location that is not on the chart. */
export interface Start {
  location: string;
  face: number | undefined;
}

/** One hit to spread over a victim's locations. `start` rolls the location, so spreads that need none skip the roll. */
export interface Impact {
  damage: Damage;
  by: { id: string };
  chart: Chart;
  amount: number;
  start(): Start;
}

const MINE_STEP = 20;
const BUSTER_STEP = 40;
const MINE_ORDER = ["body", "rightArm", "leftArm", "head"];

/** The hit at its own location, and the same points again, or some of them, at others. */
function repeated({ scale }: Damage, location: string, amount: number, others: Share[]): Share[] {
  const overlap = { most: amount, scale };
  return [{ location, amount, overlap }, ...others.map((share) => ({ ...share, overlap, stray: true }))];
}

function single({ start, amount }: Impact): Share[] {
  return [{ location: start().location, amount }];
}

/** Full damage to the first location, and half to each face of the chart within `distance` of it. No wrap-around. */
const splash =
  (distance: number) =>
  ({ damage, by, chart, amount, start }: Impact): Share[] => {
    const { location, face } = start();
    const beside = chart.filter((_row, index) => face && index + 1 !== face && Math.abs(index + 1 - face) <= distance);
    const half = Math.floor(amount / 2);
    const others = beside.map((row) => ({ location: rollAmongLocations(damage.play, by, row), amount: half }));
    return repeated(damage, location, amount, others);
  };

/** The second location that a horizontal sweep strikes, given the first. */
function sweptWith({ damage: { play, victim }, by }: Impact, location: string): string | undefined {
  const at = (part: string) => actualLocation(victim, part);
  const [arms, legs] = [[at("leftArm"), at("rightArm")], [at("leftLeg"), at("rightLeg")]]; // prettier-ignore
  if (location === MAIN_BODY) return rollAmongLocations(play, by, [...new Set(arms)]);
  if (legs.includes(location)) return legs.find((leg) => leg !== location);
  if (location !== at("head")) return MAIN_BODY;
  const shoulder = isMachine(victim) ? partAt(victim, victim.system.hitChart.shoulder).id : MAIN_BODY;
  return shoulder === MAIN_BODY ? undefined : shoulder;
}

function sweep(impact: Impact): Share[] {
  const { location } = impact.start();
  const other = sweptWith(impact, location);
  if (!other || other === location) return [{ location, amount: impact.amount }];
  return [
    { location, amount: Math.ceil(impact.amount / 2) },
    { location: other, amount: Math.floor(impact.amount / 2) },
  ];
}

/** Gives each location in turn up to `step` points, and whatever remains to the location `rest`. */
function fillInOrder(locations: readonly string[], step: number, amount: number, rest: string): Share[] {
  const shares = locations.map((location, index) => ({ location, amount: Math.min(step, amount - index * step) }));
  return [...shares, { location: rest, amount: amount - locations.length * step }];
}

function mine({ damage, amount }: Impact): Share[] {
  const each = Math.min(amount, MINE_STEP);
  const legs = repeated(damage, "leftLeg", each, [{ location: "rightLeg", amount: each }]);
  return [...legs, ...fillInOrder(MINE_ORDER, MINE_STEP, amount - MINE_STEP, "body")];
}

function buster({ chart, amount, start }: Impact): Share[] {
  const { location, face = 1 } = start();
  const above = chart.slice(0, face - 1).flatMap((row) => row.slice(0, 1));
  const locations = [...new Set([location, ...above.toReversed()])];
  return fillInOrder(locations, BUSTER_STEP, amount, locations.at(-1) ?? location);
}

function locationsIn(victim: Fighter): readonly string[] {
  return isMachine(victim) ? partsOf(victim).flatMap((part) => (isDestroyed(part) ? [] : part.id)) : BODY_PARTS;
}

function everywhere({ damage, amount }: Impact): Share[] {
  const others = locationsIn(damage.victim).flatMap((location) => (location === MAIN_BODY ? [] : { location, amount }));
  return repeated(damage, MAIN_BODY, amount, others);
}

/** The spreads that repeat a hit's points. The others only divide them. */
export const REPEATING: readonly Spread[] = ["splash", "flechette", "shot", "mine", "highExplosive"];

export const LAYOUTS: Record<Spread, (impact: Impact) => Share[]> = {
  single,
  concussion: single,
  miniGun: sweep,
  sweep,
  splash: splash(2),
  flechette: splash(2),
  shot: splash(1),
  mine,
  buster,
  highExplosive: everywhere,
};
