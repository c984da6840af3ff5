import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { ROBOT } from "../../packs/samples/machines.ts";
import { ADA, PLATE, RIFLE } from "../support/actors.ts";
import { closeWindows, openGame, openSheet, stateOf, withActor } from "../support/game.ts";

let game, gm, player;
beforeAll(async () => {
  game = await openGame({
    actors: [
      { ...ADA, items: [RIFLE, { ...PLATE, system: { ...PLATE.system, equipped: false } }] },
      { ...ROBOT, name: "Walker", player: 1, at: [[8, 8]] },
    ],
  });
  ({ gm, player1: player } = game);
});
afterEach(() => closeWindows(player));
afterAll(() => game?.close());

const sdc = async () => (await game.idle(), (await stateOf(gm, "Ada")).system.sdc.value);
async function store(changes) {
  await withActor(gm, "Ada", async (actor, changes) => void (await actor.update(changes)), changes);
  await game.idle();
}
async function selectSdc() {
  await store({ "system.sdc.value": 40 });
  const box = (await openSheet(player, "Ada")).locator('.lf-pools [name="system.sdc.value"]');
  await box.selectText();
  return box;
}
async function takeThree() {
  await withActor(gm, "Ada", (actor) => globalThis.game.system.api.applyDamage(actor, 3));
  expect(await sdc()).toBe(37);
}

test.each([
  ["3", "0", 30],
  ["", "30", 30],
  ["4", "0", 40],
  ["3", "7", 37],
  ["", "", 37],
])("typing “%s” before a card takes 3 of 40 S.D.C., and “%s” after, stores %i", async (before, after, stored) => {
  const box = await selectSdc();
  await player.keyboard.type(before);
  await takeThree();
  await player.keyboard.type(after);
  await player.keyboard.press("Enter");
  expect([await sdc(), await box.inputValue()]).toEqual([stored, String(stored)]);
});

test("Escape drops the edit and leaves the sheet open, and a second closes it", async () => {
  const box = await selectSdc();
  await player.keyboard.type("3");
  await takeThree();
  await player.keyboard.press("Escape");
  expect(await box.inputValue()).toBe("37");
  await player.keyboard.press("Escape");
  await box.waitFor({ state: "detached" });
  expect(await sdc()).toBe(37);
});

test("Escape in a pop-up closes it and stores nothing", async () => {
  const sheet = await openSheet(player, "Ada");
  await sheet.locator("[data-stat=ps]").click();
  await sheet.locator(":popover-open input").fill("22");
  await player.keyboard.press("Escape");
  await game.idle();
  expect([await sheet.locator(".lf-pop:popover-open").count(), await sheet.count()]).toEqual([0, 1]);
  expect((await stateOf(gm, "Ada")).system.attributes.ps).toBe(15);
});

test.each([
  ["a character", "Ada", ""],
  ["a machine", "Walker", ""],
  ["a gun", "Ada", "Rifle"],
  ["armour", "Ada", "Plate"],
])("every box on the sheet of %s keeps an edit as its stored value changes", async (_kind, name, item) => {
  const { tried, lost } = await withActor(
    player,
    name,
    async (actor, item) => {
      const document = item ? actor.items.getName(item) : actor;
      const { element } = await document.sheet.render({ force: true });
      const boxes = [...element.querySelectorAll("input[name]:is([type=number], [type=text])")];
      // The sheet is made to believe that it was drawn with other values, as if each had since been changed.
      for (const box of boxes) {
        Object.assign(box, { defaultValue: "8", value: "77" });
        box.dispatchEvent(new InputEvent("input", { bubbles: true, inputType: "insertText" }));
      }
      await document.sheet.render();
      const lost = boxes.filter((box) => !box.isConnected || box.value !== "77").map(({ name }) => name);
      return { tried: boxes.length, lost };
    },
    item,
  );
  expect(tried).toBeGreaterThan(3);
  expect(lost).toEqual([]);
});
