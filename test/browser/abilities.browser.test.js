import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { FERRYMAN, PSYCHIC, TINKER } from "../../packs/samples/gifted.ts";
import { callApi, closeWindows, lastCard, openGame, openSheet, roll, stateOf, withActor } from "../support/game.ts";
import { rawKeysIn, textOf, type, violationsIn } from "../support/screen.ts";
import { drop, USUAL_GENERATIONS } from "../support/table.ts";

const ACTORS = [
  { ...PSYCHIC, player: 1, at: [[2, 2]] },
  { ...TINKER, player: 1, at: [[2, 8]] },
  { ...FERRYMAN, player: 1, at: [[9, 9]] },
];
const LANTERN = "Tinker's Storm Lantern";

describe.each(USUAL_GENERATIONS)("abilities and devices in v%i", (generation) => {
  let game, gm, player;
  beforeAll(async () => {
    game = await openGame({ actors: ACTORS, generation });
    ({ gm, player1: player } = game);
  });
  afterEach(() => Promise.all(game.pages.map(closeWindows)));
  afterAll(() => game?.close());

  const list = (sheet, id) => sheet.locator(`[data-list=${id}]:visible`).first();
  const namesIn = (sheet, id) => list(sheet, id).locator(".lf-item-title").allInnerTexts();
  const row = (sheet, id, name) =>
    list(sheet, id).locator(".lf-item", { has: sheet.page().getByText(name, { exact: true }) });
  const outcome = (page) => textOf(lastCard(page).locator(".lf-outcome").last());
  const openItem = async (page, owner, name) => {
    const open = async ({ items }, name) => (await items.getName(name).sheet.render({ force: true })).element.id;
    return page.locator(`[id="${await withActor(page, owner, open, name)}"]`);
  };

  test("a conjured sword's hotbar button and the API say why, once it is gone", async () => {
    const { name } = PSYCHIC;
    await callApi(player, "run", { actor: { name }, kind: "cast", item: "Grudge Edge" });
    const sheet = await openSheet(player, name);
    await expect.poll(() => namesIn(sheet, "weapons")).toEqual(["Grudge Edge"]);
    const sword = row(sheet, "weapons", "Grudge Edge").locator(".lf-item-name");
    await sword.dragTo(player.locator("#hotbar [data-slot]").first());
    await callApi(player, "run", { actor: { name }, kind: "wait", given: { minutes: 9 } });
    await expect.poll(() => namesIn(sheet, "weapons")).toEqual([]);
    const refused = "Grudge Edge is a weapon only while Grudge Edge lasts. Use that or switch it on first.";
    expect(await callApi(player, "attack", { name }, { item: "Grudge Edge" })).toEqual({ refused });
    await player.locator("#hotbar [data-slot]").first().click();
    await player.getByText(refused).waitFor();
  });

  test("a player makes an ability on the sheet, and uses it up", async () => {
    const sheet = await openSheet(player, FERRYMAN.name);
    await sheet.locator("[data-action=tab][data-tab=powers]").click();
    await list(sheet, "abilities").getByRole("button", { name: "Add an ability" }).click();
    const made = player.locator(".lf-item-sheet");
    await type(made.getByLabel("Cost", { exact: true }), 3);
    await type(made.getByLabel("Uses", { exact: true }), 1);
    await made.getByLabel("Uses are").selectOption("An hour");
    await game.idle();
    expect([await rawKeysIn(made), await violationsIn(player, ".lf-item-sheet")]).toEqual([[], []]);
    await made.locator("[data-action=close]").click();
    await row(sheet, "abilities", "New Ability").locator(".lf-item-name").click();
    await roll(player);
    await game.idle();
    expect(await outcome(player)).toBe("Used for 3 P.P.E.");
    await expect.poll(() => textOf(row(sheet, "abilities", "New Ability"))).toContain("0 of 1 an hour");
    expect(await textOf(row(sheet, "abilities", "Inked Tide"))).toContain("from level 7");
  });

  test("a power is dropped into a device, edited there and removed", async () => {
    const stored = async () => Object.values((await stateOf(gm, TINKER.name)).items[LANTERN].powers);
    const uuidOf = (pack, name) =>
      player.evaluate(
        async ([pack, name]) =>
          (await game.packs.get(`leyfall.${pack}`).getIndex()).find((each) => each.name === name).uuid,
        [pack, name],
      );
    const sheet = await openItem(player, TINKER.name, LANTERN);
    await drop(sheet.locator(".window-content"), { type: "Item", uuid: await uuidOf("powers", "Inked Eel") });
    await player.getByText("A device carries only spells and psionic powers, and Inked Eel is neither.").waitFor();
    await drop(sheet.locator(".window-content"), { type: "Item", uuid: await uuidOf("powers", "Cinder Dart") });
    await expect.poll(() => namesIn(sheet, "carriedPowers")).toEqual(["Wick Spark", "Hearth Warmth", "Cinder Dart"]);
    await type(row(sheet, "carriedPowers", "Cinder Dart").getByLabel("Charges a use"), 3);
    expect([await rawKeysIn(sheet), await violationsIn(player, ".lf-item-sheet")]).toEqual([[], []]);

    await row(sheet, "carriedPowers", "Cinder Dart").locator(".lf-item-name").click();
    const inner = player.locator(".lf-item-sheet", { has: player.locator("[data-section=powerUse]") });
    await type(inner.getByLabel("Range (ft)", { exact: true }), 333);
    await type(inner.locator("[name=name]"), "Ember");
    await inner.locator("[data-action=addRow][data-path=choices]").click();
    await inner.locator("[data-action=deleteRow][data-path=choices]").click();
    await inner.locator("[data-action=deleteRow][data-path=choices]").waitFor({ state: "detached" });
    await inner.locator("[data-add-row]").click();
    await inner.locator("[data-kind=attack]").click();
    await type(inner.locator("[data-row] [name$='.dice']"), "3D4");
    await game.idle();
    const ember = (await stored())[2];
    expect([ember.name, ember.range, ember.charges, ember.choices]).toEqual(["Ember", 333, 3, {}]);
    expect(Object.values(ember.effects)).toMatchObject([{ kind: "attack", when: "target", dice: "3D4" }]);

    await sheet.getByRole("button", { name: "Remove Ember" }).dispatchEvent("click", { shiftKey: true });
    await inner.waitFor({ state: "detached" });
    expect((await stored()).map(({ name }) => name)).toEqual(["Wick Spark", "Hearth Warmth"]);
  });
});
