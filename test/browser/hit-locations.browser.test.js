import { afterAll, beforeAll, expect, test } from "vitest";
import patterned from "../../packs/armory/patterned.ts";
import { pick } from "../../packs/pick.ts";
import spacecraft from "../../packs/samples/spacecraft.ts";
import { allPresets } from "../../src/rules/registry.ts";
import { ADA, d20, d6, full } from "../support/actors.ts";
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
  withActor,
} from "../support/game.ts";
import { rig, unrolled } from "../support/table.ts";
import { gun, suit } from "../rules/hit-locations/gunfight.js";

const RULES = { ...allPresets().find(({ id }) => id === "hitLocations").options, knockdown: false };
const ACTORS = [
  { ...ADA, items: [{ ...gun("2D6", { frame: "shotgun" }), name: "Shotgun" }, ...pick(patterned, "Tin Opener")] },
  { name: "Guard", type: "npc", system: { hp: full(30), bonuses: { dodge: -10 } }, items: [suit(200)], at: [[8, 2]] },
  { ...spacecraft[0], name: "Cutter", at: [[12, 6]] },
];

let game, gm, ada;
beforeAll(async () => {
  game = await openGame({ actors: ACTORS, settings: { rules: RULES } });
  ({ gm, player1: ada } = game);
});
afterAll(() => game?.close());

async function openItem(page, name, item) {
  const render = async (actor, item) => (await actor.items.getName(item).sheet.render({ force: true })).element.id;
  return page.locator(`[id="${await withActor(page, name, render, item)}"]`);
}

test("a player's shot spreads over the chart, and undo takes it all back", async () => {
  const before = await stateOf(gm, "Guard");
  await target(ada, "Guard");
  await rig(ada, [...d20(15), ...d6(6, 4), [10, 6]]);
  await start(ada, "Ada", { kind: "attack", item: "Shotgun" });
  await roll(ada, { spread: "shot" });
  await game.idle();
  expect(await unrolled(ada)).toEqual([]);
  expect(await lastCard(ada).innerText()).toContain("Hit across 2 locations: 20 M.D.");
  expect((await stateOf(gm, "Guard")).items.Suit.locations).toMatchObject({
    body: { value: 185 },
    leftLeg: { value: 195 },
  });
  await press(gm, "undoAll");
  await game.idle();
  expect(await stateOf(gm, "Guard")).toEqual(before);
});

test("the GM edits a ship's chart, and a missile that gets past its point defence breaches that hull", async () => {
  const sheet = await openSheet(gm, "Cutter");
  await sheet.locator(".lf-tabs [data-tab=details]").click();
  await sheet.getByLabel("Face 7 of the d10").selectOption("mast");
  await game.idle();
  await target(ada, "Cutter");
  // Nobody knows that the missile arrives until the point defence has rolled, so the referee throws the later dice.
  await rig(gm, [...d20(1), [4, 3], [4, 2], [10, 7]]);
  await rig(ada, d20(19));
  await start(ada, "Ada", { kind: "attack", item: "Tin Opener" });
  await roll(ada, { unaware: true });
  await game.idle();
  expect(await lastCard(gm).innerText()).toContain("hull breached (Sensor mast)");
  await sheet.locator(".lf-tabs [data-tab=fight]").click();
  // 50 less 10 of armour takes the hull's 30, and 10 of the structure.
  await expect
    .poll(() => sheet.locator(".ship-hull tr", { hasText: "Sensor mast" }).innerText())
    .toMatch(/0 \/ 30\s+50 \/ 60/);
  expect(await sheet.locator(".ship-hull").innerText()).toContain("Crew: 10 of 12");
});

test("back under the Core rules, none of these controls is shown and nothing stored has changed", async () => {
  const shotgun = await openItem(gm, "Ada", "Shotgun");
  expect(await shotgun.locator('[name="system.pattern.spread"]').count()).toBe(1);
  const before = (await stateOf(gm, "Cutter")).system;
  await gm.evaluate(() => game.settings.set("leyfall", "rules", {}).then(() => {}));
  await game.idle();
  await closeWindows(gm);
  await openSheet(gm, "Cutter");
  await openItem(gm, "Ada", "Shotgun");
  const ours = '.hit-chart, .ship-hull, [name^="system.pattern"], [name^="system.ship"], [data-kind=patchHull]';
  expect(await gm.locator(ours).count()).toBe(0);
  await start(ada, "Ada", { kind: "attack", item: "Shotgun" });
  await dialogOf(ada).waitFor();
  expect(await dialogOf(ada).locator("[name=spread]").count()).toBe(0);
  expect((await stateOf(gm, "Cutter")).system).toEqual(before);
});
