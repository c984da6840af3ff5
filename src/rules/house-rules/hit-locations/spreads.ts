import type { Scale } from "../../dice/parse.ts";
import type { Fighter } from "../../fighter.ts";
import { isMachine } from "../../machines/crew.ts";
import { isDestroyed, MAIN_BODY, partAt, partsOf } from "../../machines/locations.ts";
import { powerFieldOf } from "../../powers/power-fields.ts";
import { wornArmor } from "../../protection/armor.ts";
import { convertScale, type Damage } from "../../protection/damage.ts";
import { BODY_PARTS } from "../../protection/fields.ts";
import { raisedForcefield } from "../../protection/forcefields.ts";
import { rollAmongLocations, actualLocation, type Chart } from "./charts.ts";
import type { Spread } from "./fields.ts";

export type Share = Damage["shares"][number];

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
    return [
      { location, amount },
      ...beside.map((row) => ({ location: rollAmongLocations(damage.play, by, row), amount: half })),
    ];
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

function mine({ amount }: Impact): Share[] {
  const legs = ["leftLeg", "rightLeg"].map((location) => ({ location, amount: Math.min(amount, MINE_STEP) }));
  return [...legs, ...fillInOrder(MINE_ORDER, MINE_STEP, amount - MINE_STEP, "body")];
}

function buster({ chart, amount, start }: Impact): Share[] {
  const { location, face = 1 } = start();
  const above = chart.slice(0, face - 1).flatMap((row) => row.slice(0, 1));
  const locations = [...new Set([location, ...above.toReversed()])];
  return fillInOrder(locations, BUSTER_STEP, amount, locations.at(-1) ?? location);
}

/** The locations with points of their own. A bare body, or a suit with one pool, counts as one location. */
function separateParts(victim: Fighter): readonly string[] {
  if (isMachine(victim)) return partsOf(victim).flatMap((part) => (isDestroyed(part) ? [] : part.id));
  const listed = wornArmor(victim)?.system.locations;
  return BODY_PARTS.filter((part) => part === "body" || (listed?.[part].max ?? 0) > 0);
}

/** The damage left after forcefields. Each is one pool, so it absorbs the blast once and not once per location. */
function damagePastForcefields({ play, victim, scale }: Damage, amount: number): number {
  const forcefield = raisedForcefield(victim)?.system;
  const pools = [forcefield && { value: forcefield.capacity.value, scale: forcefield.scale }, powerFieldOf(victim)];
  const stops = (pool: { value: number; scale: Scale }) =>
    pool.scale === "sdc" && scale === "md" ? 0 : convertScale(pool.value, pool.scale, scale, play.book.options);
  return pools.reduce((left, pool) => left - (pool ? stops(pool) : 0), amount);
}

function everywhere({ damage, amount }: Impact): Share[] {
  const others = separateParts(damage.victim).filter((location) => location !== MAIN_BODY);
  const through = damagePastForcefields(damage, amount);
  return [{ location: MAIN_BODY, amount }, ...others.map((location) => ({ location, amount: through }))];
}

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
