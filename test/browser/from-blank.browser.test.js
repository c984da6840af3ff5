/** Abilities, powers and devices that are made from blank sheets, with what the forms offer first. */
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { ADA, d20, full, THUG } from "../support/actors.ts";
import { closeWindows, dialogOf, makeCombat, openGame, openSheet, roll, stateOf } from "../support/game.ts";
import { callApi, press, target, withActor } from "../support/game.ts";
import { addRow, sentencesOn } from "../support/rows.ts";
import { textOf, type } from "../support/screen.ts";
import { rig } from "../support/table.ts";

const SHIELD = { row: { kind: "layer", when: "switch", amount: 40 } };
const WARD = {
  name: "Ward",
  type: "power",
  system: { range: 500, duration: { amount: "4" }, effects: { row: { kind: "layer", when: "target", amount: 30 } } },
};
const ACTORS = [
  { ...ADA, system: { ...ADA.system, ppe: full(100) }, items: [...ADA.items, WARD] },
  { ...THUG, at: [[6, 6]] },
  {
    ...{ name: "Cart", type: "machine", player: 1, at: [[9, 9]], system: { mdc: full(50) } },
    items: [{ name: "Screen", type: "gear", system: { effects: SHIELD } }],
  },
];

let game, gm, player;
beforeAll(async () => ({ gm, player1: player } = game = await openGame({ actors: ACTORS })));
afterEach(() => Promise.all(game.pages.map(closeWindows)));
afterAll(() => game?.close());

async function openItem(name, type) {
  const open = async (actor, data) => {
    const item = actor.items.getName(data.name) ?? (await actor.createEmbeddedDocuments("Item", [data]))[0];
    return (await item.sheet.render({ force: true })).element.id;
  };
  return player.locator(`[id="${await withActor(player, "Ada", open, { name, type })}"]`);
}
async function enter(sheet, path, text) {
  await type(sheet.locator(`[name="system.${path}"]`), text);
  await game.idle();
}
const stored = async (name, owner = "Ada") => (await stateOf(gm, owner)).items[name];
const whens = async (...where) => Object.values((await stored(...where)).effects).map(({ when }) => when);
const runningOn = async (name) => (await stateOf(gm, name)).system.running.map((each) => each.name);

test("a new row waits for the switch or the use of the ability or device that it is on", async () => {
  const shape = await openItem("Shape", "ability");
  await addRow(shape, "form", { name: "Wyrm" });
  await addRow(shape, "attack");
  expect(await whens("Shape")).toEqual(["switch", "switch"]);
  expect(await shape.getByLabel("Has a switch").count()).toBe(0);
  for (const [name, kind, path, when] of [
    ["Tattoo", "ability", "cost", "switch"],
    ["Blessing", "ability", "range", "target"],
    ["Belt", "gear", "device.switchCost", "switch"],
    ["Vest", "gear", "weight", "always"],
  ]) {
    await closeWindows(player);
    const sheet = await openItem(name, kind);
    await enter(sheet, path, 5);
    await addRow(sheet, "layer");
    expect([name, await whens(name)]).toEqual([name, [when]]);
  }
});

test("a condition that is given straight to an actor is its own", async () => {
  await addRow(await openSheet(gm, "Thug"), "condition", { condition: "lf-blinded" });
  expect(await sentencesOn(gm.locator(".lf-item-sheet"))).toEqual(["Blinded"]);
  expect(await whens("Innate effects", "Thug")).toEqual(["always"]);
});

test("a duration can be typed with its unit", async () => {
  const sheet = await openItem("Blade", "power");
  await enter(sheet, "duration.amount", "1d4 Minutes per level");
  expect((await stored("Blade")).duration).toMatchObject({ amount: "1D4", unit: "minute", perLevel: true });
  await enter(sheet, "duration.amount", "1D4 hours");
  expect((await stored("Blade")).duration).toMatchObject({ amount: "1D4", unit: "hour" });
  expect(await sheet.locator('[name="system.duration.amount"]').inputValue()).toBe("1D4");
  await enter(sheet, "duration.amount", "2 fortnights");
  expect(await textOf(sheet)).toContain("“fortnights” cannot be read");
});

test("a double click adds one thing", async () => {
  const sheet = await openItem("Wand", "gear");
  await sheet.locator("[data-do=add]").dblclick();
  await game.idle();
  expect(Object.keys((await stored("Wand")).powers)).toHaveLength(1);
  await closeWindows(player);
  await (await openItem("Rifle")).locator("[data-action=addRow][data-path=profiles]").dblclick();
  await game.idle();
  expect(Object.keys((await stored("Rifle")).profiles)).toHaveLength(2);
});

test("a weapon's line says whom its rider reaches, and its victims are not its user's running effects", async () => {
  const sheet = await openItem("Rifle");
  await addRow(sheet, "condition", { condition: "lf-deafened" });
  await enter(sheet, "rider.save", "pain");
  await enter(sheet, "rider.radius", 30);
  await enter(sheet, "rider.duration.amount", "1 minute");
  const own = await openSheet(player, "Ada");
  expect(await textOf(own.locator("[data-list=weapons]:visible"))).toContain(
    "Within 30 ft: Deafened, unless they save",
  );
  await Promise.all([rig(player, d20(15), { middling: true }), rig(gm, [], { middling: true })]);
  await callApi(player, "attack", { name: "Ada" }, { item: "Rifle", targets: [{ name: "Thug" }] });
  await game.idle();
  expect([await runningOn("Thug"), await own.locator(".lf-running").count()]).toEqual([["Rifle"], 0]);
  await press(gm, "undoAll");
  await game.idle();
});

test("a class that was dropped on a sheet offers its abilities, and names one that does not exist", async () => {
  await enter(await openItem("Boatman", "class"), "abilities", "Inked Eel, Inked Tide, Inked Yak");
  await closeWindows(player);
  const sheet = await openSheet(player, "Ada");
  await sheet.locator("[data-action=tab][data-tab=powers]").click();
  const add = sheet.getByRole("button", { name: "Add these abilities" });
  await add.dblclick();
  await player.getByText("No ability is named Inked Yak.").waitFor();
  await add.waitFor({ state: "detached" });
  const names = await withActor(gm, "Ada", ({ items }) => items.map(({ name }) => name));
  expect(names.filter((name) => name.startsWith("Inked"))).toEqual(["Inked Eel", "Inked Tide"]);
});

test("a machine's device is switched on from its Fight tab", async () => {
  const sheet = await openSheet(player, "Cart");
  await sheet.locator("[data-list=atHand]").getByRole("button", { name: "Switch on" }).click();
  await roll(player);
  await game.idle();
  expect(await runningOn("Cart")).toEqual(["Screen"]);
});

test("in a fight, a helpful power goes to its caster and not to the enemy who is targeted", async () => {
  const sheet = await openSheet(player, "Ada");
  await sheet.locator("[data-action=tab][data-tab=powers]").click();
  const ward = sheet.locator("[data-list=powers] .lf-item-name", { hasText: "Ward" });
  const onSelf = dialogOf(player).locator("[name=onSelf]");
  await target(player, "Thug");
  await ward.click();
  expect(await onSelf.isChecked()).toBe(false);
  await makeCombat(gm, { Ada: 20, Thug: 1 });
  await game.idle();
  await expect.poll(() => onSelf.isChecked()).toBe(true);
  await onSelf.click();
  await game.idle();
  expect(await onSelf.isChecked()).toBe(false);
  await roll(player, { onSelf: true });
  await game.idle();
  expect([await runningOn("Ada"), await runningOn("Thug")]).toEqual([["Ward"], []]);
  expect(await sheet.locator(".lf-conditions > [data-condition]").count()).toBe(0);
});

test("with no GM, a second End of one effect says so, and leaves the others", async () => {
  await callApi(player, "run", { actor: { name: "Ada" }, kind: "lf-switchOn", item: "Belt", given: { free: true } });
  await game.idle();
  await gm.close();
  game.pages.shift();
  await player.waitForFunction(() => !globalThis.game.users.activeGM);
  const sheet = await openSheet(player, "Ada");
  await sheet.locator("[data-action=tab][data-tab=fight]").click();
  const end = sheet.getByRole("button", { name: "End Belt" });
  await end.click();
  await player.getByText("Waiting for a GM").waitFor({ state: "attached" });
  await end.click();
  await player.getByText("That effect is already being ended.").waitFor();
  gm = await game.table.join();
  await game.idle();
  expect(await runningOn("Ada")).toEqual(["Ward"]);
});
