import { currentRulebook } from "../../platform/settings.ts";
import { localize, t } from "../../platform/localize.ts";
import { usualRows } from "../../rules/house-rules/hit-locations/charts.ts";
import { FACES } from "../../rules/house-rules/hit-locations/fields.ts";
import { firesInPatterns, fliesShips, locationRoll } from "../../rules/house-rules/hit-locations/options.ts";
import { hullOver, isAdrift } from "../../rules/house-rules/hit-locations/spacecraft.ts";
import { isMachine } from "../../rules/machines/crew.ts";
import { locationsOf, partsOf, type Part } from "../../rules/machines/locations.ts";
import type { Panel } from "../feature.ts";

function choicesFor(parts: Part[], picked: string) {
  return parts.map(({ id, name }) => ({ id, label: localize(name), selected: id === picked }));
}

/** The hit chart needs a panel, because its choices are the machine's own locations and a shape's are fixed. */
export const CHART_PANEL: Panel = {
  id: "hitChart",
  types: ["machine"],
  when: locationRoll.of,
  place: "details",
  template: "hit-locations/chart",
  context(_document, machine) {
    if (!isMachine(machine)) return undefined;
    const { options } = currentRulebook();
    const { faces, shoulder } = machine.system.hitChart;
    const usual = usualRows(machine, options);
    return {
      faces: FACES.map((id, index) => ({
        id,
        face: index + 1,
        label: t("Chart.Face", { face: index + 1 }),
        usual: t("Chart.Usual", { row: t(`Chart.${usual[index] ?? "body"}`) }),
        choices: choicesFor(partsOf(machine), faces[id]),
      })),
      shoulder:
        firesInPatterns(options) && machine.system.kind !== "spacecraft" && choicesFor(locationsOf(machine), shoulder),
    };
  },
};

export const HULL_PANEL: Panel = {
  id: "shipHull",
  types: ["machine"],
  when: fliesShips,
  place: "fight",
  template: "hit-locations/hull",
  context(_document, ship) {
    if (!isMachine(ship) || ship.system.kind !== "spacecraft") return undefined;
    const { crew } = ship.system.ship;
    const parts = partsOf(ship).map((part) => {
      const own = { value: Math.max(0, part.pool.value), max: part.max };
      const layers = part.role === "powerPlant" ? { hull: own } : { hull: hullOver(ship, part), structure: own };
      return { name: localize(part.name), ...layers, open: layers.hull.value === 0 };
    });
    return { parts, crew: crew.max > 0 && t("Ship.Crew", crew), adrift: isAdrift(ship) };
  },
};
