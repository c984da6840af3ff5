import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { ABILITIES } from "../../packs/powers/abilities.ts";
import { ADA, BRAM, THUG } from "../support/actors.ts";
import { callApi, cardAt, closeWindows, lastCard, makeCombat, openGame, openSheet } from "../support/game.ts";
import { press, stateOf, withActor } from "../support/game.ts";
import { textOf, violationsIn } from "../support/screen.ts";
import { GENERATIONS, reload, setTheme } from "../support/table.ts";

const BEAST = "systems/leyfall/icons/death-skull.svg";
const HOUR = 3600;

const power = (name, row, amount, unit = "minute") => ({
  name,
  type: "power",
  system: {
    kind: "psionic",
    cost: 1,
    range: 500,
    duration: { amount, unit },
    effects: { row0000000000000: { when: "target", ...row } },
  },
});
const POWERS = [
  power("Might", { kind: "stat", stat: "ps", amount: 10 }, "10"),
  power("Vigil", { kind: "stat", stat: "initiative", amount: 1 }, "20", "hour"),
  power("Daze", { kind: "condition", condition: "dazed" }, "2"),
  power("Beast", { kind: "form", name: "Beast", img: BEAST, size: 3 }, "10"),
];
const CASTER = {
  ...ADA,
  system: { ...ADA.system, isp: { value: 200, max: 200 } },
  items: [...POWERS, ABILITIES.pedlarsGuise],
};
const CART = { name: "Cart", type: "machine", at: [[12, 4]], system: { mdc: { value: 50, max: 50 } } };

describe.each(GENERATIONS)("running effects in v%i", (generation) => {
  let game, gm, ada, bram;
  beforeAll(async () => {
    game = await openGame({ actors: [CASTER, BRAM, { ...THUG, at: [[6, 6]] }, CART], players: 2, generation });
    ({ gm, player1: ada, player2: bram } = game);
  });
  afterAll(() => game?.close());
  afterEach(async () => {
    await Promise.all(game.pages.map(closeWindows));
    await gm.evaluate(async () => {
      for (const combat of globalThis.game.combats.contents) await combat.delete();
    });
    await game.idle();
    await advance(48 * HOUR);
  });

  const now = () => gm.evaluate(() => globalThis.game.time.worldTime);
  const cards = () => game.table.world.messages.filter(({ type }) => type === "exchange");
  const left = async (name) => (await stateOf(gm, name)).system.running.map(({ melees }) => melees);
  const icons = (name) =>
    gm.locator(`[aria-label^="${name}"] .token-statuses img`).evaluateAll((all) => all.map(({ alt }) => alt));
  const look = (name) =>
    gm.evaluate((name) => {
      const { texture, width, height } = canvas.scene.tokens.getName(name);
      return [texture.src, width, height];
    }, name);

  async function advance(seconds) {
    await gm.evaluate((seconds) => globalThis.game.time.advance(seconds), seconds);
    await game.idle();
  }
  async function command(page, name, order, given = {}) {
    const id = await callApi(page, "run", { ...order, actor: { name }, given });
    expect(id).toBeTypeOf("string");
    await game.idle();
    return id;
  }
  const cast = (item, name) => command(ada, "Ada", { kind: "cast", item, targets: [{ name }] });
  async function onCard(id, button) {
    await press(gm, button, cardAt(gm, id));
    await game.idle();
  }

  test("the sheet lists an effect and ends it, and undo brings it back with its icon", async () => {
    await cast("Might", "Bram");
    const list = (await openSheet(bram, "Bram")).locator(".lf-running li");
    expect(await textOf(list)).toMatch(/^Might from Ada .*\+10.* 10 minutes left End$/i);
    expect(await icons("Bram")).toEqual(["Might"]);
    const seconds = ({ effects }) => effects.getName("Might")._source.duration;
    expect(await withActor(gm, "Bram", seconds)).toMatchObject(generation > 13 ? { value: 600 } : { seconds: 600 });
    await list.getByRole("button", { name: "End Might" }).dblclick();
    await game.idle();
    expect([await list.count(), await icons("Bram")]).toEqual([0, []]);
    await closeWindows(bram);
    await press(bram, "undoAll");
    await game.idle();
    expect([await left("Bram"), await icons("Bram")]).toEqual([[40], ["Might"]]);
  });

  test("a caster ends what they put on an unlinked token, and is not told of a hidden one", async () => {
    const sheet = await openSheet(ada, "Ada");
    await cast("Daze", "Thug");
    await cast("Might", "Thug");
    await cast("Vigil", "Ada");
    expect(await icons("Thug")).toEqual(["Dazed", "Might"]);
    await expect.poll(() => sheet.locator(".lf-running li").count()).toBe(3);
    for (const theme of ["light", "dark"]) {
      await setTheme(ada, theme);
      expect(await violationsIn(ada, ".lf-running")).toEqual([]);
    }
    await sheet.getByRole("button", { name: "End Daze on Thug" }).click();
    await game.idle();
    expect([(await stateOf(gm, "Thug")).conditions, await icons("Thug")]).toEqual([["altered"], ["Might"]]);
    const hide = (hidden) =>
      gm.evaluate((hidden) => void canvas.scene.tokens.getName("Thug").update({ hidden }), hidden);
    await hide(true);
    await game.idle();
    await expect.poll(() => sheet.locator(".lf-running li").count()).toBe(1);
    await hide(false);
  });

  test("deleting the Active Effect ends the effect, and disabling it does not stick", async () => {
    await cast("Might", "Bram");
    await withActor(bram, "Bram", ({ effects }) => void effects.getName("Might").update({ disabled: true }));
    await game.idle();
    expect(await icons("Bram")).toEqual(["Might"]);
    await withActor(bram, "Bram", ({ effects }) => void effects.getName("Might").delete());
    await game.idle();
    expect([await left("Bram"), await icons("Bram")]).toEqual([[], []]);
  });

  test("the clock keeps leftovers, ignores going back, and posts one card when something ends", async () => {
    await cast("Might", "Bram");
    await cast("Might", "Thug");
    const before = cards().length;
    for (const seconds of [10, 10, 10]) await advance(seconds);
    expect([await left("Bram"), await left("Thug")]).toEqual([[38], [38]]);
    await advance(-HOUR);
    await advance(60);
    expect([await left("Bram"), cards().length]).toEqual([[34], before]);
    await advance(HOUR);
    expect([await left("Bram"), await icons("Thug"), cards().length]).toEqual([[], [], before + 1]);
    expect(await textOf(lastCard(gm))).toContain("Thug: Might ends.");
    expect(await textOf(lastCard(bram))).toContain("Bram: Might ends.");
    expect(await lastCard(bram).textContent()).not.toContain("Thug");
  });

  test("time that nobody has counted passes once when a GM joins", async () => {
    await cast("Might", "Bram");
    await gm.evaluate(() => {
      const { settings, time } = globalThis.game;
      return settings.set("leyfall", "clock", { counted: time.worldTime - 65 });
    });
    for (let joins = 0; joins < 2; joins++) {
      await reload(gm);
      await command(gm, "Cart", { kind: "condition" }, { condition: "dazed" });
      expect(await left("Bram")).toEqual([36]);
    }
  });

  test("melees move the clock, and pass once both in the fight and outside it", async () => {
    await cast("Might", "Bram");
    await cast("Might", "Ada");
    await cast("Might", "Thug");
    const began = await now();
    const move = async (method) => {
      await gm.evaluate((method) => globalThis.game.combats.contents[0][method](), method);
      await game.idle();
      return [(await now()) - began, ...(await left("Ada")), ...(await left("Bram"))];
    };
    await makeCombat(gm, { Ada: 10, Thug: 5 });
    await game.idle();
    expect(await move("nextRound")).toEqual([15, 39, 39]);
    expect(await move("previousRound")).toEqual([0, 40, 39]);
    expect(await move("nextRound")).toEqual([15, 39, 39]);
    expect(await move("nextRound")).toEqual([30, 38, 38]);
    const row = (page, name) =>
      page.locator("#combat .combatant", { hasText: name }).locator(".lf-tracker").textContent();
    expect(await row(bram, "Ada")).toContain("Might, 9 minutes 2 melees");
    expect(await row(gm, "Thug")).toContain("Might");
    expect(await row(bram, "Thug")).not.toContain("Might");
  });

  test("players who rest in turn move the clock once, and undo puts it and the effects back", async () => {
    await cast("Vigil", "Bram");
    await cast("Might", "Thug");
    const began = await now();
    const state = async () => [((await now()) - began) / HOUR, (await left("Bram"))[0] / 240, await left("Thug")];
    const first = await command(ada, "Ada", { kind: "rest" }, { hours: 8 });
    expect(await state()).toEqual([8, 12, []]);
    expect(await cardAt(ada, first).textContent()).not.toContain("Thug");
    const second = await command(bram, "Bram", { kind: "rest" }, { hours: 6 });
    expect(await state()).toEqual([8, 12, []]);
    await onCard(first, "undoAll");
    expect(await state()).toEqual([6, 14, []]);
    await onCard(second, "undoAll");
    expect([await state(), await icons("Thug")]).toEqual([[0, 20, [40]], ["Might"]]);
    await onCard(first, "redoAll");
    expect(await state()).toEqual([8, 12, []]);
    await command(ada, "Ada", { kind: "rest" }, { hours: 8 });
    expect(await state()).toEqual([16, 4, []]);
  });

  test("a party's rest moves the clock once, and so does a wait that changes nobody", async () => {
    await cast("Vigil", "Bram");
    const began = await now();
    const targets = [{ name: "Ada" }, { name: "Bram" }];
    await command(gm, "Ada", { kind: "partyRest", targets }, { hours: 8 });
    await command(ada, "Ada", { kind: "wait" }, { minutes: 60 });
    expect([(await now()) - began, await left("Bram")]).toEqual([9 * HOUR, [11 * 240]]);
  });

  test("a form changes tokens, also one placed meanwhile, and they get their own look back after a reload", async () => {
    const [own, thugs] = [await look("Bram"), await look("Thug")];
    await cast("Beast", "Bram");
    const card = await cast("Beast", "Thug");
    expect([await look("Bram"), await look("Thug")]).toEqual([
      [BEAST, 3, 3],
      [BEAST, 3, 3],
    ]);
    expect(await (await openSheet(bram, "Bram")).locator(".lf-portrait img:visible").getAttribute("src")).toBe(BEAST);
    await onCard(card, "undoAll");
    expect(await look("Thug")).toEqual(thugs);
    await withActor(gm, "Bram", async (actor) => {
      const token = await actor.getTokenDocument({ name: "Double", x: 0, y: 0 });
      await canvas.scene.createEmbeddedDocuments("Token", [token.toObject()]);
    });
    await game.idle();
    expect(await look("Double")).toEqual([BEAST, 3, 3]);
    await reload(gm);
    await advance(600);
    await expect.poll(async () => [await look("Bram"), await look("Double")]).toEqual([own, own]);
    await gm.evaluate(() => void canvas.scene.tokens.getName("Double").delete());
  });

  test("a switch with two hours a day goes off by the clock, and has its hours back the next day", async () => {
    const own = await look("Ada");
    const spent = async () => (await stateOf(gm, "Ada")).items["Pedlar's Guise"].budget.spent;
    await command(ada, "Ada", { kind: "lf-switchOn", item: "Pedlar's Guise" });
    await advance(HOUR);
    expect([await icons("Ada"), await left("Ada"), await spent()]).toEqual([["Pedlar's Guise"], [240], 240]);
    expect(await look("Ada")).toEqual(["systems/leyfall/icons/cowled.svg", 1, 1]);
    await advance(2 * HOUR);
    expect([await icons("Ada"), await look("Ada"), await spent()]).toEqual([[], own, 480]);
    const before = cards().length;
    await advance(21 * HOUR);
    expect([await spent(), cards().length]).toEqual([0, before]);
  });

  test("a rider stays small through a change of form, and has the right size on foot", async () => {
    const [own] = await look("Bram");
    const board = await command(gm, "Bram", { kind: "board", targets: [{ name: "Cart" }] });
    await cast("Beast", "Bram");
    expect(await look("Bram")).toEqual([BEAST, 0.5, 0.5]);
    await onCard(board, "undoAll");
    expect(await look("Bram")).toEqual([BEAST, 3, 3]);
    await onCard(board, "redoAll");
    await advance(600);
    expect(await look("Bram")).toEqual([own, 0.5, 0.5]);
    await onCard(board, "undoAll");
    expect(await look("Bram")).toEqual([own, 1, 1]);
  });

  test("a condition that an item gives shows on the token while it is equipped, and is not stored", async () => {
    await withActor(bram, "Bram", async (actor) => {
      const effects = { row0000000000000: { kind: "condition", condition: "dazed" } };
      await actor.createEmbeddedDocuments("Item", [
        { name: "Fumes", type: "gear", system: { equipped: true, effects } },
      ]);
    });
    await game.idle();
    expect([await icons("Bram"), await withActor(gm, "Bram", ({ plain }) => plain.conditions)]).toEqual([
      ["Dazed"],
      [],
    ]);
    await withActor(bram, "Bram", ({ items }) => void items.getName("Fumes").update({ "system.equipped": false }));
    await game.idle();
    expect(await icons("Bram")).toEqual([]);
  });
});
