import { expect, test } from "vitest";
import { usableOverride } from "../../../src/rules/shapes/usable.ts";
import { coreFight, MAX_ROLLS, person } from "../../support/core-fight.ts";
import { bout, HIT } from "../bout.js";

test.each([
  ["level", 3.6, 1, 4],
  ["armorRating", 99, 0, 30],
  ["armorRating", NaN, 0, undefined],
  ["armorRating", "12x", 0, undefined],
  ["strength", "robotic", "ordinary", "robotic"],
  ["strength", "ordinaryrobotic", "ordinary", "robotic"],
  ["strength", "mighty", "ordinary", undefined],
  ["traits", ["flying"], [], ["flying"]],
  ["traits", "flying", [], undefined],
  ["autoDefend", true, false, true],
  ["format", 9, 2, undefined],
  ["hp", 5, { value: 1, max: 1 }, undefined],
  ["running", [], [], undefined],
  ["nothing", 1, undefined, undefined],
])("an effect that makes %s into %j", (path, value, stored, usable) => {
  expect(usableOverride("npc", path, value, stored)).toEqual(usable);
});

test("the rules read overridden fields, and neither a card nor its undo stores them", () => {
  const table = bout({ attributes: { ps: 20 } }, { mdc: { value: 50, max: 50 } });
  table.actor("Ann").overrides = { strength: "supernatural", traits: ["trained", "flying"], level: 9 };
  const stored = structuredClone(table.actor("Ann").system);
  const punch = table.attack({}, HIT, MAX_ROLLS);
  expect(punch.blow).toMatchObject({ dice: "1D6", scale: "md" });
  expect(table.actor("Ann").system).toEqual(stored);
  punch.undo();
  expect(table.actor("Ann").system).toEqual(stored);
});

test("damage to an overridden pool moves the stored one by as much", () => {
  const table = bout();
  table.actor("Bob").overrides = { "sdc.value": 110 };
  const punch = table.attack({}, { ...HIT, damage: 3 }, MAX_ROLLS);
  expect(table.actor("Bob").system.sdc.value).toBe(97);
  punch.undo();
  expect(table.actor("Bob").system.sdc.value).toBe(100);
});

test("a rule that clears an overridden count leaves the stored one in range, so its undo is exact", () => {
  const table = coreFight([person("Ann", { exertion: 1 })]);
  table.actor("Ann").overrides = { exertion: 5 };
  const rest = table.play({ kind: "rest" }, {}, MAX_ROLLS);
  expect(table.actor("Ann").system.exertion).toBe(0);
  rest.undo();
  expect(table.actor("Ann").system.exertion).toBe(1);
});
