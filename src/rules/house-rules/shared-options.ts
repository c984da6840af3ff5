/** The options that more than one house-rule set reads. No set imports another, so they are declared here. */
import { choiceOption, toggleOption, type When } from "../engine/options.ts";

export const attackRoll = choiceOption({ id: "attackRoll", group: "mercuryCombat" }, ["d20", "ranged", "percentile"]);

export const shootsByPercent: When = (options) => attackRoll.of(options) !== "d20";

export const coverRule = choiceOption({ id: "coverRule", group: "cover" }, ["penalty", "threshold", "percent"]);

export const calledLocations = choiceOption({ id: "calledLocations", group: "calledShots" }, ["flat", "detailed"]);

export const callsInDetail: When = (options) => calledLocations.of(options) === "detailed";

export const alertness = toggleOption({ id: "alertness", group: "calledShots" }, false);
