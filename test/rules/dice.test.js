import { expect, test } from "vitest";
import { damageScale, parseDice, printDice } from "../../src/rules/dice/parse.ts";
import { english } from "../support/english.ts";

test.each([
  ["1D4x10", 10, 40, "1d4*10"],
  ["2D6×10+15", 35, 135, "2d6*10+15"],
  ["d%", 1, 100, "1d100"],
  ["D20", 1, 20, "1d20"],
  ["10 x 2d6", 20, 120, "2d6*10"],
  ["(1D6+2)x3", 9, 24, "1d6*3+6"],
  ["3D6 − 2D4 - 1", -6, 15, "3d6-2d4-1"],
  ["-1D4x10", -40, -10, "-1d4*10"],
  ["+1D6+1", 2, 7, "1d6+1"],
  ["1D6x1,000", 1000, 6000, "1d6*1000"],
  ["3x4", 12, 12, "12"],
  ["0", 0, 0, "0"],
  ["1D1", 1, 1, "1d1"],
  ["1000D1000x10", 10_000, 10_000_000, "1000d1000*10"],
  ["1".padStart(100, "0"), 1, 1, "1"],
])("%s runs from %i to %i", (text, min, max, formula) => {
  expect(parseDice(text)).toMatchObject({ min, max, formula, mean: (min + max) / 2 });
});

test("a unit gives the scale, which overrules the one beside the dice", () => {
  const texts = ["4D6 M.D.", "4d6 mdc", "4D6 Mega-Damage", "4D6 S.D.C.", "4D6"];
  expect(texts.map((text) => parseDice(text).scale)).toEqual(["md", "md", "md", "sdc", undefined]);
  expect(["1 M.D.", "1"].map((damage) => damageScale({ damage, scale: "sdc" }))).toEqual(["md", "sdc"]);
  expect(printDice("2d6 * 10 + 15")).toBe("2D6×10+15");
});

test.each([
  [" ", "The dice are empty"],
  [undefined, "The dice are empty"],
  ["1".padStart(101, "0"), "at most 100 characters"],
  ["2D6 ish", "“ish” cannot be read"],
  ["0D6", "rolls no dice"],
  ["1D0", "a die has 1 to 1000 sides"],
  ["1D1001", "a die has 1 to 1000 sides"],
  ["600D6+401D6", "too many dice: at most 1000"],
  ["1D6x1D6", "multiplies dice by dice"],
  ["1D6x0", "by zero"],
  ["10000001", "at most 10000000"],
  ["1-1D2x5000001", "is too large"],
  ["1D6+", "missing a number"],
  ["(1D6", "a bracket without its partner"],
  ["1D6)", "a bracket without its partner"],
  ["1D6 (2)", "needs +, - or x"],
])("%j is refused, naming the cause", (text, cause) => {
  let refusal;
  try {
    parseDice(text);
  } catch (error) {
    refusal = error;
  }
  expect(english(refusal)).toContain(cause);
});
