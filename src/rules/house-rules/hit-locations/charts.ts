import { numbersOption, type RuleOptions } from "../../engine/options.ts";
import type { Play } from "../../engine/play.ts";
import { phrase, type Localizable } from "../../message.ts";
import type { Fighter } from "../../fighter.ts";
import { isMachine, type Machine } from "../../machines/crew.ts";
import { isDestroyed, isWalker, locationsOf, MAIN_BODY, partAt, partsOf } from "../../machines/locations.ts";
import { FACES } from "./fields.ts";
import { locationRoll } from "./options.ts";

/** For each face of the d10, the locations that it may strike. A further die picks among several. */
export type Chart = readonly (readonly string[])[];

// prettier-ignore
const HUMANOID: Chart = [
  "head", "leftArm", "rightArm", "body", "body", "body", "leftLeg", "leftLeg", "rightLeg", "rightLeg",
].map((part) => [part]);

const WALKER = ["powerPlant", "head", "arm", "body", "leftLeg", "rightLeg"];
const CRAFT = ["powerPlant", "sensors", "weapon", "body", "propulsion"];

/** An option that holds a chart. Each of its numbers is the highest face of the d10 that gives that row. */
function chartOption(id: string, rows: string[], initial: number[]) {
  const optionInfo = { id, group: "hitLocations", ours: true, shown: locationRoll.of };
  const columns = rows.map((row) => `Chart.${row}`);
  return { rows, option: numbersOption(optionInfo, columns, initial, { die: FACES.length }) };
}

const CHARTS = {
  walker: chartOption("walkerChart", WALKER, [1, 2, 3, 6, 8, 10]),
  foeRobot: chartOption("foeRobotChart", WALKER, [3, 4, 5, 6, 8, 10]),
  craft: chartOption("craftChart", CRAFT, [1, 2, 4, 8, 10]),
  foeShip: chartOption("foeShipChart", CRAFT, [3, 4, 5, 8, 10]),
};
export const CHART_OPTIONS = Object.values(CHARTS).map(({ option }) => option);

/** A giant robot or a ship that no player character pilots uses a chart that hits its power plant more often. */
function chartKind(machine: Machine): keyof typeof CHARTS {
  const foe = machine.derived.operator?.type !== "character";
  if (foe && machine.system.kind === "robot") return "foeRobot";
  if (foe && machine.system.kind === "spacecraft") return "foeShip";
  return isWalker(machine) ? "walker" : "craft";
}

/** What each face stands for on a machine that has no chart of its own: a role, a leg or the main body. */
export function usualRows(machine: Machine, options: RuleOptions): string[] {
  const { rows, option } = CHARTS[chartKind(machine)];
  return FACES.map((_face, index) => rows[option.of(options).findIndex((most) => index < most)] ?? MAIN_BODY);
}

/** The locations that a row of the chart can strike. If the machine lacks or has lost them, the main body is hit. */
function intactLocationsFor(machine: Machine, row: string): string[] {
  const parts = locationsOf(machine).filter((part) => part.role === row && !isDestroyed(part));
  return parts.length ? parts.map(({ id }) => id) : [partAt(machine, row).id];
}

export function chartFor(victim: Fighter, options: RuleOptions): Chart {
  if (!isMachine(victim)) return HUMANOID;
  const [usual, known] = [usualRows(victim, options), partsOf(victim).map(({ id }) => id)];
  return FACES.map((face, index) => {
    const own = victim.system.hitChart.faces[face];
    return known.includes(own) ? [partAt(victim, own).id] : intactLocationsFor(victim, usual[index] ?? MAIN_BODY);
  });
}

export function rollAmongLocations(play: Play, by: { id: string }, locations: readonly string[] = []): string {
  return locations[locations.length > 1 ? play.die("whichLocation", by, locations.length) - 1 : 0] ?? MAIN_BODY;
}

/** The location that a strike really hits. On a machine that lacks or has lost the part, this is the main body. */
export function actualLocation(victim: Fighter, location: string): string {
  return isMachine(victim) ? partAt(victim, location).id : location;
}

export function locationName(victim: Fighter, location: string): Localizable {
  return isMachine(victim) ? partAt(victim, location).name : phrase(`Location.${location}`);
}
