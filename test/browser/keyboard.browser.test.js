import { afterAll, beforeAll, expect, test } from "vitest";
import { GUARD, RAIDER } from "../../packs/samples/people.ts";
import {
  closeWindows,
  dialogOf,
  lastCard,
  makeCombat,
  openGame,
  openSheet,
  roll,
  start,
  stateOf,
  target,
} from "../support/game.ts";
import { textOf } from "../support/screen.ts";
import { rig } from "../support/table.ts";

const ACTORS = [
  { name: "Wren", type: "character", player: 1, at: [[4, 4]] },
  { ...GUARD, player: 2, at: [[4, 6]] },
  { ...RAIDER, at: [[8, 4]] },
];
const MOST_TABS = 120;

let play, gm, player, sheet;
beforeAll(async () => {
  play = await openGame({ actors: ACTORS, viewport: { width: 1366, height: 768 } });
  ({ gm, player1: player } = play);
  sheet = player.locator(".lf-character");
  // Every die of the player's shows 4, and percentile dice 50.
  await player.evaluate(() => {
    foundry.dice.terms.Die.prototype.randomFace = function () {
      return this.faces === 100 ? 50 : this.faces === 20 ? 18 : 4;
    };
  });
});
afterAll(() => play.close());

const button = (name, within = player) => within.getByRole("button", { name, exact: true }).last();
const shows = (locator) => expect.poll(() => textOf(locator));

/** Presses Tab, or Shift+Tab, until the control has the focus. It must then be on the screen and uncovered. */
async function reach(locator) {
  const control = await locator.elementHandle();
  const keyToPress = (control) => {
    if (control === document.activeElement) return "";
    const follows = document.activeElement.compareDocumentPosition(control) & Node.DOCUMENT_POSITION_FOLLOWING;
    return follows ? "Tab" : "Shift+Tab";
  };
  for (let presses = 0, key; (key = await control.evaluate(keyToPress)); presses++) {
    if (presses === MOST_TABS) throw new Error(`Tab does not reach ${locator}.`);
    await player.keyboard.press(key);
  }
  const { x, y, width, height } = await control.boundingBox();
  expect([x >= 0, y >= 0, x + width <= 1366, y + height <= 768], String(locator)).not.toContain(false);
}

/** Works a control, and checks that whatever it redrew or closed has not dropped the focus. */
async function use(locator) {
  await reach(locator);
  await player.keyboard.press("Enter");
  await play.idle();
  const dropped = () => player.evaluate(() => document.activeElement === document.body);
  await expect.poll(dropped, { message: `The focus is lost after ${locator}.` }).toBe(false);
}

async function useAll(...names) {
  for (const name of names) await use(button(name));
}

test("a player builds a character by keyboard alone", async () => {
  await use(player.locator("#sidebar-tabs [data-tab=actors]"));
  await use(player.locator("#actors").getByRole("button", { name: "Wren" }).first());
  await useAll("Build this character", "Human", "Next", "Roll", "Column 2", "Next", "Scrupulous", "Roll", "Next");
  await useAll("Causeway Guard", "Next", "Add Truck", "Remove Truck", "Add Hover Craft");
  await reach(player.locator(".lf-advancement").getByRole("searchbox"));
  await player.keyboard.type("knife");
  await useAll("Add W.P. Knife", "Pick the rest at random", "Next", "Roll", "Finish");
  const { system, items } = await stateOf(gm, "Wren");
  expect([system.attributes.iq, system.alignment]).toEqual([12, "scrupulous"]);
  expect(Object.keys(items)).toEqual(expect.arrayContaining(["Hover Craft", "W.P. Knife", "Lamplighter Laser Rifle"]));
  expect(await sheet.evaluate((sheet) => sheet.matches(":focus-within"))).toBe(true);
});

test("finds a bonus's reasons", async () => {
  await reach(sheet.locator("[data-stat=roll]"));
  await shows(sheet.getByRole("tooltip")).toContain("Hand to Hand: Expert +2");
});

test("attacks, ends the turn and defends", async () => {
  await makeCombat(gm, { Wren: 20, "Toll Raider": 1 });
  await play.idle();
  await reach(player.locator(".board-token", { hasText: "Toll Raider" }));
  await player.keyboard.press("t");
  const rifle = sheet.locator(".active .lf-item-name", { hasText: "Lamplighter" });
  await use(rifle);
  await reach(dialogOf(player).locator("[name=mode]:checked"));
  await player.keyboard.press("ArrowRight");
  await player.keyboard.press("ArrowRight");
  await play.idle();
  await use(button("Roll", dialogOf(player)));
  await expect.poll(async () => (await stateOf(gm, "Wren")).items["Lamplighter Laser Rifle"].ammo.value).toBe(17);
  expect(await rifle.evaluate((rifle) => rifle.matches(":focus"))).toBe(true);

  await use(player.locator("#sidebar-tabs [data-tab=combat]"));
  await use(player.locator("[data-move=next]"));
  await target(gm, "Wren");
  await rig(gm, [[20, 12]]);
  await start(gm, "Mara Voss", { kind: "attack", item: "Hummer Knife" });
  await roll(gm);
  await play.idle();
  await use(player.locator("#sidebar-tabs [data-tab=chat]"));
  // Her 12 and +6 come to 18, which the dodge's 18 equals.
  await use(lastCard(player).locator("[data-choice^=dodge]"));
  await shows(lastCard(player).locator(".lf-outcome")).toMatch(/dodge/i);
  expect(await lastCard(player).evaluate((card) => card.matches(":focus-within"))).toBe(true);
  await gm.evaluate(async () => void (await game.combat.delete()));
});

test("rests and gains a level", async () => {
  const { value } = (await stateOf(gm, "Wren")).system.hp;
  await use(button("More", sheet));
  const rest = sheet.getByRole("menuitem", { name: "Rest", exact: true });
  for (const item of await sheet.getByRole("menuitem").allInnerTexts()) {
    if (item.trim() === "Rest") break;
    await player.keyboard.press("ArrowDown");
  }
  await use(rest);
  await use(button("Rest", dialogOf(player)));
  await shows(lastCard(player)).toMatch(/8 hours/i);

  await useAll("Details", "Level up", "Roll", "Finish");
  expect((await stateOf(gm, "Wren")).system).toMatchObject({ level: 2, hp: { value: value + 4 } });
  await closeWindows(player);
});

test("a newcomer's sheet offers a tour, which ends with Roll ready to be pressed", async () => {
  const newcomer = await play.table.join("Player 2");
  const sheet = await openSheet(newcomer, "Mara Voss");
  await button("Show me how", sheet).click();
  const [box, pointedAt] = [newcomer.locator(".tour"), newcomer.locator(".tour-target")];
  await shows(box).toContain("Pick a target");
  await target(newcomer, "Toll Raider");
  for (const words of [/H\.P\./, /Parry/, /^Lamplighter Laser Rifle/, /Long burst/, /^Roll$/]) {
    await box.locator("[data-action=next]").click();
    await shows(pointedAt).toMatch(words);
    expect(await textOf(box)).not.toContain("LEYFALL");
  }
  await box.locator("[data-action=next]").click();
  await roll(newcomer);
  await play.idle();
  await shows(lastCard(newcomer)).toMatch(/Lamplighter Laser Rifle.*Toll Raider/i);
  await expect.poll(() => button("Show me how", sheet).count()).toBe(0);

  await newcomer.locator("#sidebar-tabs [data-tab=actors]").click();
  await button("Tour", newcomer).click();
  await shows(box).toContain("Pick a target");
});
