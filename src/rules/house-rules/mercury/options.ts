import { choiceOption, toggleOption, type When } from "../../engine/options.ts";

/** The options that more than one rule reads. The rest sit beside their rules. */
export const attributeScale = choiceOption({ id: "attributeScale", group: "mercuryAttributes" }, [
  "classic",
  "mercury",
]);
export const taskDifficulty = toggleOption({ id: "taskDifficulty", group: "mercurySkills" }, false);
export const skillGrowth = choiceOption({ id: "skillGrowth", group: "mercurySkills" }, ["level", "used", "points"]);
export const specialties = toggleOption({ id: "specialties", group: "mercurySkills" }, false);
export const mergedSkills = toggleOption({ id: "mergedSkills", group: "mercurySkills" }, false);

export const onMercuryScale: When = (options) => attributeScale.of(options) === "mercury";
export const growsByPoints: When = (options) => skillGrowth.of(options) === "points";

/** The Mercury scale gives the old bonuses this many points sooner. */
export const SCALE_SHIFT = 4;
const FIRST_CLASSIC_BONUS = 16;

/** The score on the Mercury scale that has a classic score's bonuses. */
export function toMercuryScale(score: number): number {
  return score >= FIRST_CLASSIC_BONUS ? score - SCALE_SHIFT : score;
}
