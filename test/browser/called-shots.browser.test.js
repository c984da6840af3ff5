import { afterAll, beforeAll, expect, test } from "vitest";
import { allPresets } from "../../src/rules/registry.ts";
import { ADA, BRAM, d20 } from "../support/actors.ts";
import {
  closeWindows,
  lastCard,
  openGame,
  openSheet,
  press,
  roll,
  start,
  stateOf,
  target,
  withActor,
} from "../support/game.ts";
import { rig } from "../support/table.ts";

const rules = allPresets().find(({ id }) => id === "calledShots").options;
const profiles = { main: { damage: "5", scale: "sdc" } };
const CARBINE = { name: "Carbine", type: "gun", system: { technology: "ballistic", profiles } };
const ACTORS = [
  { ...ADA, items: [CARBINE] },
  { ...BRAM, system: { ...BRAM.system, sdc: { value: 0, max: 40 } }, items: [] },
];

let game, gm, ada, bram;
beforeAll(async () => {
  game = await openGame({ actors: ACTORS, players: 2 });
  ({ gm, player1: ada, player2: bram } = game);
  await gm.evaluate((rules) => game.settings.set("leyfall", "rules", rules), rules);
  await game.table.settled();
});
afterAll(() => game?.close());

const outcome = (page) => lastCard(page).locator(".lf-outcome").allInnerTexts();

/** Her aimed bonus is +3. */
async function fire(natural, values) {
  await target(ada, "Bram");
  await rig(ada, d20(natural));
  await start(ada, "Ada", { kind: "attack", item: "Carbine" });
  await roll(ada, values);
  await game.idle();
}

test("a shot to the heart bleeds, until first aid from the sheet stops it", async () => {
  await fire(15, { bodySpot: "heart" });
  await press(bram, "none");
  await game.idle();
  expect(await outcome(ada)).toEqual(["Hit: 5 S.D.C., ×2 to hit points, now Bleeding"]);
  expect((await stateOf(gm, "Bram")).system.hp.value).toBe(20);

  const panel = (await openSheet(bram, "Bram")).locator(".called-wounds");
  expect(await panel.innerText()).toContain("Bleeding: 1 H.P. a melee");
  await rig(bram, [[100, 25]]);
  await panel.getByRole("button", { name: "Stop bleeding" }).click();
  await roll(bram);
  await game.idle();
  expect((await stateOf(gm, "Bram")).conditions).toEqual([]);
  await expect.poll(() => panel.count()).toBe(0);
  await closeWindows(bram);
});

test("the GM alone says that a knee is severed, and the sheet keeps the wound until it is healed", async () => {
  await fire(13, { location: "leftLeg", bodySpot: "knee" });
  await press(bram, "none");
  await game.idle();
  expect(await lastCard(bram).locator("[data-choice]").count()).toBe(0);
  await Promise.all([rig(gm, [[4, 3]]), rig(bram, [[4, 3]])]);
  await press(gm, "yes");
  await game.idle();

  const prowess = () => withActor(gm, "Bram", ({ fighter }) => fighter.derived.stats.pp.map(({ value }) => value));
  const panel = (await openSheet(bram, "Bram")).locator(".called-wounds");
  expect(await panel.innerText()).toContain("Knee (Left leg) severed P.P. −3");
  expect(await prowess()).toEqual([10, -3]);
  await panel.getByRole("button", { name: /^Heal/ }).click();
  await roll(bram);
  await game.idle();
  expect(await prowess()).toEqual([10]);
  await closeWindows(bram);
});

test("cover sets the number to hit, and is shot away", async () => {
  await start(bram, "Bram", { kind: "takeCover" });
  await roll(bram, { cover: "threeQuarterCover", coverPoints: 5 });
  await game.idle();
  await fire(10);
  expect(await outcome(ada)).toEqual(["Miss, the cover takes 5 S.D.C., the cover is destroyed"]);
  expect((await stateOf(gm, "Bram")).conditions).toEqual([]);
});
