import {
  choiceOption,
  numbersOption,
  linesOption,
  numberOption,
  toggleOption,
  type Option,
} from "../engine/options.ts";
import { phrase } from "../message.ts";

const group = "building";

export const attributeDice = choiceOption({ id: "attributeDice", group }, ["classic", "plain", "fourDice"]);
export const threeColumns = toggleOption({ id: "threeColumns", group });
export const blindColumns = toggleOption({ id: "blindColumns", group, shown: threeColumns.of }, false);
export const highScores = numberOption({ id: "highScores", group }, 8, 0, 8);
export const highScore = numberOption(
  { id: "highScore", group, shown: (options) => highScores.of(options) < highScores.initial },
  19,
  1,
  100,
);
export const mutations = toggleOption({ id: "mutations", group });
export const MOST_MUTATIONS = 1000;
export const mutationTable: Option<string[]> = {
  ...linesOption({ id: "mutationTable", group, ours: true, shown: mutations.of }),
  flawIn: ({ length }) => (length > MOST_MUTATIONS ? phrase("Flaw.TooLong", { most: MOST_MUTATIONS }) : undefined),
};
export const everymanSkills = toggleOption({ id: "everymanSkills", group }, false);

const USUAL_EXPERIENCE = [2, 4.5, 9, 16, 25, 36, 50, 70, 95, 125, 165, 215, 275, 345].map((step) => step * 1000);

export const experienceTable = numbersOption(
  { id: "experienceTable", group, ours: true },
  USUAL_EXPERIENCE.map((_points, index) => String(index + 2)),
  USUAL_EXPERIENCE,
  { min: 1, order: "rising" },
);

export const BUILDING_OPTIONS = [
  attributeDice,
  threeColumns,
  blindColumns,
  highScores,
  highScore,
  mutations,
  mutationTable,
  everymanSkills,
  experienceTable,
];
