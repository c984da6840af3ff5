import { choiceOption, numberOption, toggleOption } from "../../engine/options.ts";

export const grenadeFuses = toggleOption({ id: "grenadeFuses", group: "fusedGrenades" }, false);

const optionInfo = { group: "fusedGrenades", shown: grenadeFuses.of };

/** A round, here, is one pass through the initiative order. */
export const countsInRound = numberOption({ id: "countsInRound", ours: true, ...optionInfo }, 20, 2, 100);
export const grenadeSpotting = choiceOption({ id: "grenadeSpotting", ...optionInfo }, ["usual", "perception", "skill"]);
export const spotNumber = numberOption({ id: "spotNumber", ...optionInfo }, 20, 1, 40);
export const spotDistance = numberOption({ id: "spotDistance", ours: true, ...optionInfo }, 60, 0, 1000);
export const actionDice = toggleOption({ id: "lf-actionDice", group: "fusedGrenades" }, false);
export const fuseErrors = choiceOption(
  { id: "fuseErrors", ours: true, ...optionInfo, shown: (rules) => grenadeFuses.of(rules) && !actionDice.of(rules) },
  ["asked", "rolled"],
);

export const FUSE_OPTIONS = [grenadeFuses, countsInRound, grenadeSpotting, spotNumber, spotDistance, fuseErrors];
