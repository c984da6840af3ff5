import { expect, test } from "vitest";
import { packEntries } from "../../scripts/pack-documents.ts";
import { readText } from "../../src/importers/index.ts";
import { ItemLibrary } from "../../src/importers/mapping/item-library.ts";
import { planOf } from "../../src/importers/mapping/plan.ts";
import { autoDodgeTerms } from "../../src/rules/close-combat/auto-dodge.ts";
import { derive } from "../../src/rules/engine/derive.ts";
import { statOf } from "../../src/rules/fighter.ts";
import { useTranslations } from "../../src/rules/localize.ts";
import { total } from "../../src/rules/message.ts";
import { rulebook } from "../../src/rules/registry.ts";
import { makeActor, makeItem } from "../../src/rules/shapes/make.ts";
import { sentenceFor } from "../support/english.ts";

useTranslations(sentenceFor);
const book = rulebook({});
const library = new ItemLibrary((await packEntries("training")).map(makeItem));

const sketchOf = (text, kind) => planOf(readText(text, { kind }).entries[0], { book, library, dice: "average" }).sketch;
const fighterOf = (bonuses, kind) => {
  const block = `Rook\nLevel: 4\nAttributes: M.E. 20, P.P. 20, P.E. 20\nHP: 30\nHand to Hand: Expert\nBonuses: ${bonuses}`;
  return derive(book, makeActor(sketchOf(block, kind)));
};

test.each([
  ["npc", 7, 4],
  ["npc", 2, 9],
  ["character", 7, 4],
  ["character", 2, 9],
  ["character", 7, 1],
  ["character", 7, 0],
])("an imported %s with +%i to dodge keeps its +%i to automatic dodge", (kind, dodge, automatic) => {
  const fighter = fighterOf(`+${dodge} to dodge, +${automatic} to automatic dodge`, kind);
  expect([statOf(fighter, "dodge"), total(autoDodgeTerms(fighter))]).toEqual([dodge, automatic]);
  expect(fighter.items.at(-1).name).toBe("Automatic dodge");
  expect(fighter.system.notes).not.toMatch(/dodge/i);
});

test("an automatic dodge with a penalty is the ordinary dodge, and none is made up", () => {
  const fighter = fighterOf("+5 to dodge, -1 to automatic dodge", "npc");
  expect([total(autoDodgeTerms(fighter)), fighter.system.notes]).toEqual([5, expect.stringContaining("-1")]);
  expect(autoDodgeTerms(fighterOf("+5 to dodge", "npc"))).toBeUndefined();
});

const SAVES = "+3 to save vs mind control, +5 to save vs possession, +2 to save vs disease and pain";

test.each(["npc", "character"])("an imported %s has its saves as printed", (kind) => {
  const fighter = fighterOf(`+1 to strike, ${SAVES}`, kind);
  const saves = ["mindControl", "possession", "disease", "pain"].map((save) => statOf(fighter, save));
  expect(saves).toEqual([3, 5, 2, 2]);
});

test("a class has both as rows", () => {
  const { effects } = sketchOf(`Runner\nBonuses: +2 to automatic dodge, ${SAVES}`, "class").system;
  const amounts = Object.fromEntries(Object.values(effects).map(({ stat, amount }) => [stat, amount]));
  expect(amounts).toEqual({ autoDodge: 2, mindControl: 3, possession: 5, disease: 2, pain: 2 });
});
