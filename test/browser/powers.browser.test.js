import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { PSIONICS } from "../../packs/powers/psionics.ts";
import { SPELLS } from "../../packs/powers/spells.ts";
import { STORES } from "../../packs/powers/stores.ts";
import { ADA, BRAM, d20, d6, PLATE, THUG } from "../support/actors.ts";
import {
  closeWindows,
  dialogOf,
  lastCard,
  makeCombat,
  openGame,
  openSheet,
  press,
  roll,
  start,
  stateOf,
  target,
  withActor,
} from "../support/game.ts";
import { addRow } from "../support/rows.ts";
import { rig } from "../support/table.ts";

const MIRA = {
  ...ADA,
  name: "Mira",
  system: { ...ADA.system, level: 5, ppe: { value: 100, max: 100 }, isp: { value: 20, max: 40 } },
  items: [SPELLS.mothsLantern, SPELLS.slagRain, PSIONICS.stubbornAir, PSIONICS.halfSecondAhead, STORES.stormJar, PLATE],
};

const DONOR = { ...BRAM, system: { ...BRAM.system, ppe: { value: 10, max: 10 }, credits: 6000 } };
const GHOUL = { name: "Ghoul", type: "npc", at: [[2, 9]], system: { horrorFactor: 14 } };

describe("magic, psionics and rest", () => {
  let game, gm, mira, bram;
  beforeAll(async () => {
    game = await openGame({ actors: [MIRA, DONOR, THUG, GHOUL], players: 2 });
    ({ gm, player1: mira, player2: bram } = game);
  });
  afterAll(() => game?.close());

  const outcome = (page) => lastCard(page).locator(".lf-outcome").allInnerTexts();
  const ppe = async () => (await stateOf(gm, "Mira")).system.ppe.value;
  const onTracker = (page) => page.locator("#combat .combatant", { hasText: "Mira" }).textContent();

  async function cast(item, at) {
    await target(mira, at);
    const sheet = await openSheet(mira, "Mira");
    await sheet.locator("[data-action=tab][data-tab=powers]").click();
    await sheet.locator(".tab.active .lf-item-name", { hasText: item }).click();
    await expect.poll(() => dialogOf(mira).innerText()).toContain("100 P.P.E. available");
    await roll(mira);
    await game.idle();
  }

  async function party(button) {
    await gm.locator("#sidebar-tabs [data-tab=actors]").click();
    await gm.getByRole("button", { name: "Party", exact: true }).click();
    await gm.locator("#leyfall-party").getByRole("button", { name: button }).click();
  }

  test("a player casts, and the target's owner saves from the card", async () => {
    await cast("Moth's Lantern", "Bram");
    expect(await ppe()).toBe(92);
    expect(await lastCard(mira).locator("[data-choice]").count()).toBe(0);
    await rig(bram, d20(12));
    await press(bram, "roll");
    await game.idle();
    expect((await outcome(mira)).at(-1)).toBe("Fails the save (12, needing 13), Entranced for 2 melees");
    expect((await stateOf(gm, "Bram")).conditions).toEqual(["entranced"]);
  });

  test("the GM rests the party, which refills pools and ends timed conditions", async () => {
    await party("Rest the party");
    await roll(gm, { manner: "meditate", hours: 2 });
    await game.idle();
    expect((await stateOf(mira, "Mira")).system).toMatchObject({ ppe: { value: 100 }, isp: { value: 32 } });
    expect((await stateOf(gm, "Bram")).conditions).toEqual([]);
    expect(await gm.locator("#leyfall-party").innerText()).toContain("32 / 40");
  });

  test("the GM asks for a roll, and each player answers on one card", async () => {
    await party("Ask for a roll");
    await roll(gm, { asked: "perception", perceptionNumber: 14 });
    await game.idle();
    for (const [page, die] of [
      [mira, 14],
      [bram, 13],
    ]) {
      await rig(page, d20(die));
      await press(page, "roll");
      await game.idle();
    }
    expect((await outcome(gm)).toSorted()).toEqual(["Notices (14, needing 14)", "Notices nothing (13, needing 14)"]);
    await closeWindows(gm);
  });

  test("a slow spell shows on the tracker, and a hit disrupts it at no cost", async () => {
    await makeCombat(gm, { Mira: 18, "Thug 1": 6 });
    await game.idle();
    await cast("Slag Rain", "Thug 1");
    expect(await onTracker(bram)).toContain("Slag Rain: 1 melee left");

    await target(gm, "Mira");
    await rig(gm, [...d20(19), ...d6(3, 3)]);
    await start(gm, "Thug 1", { kind: "attack", item: "Rifle" });
    await roll(gm, { mode: "snap" });
    await game.idle();
    await rig(mira, [[100, 36]]);
    await press(mira, "hold");
    await game.idle();
    expect((await outcome(mira)).at(-1)).toContain("Slag Rain is disrupted");
    expect([await ppe(), (await stateOf(gm, "Mira")).conditions]).toEqual([100, []]);
  });

  test("left alone, it is released in the next melee on everyone in its area", async () => {
    await press(gm, "undoAll");
    await game.idle();
    await gm.evaluate(() => game.combat.nextRound().then(() => {}));
    await game.idle();
    expect(await onTracker(mira)).toContain("Slag Rain: ready");
    await rig(mira, [...d6(1, 1, 2, 2, 2), ...d20(2, 2)]);
    await rig(gm, d20(2, 2));
    await target(mira);
    const sheet = await openSheet(mira, "Mira");
    await sheet.getByRole("button", { name: "Release Slag Rain" }).click();
    await roll(mira);
    await game.idle();
    const armor = async (name) => (await stateOf(gm, name)).items.Plate.locations.body.value;
    expect([await ppe(), await armor("Thug 1"), await armor("Thug 2")]).toEqual([70, 72, 72]);
  });

  test("a nexus on the scene doubles a psychic's field", async () => {
    await gm.locator("#sidebar-tabs [data-tab=combat]").click();
    await gm.locator("[data-tool=surroundings]").click();
    await gm.getByLabel("Ley lines").selectOption("nexus");
    await game.idle();
    await start(mira, "Mira", { kind: "cast", item: "Stubborn Air" });
    await roll(mira);
    await game.idle();
    const layer = (await openSheet(mira, "Mira")).locator(".lf-layer", { hasText: "Stubborn Air" });
    expect(await layer.locator("input").inputValue()).toBe("50");
  });

  test("P.P.E. is drawn from another player's character once they agree", async () => {
    await target(mira, "Bram");
    await start(mira, "Mira", { kind: "drawPpe" });
    await roll(mira);
    await game.idle();
    expect(await ppe()).toBe(70);
    await press(bram, "yes");
    await game.idle();
    expect([await ppe(), (await stateOf(gm, "Bram")).system.ppe.value]).toEqual([77, 3]);
  });

  /** Presses a command's button on a sheet's Fight tab, where it may be under More. */
  async function use(page, name, kind) {
    await closeWindows(page);
    const sheet = await openSheet(page, name);
    const button = sheet.locator(`[data-kind=${kind}]`).first();
    if (!(await button.count())) await sheet.getByRole("button", { name: "More", exact: true }).click();
    await button.click();
  }

  test("a battery refills a mage's pool", async () => {
    await start(mira, "Mira", { kind: "drawStored", item: "Storm Jar" });
    await roll(mira);
    await game.idle();
    expect([await ppe(), (await stateOf(gm, "Mira")).items["Storm Jar"].battery.value]).toEqual([100, 7]);
  });

  test("a horror asks for a save, and failing it costs an action", async () => {
    await target(gm, "Mira");
    const { lost } = (await stateOf(gm, "Mira")).melee.now;
    await use(gm, "Ghoul", "horrify");
    await game.idle();
    await rig(mira, d20(13));
    await press(mira, "roll");
    await game.idle();
    const { conditions, melee } = await stateOf(gm, "Mira");
    expect([conditions.includes("horrified"), melee.now.lost - lost]).toEqual([true, 1]);
    await gm.evaluate(() => game.combat.delete().then(() => {}));
    await game.idle();
  });

  test("a power's bonus counts until the GM lets its minute pass", async () => {
    const dodge = () => withActor(mira, "Mira", ({ fighter }) => fighter.derived.stats.dodge);
    await withActor(gm, "Mira", (actor) => void actor.update({ "system.isp.value": 40 }));
    await game.idle();
    await start(mira, "Mira", { kind: "cast", item: "Half a Second Ahead" });
    await roll(mira, { leyEnergy: "" });
    await game.idle();
    expect(await dodge()).toEqual([{ label: "Half a Second Ahead", value: 2 }]);
    await closeWindows(gm);
    await party("Let time pass");
    await roll(gm, { minutes: 1 });
    await game.idle();
    expect(await dodge()).toEqual([]);
  });

  test("someone in a coma comes round with a doctor, heals over days, and has their armour mended", async () => {
    await target(gm);
    await start(gm, "Bram", { kind: "damage" });
    await roll(gm, { damage: "32", hazard: "hitPoints" });
    await game.idle();
    expect((await stateOf(gm, "Bram")).conditions).toEqual(["coma"]);
    await rig(bram, Array(2).fill([100, 50]));
    await start(bram, "Bram", { kind: "save", given: { save: "coma" } });
    await roll(bram, { care: "doctor" });
    await game.idle();
    await use(bram, "Bram", "recuperate");
    await roll(bram, { care: "doctor", days: 3 });
    await game.idle();
    // He wakes with 1, and gains 2, 2 and 4.
    expect(await stateOf(gm, "Bram")).toMatchObject({ conditions: [], system: { hp: { value: 9 } } });

    await start(gm, "Bram", { kind: "damage" });
    await roll(gm, { damage: "8 M.D.", hazard: "collision" });
    await game.idle();
    await start(bram, "Bram", { kind: "repairItem", item: "Plate" });
    await roll(bram);
    await game.idle();
    const { system, items } = await stateOf(gm, "Bram");
    expect([items.Plate.locations.body.value, system.credits]).toEqual([80, 2000]);
  });

  test("a power's sheet offers the fields that its effect needs, and the conditions in play", async () => {
    await withActor(mira, "Mira", ({ items }) => void items.getName("Moth's Lantern").sheet.render({ force: true }));
    const input = (path) => mira.locator(`.application [name="system.${path}"]`);
    await addRow(mira.locator(".lf-item-sheet"), "condition", { condition: "dazed" });
    await game.idle();
    expect(await input("amount").count()).toBe(0);
    await input("effect").selectOption("damage");
    await input("amount").waitFor();
    const { effect, effects } = (await stateOf(gm, "Mira")).items["Moth's Lantern"];
    expect([effect, Object.values(effects).at(-1)]).toMatchObject(["damage", { condition: "dazed", when: "target" }]);
  });
});
