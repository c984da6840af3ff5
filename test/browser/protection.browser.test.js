import { afterAll, beforeAll, expect, test } from "vitest";
import { CYBORG, KNIGHT, VAMPIRE } from "../../packs/samples/hardened.ts";
import { ADA, d20, PLATE } from "../support/actors.ts";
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
import { rawKeysIn, textOf, type, violationsIn } from "../support/screen.ts";
import { rig } from "../support/table.ts";

const TWO_SUITS = { ...ADA, items: [...ADA.items, { ...PLATE, name: "Vest" }] };

let game, gm, ada, other;
beforeAll(async () => {
  const actors = [
    TWO_SUITS,
    { ...VAMPIRE, at: [[6, 2]] },
    { ...KNIGHT, player: 2, at: [[3, 4]] },
    { ...CYBORG, player: 1, at: [[2, 6]] },
  ];
  game = await openGame({ actors, players: 2 });
  ({ gm, player1: ada, player2: other } = game);
});
afterAll(() => game?.close());

/** Tab would leave the page from the sheet's last input. */
async function enter(input, points) {
  await input.fill(String(points));
  await input.press("Enter");
}

const protectionOf = async (page, name) => (await openSheet(page, name)).locator("[data-list=worn]");

test("the Fight tab lists a knight's layers in order, and their points can be typed", async () => {
  await start(other, KNIGHT.name, { kind: "cast", item: "Vigil Light" });
  await roll(other);
  await game.idle();
  const panel = await protectionOf(other, KNIGHT.name);
  expect(await panel.locator(".lf-item-title").allTextContents()).toEqual([
    "Vigil Light",
    "Mirrorback Suit",
    "Oathmail",
  ]);
  const [field, , mesh] = await panel.locator("input").all();
  await type(field, 6);
  await game.idle();
  await enter(mesh, 31);
  expect(await textOf(panel.locator(".lf-refusal"))).toContain("30");
  await enter(mesh, 12);
  await expect.poll(() => mesh.getAttribute("value")).toBe("12");
  await game.idle();
  const { system, items } = await stateOf(gm, KNIGHT.name);
  expect([system.running[0].effects.glow.lost, items.Oathmail.effects.mesh.lost]).toEqual([14, 18]);
  expect([await field.inputValue(), await mesh.inputValue()]).toEqual(["6", "12"]);
  expect(await violationsIn(other, "[data-list=worn]")).toEqual([]);
  await closeWindows(other);
});

test("a second suit is shown, can go underneath, and a dropped one is stowed with a word", async () => {
  const panel = await protectionOf(ada, "Ada");
  expect(await textOf(panel)).toContain("Vest is equipped too");
  await panel.locator("[data-action=wearUnder]").click();
  await expect.poll(() => panel.locator(".lf-item-title").allTextContents()).toEqual(["Plate", "Vest"]);
  await panel.evaluate((element) => {
    const { uuid } = game.packs.get("leyfall.armory").index.getName("Mirrorback Suit");
    const dataTransfer = new DataTransfer();
    dataTransfer.setData("text/plain", JSON.stringify({ type: "Item", uuid }));
    element.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  });
  await expect.poll(() => ada.locator("#notifications").textContent()).toContain("Mirrorback Suit is stowed");
  const { items } = await stateOf(ada, "Ada");
  expect(["Plate", "Vest", "Mirrorback Suit"].map((name) => items[name].equipped)).toEqual([true, true, false]);
  await closeWindows(ada);
});

test("a rider is edited on its gun, and each of those near answers their own save", async () => {
  await withActor(ada, CYBORG.name, async ({ items }) => void (await items.getName("Belfry Gun").sheet.render(true)));
  const sheet = ada.locator(".lf-item-sheet");
  await type(sheet.locator('[name="system.rider.radius"]'), 12);
  await game.idle();
  expect(await rawKeysIn(sheet)).toEqual([]);
  await closeWindows(ada);
  await target(ada, VAMPIRE.name);
  await rig(ada, d20(4));
  await start(ada, CYBORG.name, { kind: "attack", item: "Belfry Gun" });
  await roll(ada);
  await game.idle();
  expect(await lastCard(ada).locator("[data-choice=roll]:enabled").count()).toBe(0);
  await rig(other, d20(2));
  await press(other, "roll");
  await game.idle();
  expect((await stateOf(gm, KNIGHT.name)).conditions).toContain("lf-deafened");
});
