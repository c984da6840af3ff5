import { choiceOption, type When } from "../../engine/options.ts";
import { callsInDetail } from "../shared-options.ts";

export const locationWounds = choiceOption({ id: "locationWounds", group: "calledShots", shown: callsInDetail }, [
  "called",
  "all",
  "none",
]);
export const woundsByLocation: When = (options) => callsInDetail(options) && locationWounds.of(options) !== "none";
