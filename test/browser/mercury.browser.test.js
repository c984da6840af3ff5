import { afterAll, beforeAll, expect, test } from "vitest";
import { allPresets } from "../../src/rules/registry.ts";
import { ADA, BRAM, d6, THUG } from "../support/actors.ts";
import {
  closeWindows,
  dialogOf,
  lastCard,
  openGame,
  openSheet,
  press,
  roll,
  start,
  stateOf,
  target,
} from "../support/game.ts";
import { rig } from "../support/table.ts";

const rules = allPresets().find(({ id }) => id === "mercury").options;
const MECHANIC = { name: "Mechanic", type: "skill", system: { key: "mechanic", base: 43, practice: { points: 4 } } };
const ACTORS = [
  { ...ADA, items: [...ADA.items, MECHANIC] },
  { ...BRAM, system: { ...BRAM.system, bonuses: { dodge: 1, parry: 6 } } },
  THUG,
];

let game, gm, ada, bram;
beforeAll(async () => {
  game = await openGame({ actors: ACTORS, players: 2 });
  ({ gm, player1: ada, player2: bram } = game);
  await gm.evaluate((rules) => game.settings.set("leyfall", "rules", rules), { ...rules, knockdown: false });
  await game.table.settled();
});
afterAll(() => game?.close());

const outcome = (page) => lastCard(page).locator(".lf-outcome").allInnerTexts();

test("a shot is one percentile roll against Defense, and armour resists it", async () => {
  await target(ada, "Bram");
  await start(ada, "Ada", { kind: "attack", item: "Rifle" });
  // 60 at short range, less 10 for a P.P. of 10. Ada cannot see the dodge bonus that takes off 5 more.
  await expect
    .poll(() => dialogOf(ada).innerText())
    .toContain("The chance to hit Bram is 50%, if they have no bonuses");
  await Promise.all([rig(ada, [[100, 45], ...d6(6, 5)]), rig(gm, d6(6, 5))]);
  await roll(ada, { mode: "snap" });
  await game.idle();

  expect(await outcome(bram)).toEqual(["Hit: 11 M.D."]);
  expect((await stateOf(gm, "Bram")).items.Plate.locations.body.value).toBe(77);
  const figures = (await openSheet(bram, "Bram")).locator(".mercury-figures");
  expect(await figures.locator("[data-figure=defense] b").innerText()).toBe("+15%");
  expect(await figures.locator("[data-figure=resistance] b").innerText()).toBe("7");
  await closeWindows(bram);
});

test("a defender declares a parry before seeing the roll", async () => {
  await target(ada, "Bram");
  await rig(ada, [[100, 57]]);
  await start(ada, "Ada", { kind: "attack", item: "Sabre" });
  await roll(ada);
  await game.idle();
  expect(await lastCard(bram).textContent()).toContain("65% chance of being hit");
  expect(await lastCard(bram).locator(".lf-card").textContent()).not.toContain("57");

  await press(bram, "parry");
  await game.idle();
  expect(await outcome(ada)).toEqual(["Parried"]);
});

test("a skill earns points, which only the GM can reconcile, and undo gives them back", async () => {
  await rig(ada, [[100, 2]]);
  await start(ada, "Ada", { kind: "skill", item: "Mechanic" });
  await roll(ada, { difficulty: "difficult" });
  await game.idle();
  expect(await outcome(ada)).toEqual(["Outstanding success: 2 against 21%, earns 2 points"]);

  const panelOf = async (page) => {
    const sheet = await openSheet(page, "Ada");
    await sheet.locator("[data-action=tab][data-tab=skills]").click();
    return sheet.locator(".mercury-practice");
  };
  const [hers, theirs] = [await panelOf(ada), await panelOf(gm)];
  expect(await hers.locator("tbody tr > *").allInnerTexts()).toEqual(["Mechanic", "43%", "6", "+3%"]);
  expect(await hers.locator("button").count()).toBe(0);
  await theirs.getByRole("button", { name: "Reconcile" }).click();
  const practice = async () => (await stateOf(ada, "Ada")).items.Mechanic.practice;
  await expect.poll(practice).toMatchObject({ points: 0, gained: 3 });

  await Promise.all([closeWindows(gm), closeWindows(ada), game.idle()]);
  await press(gm, "undoAll");
  await expect.poll(practice).toMatchObject({ points: 6, gained: 0 });
});

test("going back to Core hides it all, and rewrites nothing", async () => {
  await game.idle();
  const before = await stateOf(gm, "Ada");
  await gm.evaluate(() => game.settings.set("leyfall", "rules", {}));
  await game.idle();
  const sheet = await openSheet(ada, "Ada");
  expect(await sheet.locator("[class*=mercury-], [name*=naturalCaps]").count()).toBe(0);
  expect(await stateOf(gm, "Ada")).toEqual(before);
});
