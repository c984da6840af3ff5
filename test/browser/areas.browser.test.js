import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { GRIMOIRE } from "../../packs/powers/grimoire.ts";
import { ADA, BRAM, d20, full, THUG } from "../support/actors.ts";
import { closeWindows, dialogOf, lastCard, openGame, openSheet, press, roll } from "../support/game.ts";
import { start, stateOf, target } from "../support/game.ts";
import { textOf } from "../support/screen.ts";
import { rig } from "../support/table.ts";

const MIRA = {
  ...ADA,
  name: "Mira",
  system: { ...ADA.system, level: 5, ppe: full(200) },
  items: Object.values(GRIMOIRE),
};
const npc = (name, at) => ({ ...THUG, name, at: [at] });

/** Squares are 5 ft. Mira is at [2, 2] and Bram at [8, 2]. */
describe.each([13, 14])("areas on v%i", (generation) => {
  let game, gm, mira, bram;
  beforeAll(async () => {
    const actors = [MIRA, BRAM, npc("South", [2, 6]), npc("Beside", [3, 6]), npc("Mired", [12, 8])];
    game = await openGame({ generation, actors, players: 2, settings: { rules: { knockdown: false } } });
    ({ gm, player1: mira, player2: bram } = game);
  });
  afterEach(() => closeWindows(mira));
  afterAll(() => game?.close());

  /** What is drawn, with lengths in feet. */
  const drawn = () =>
    gm.evaluate(() => {
      const { templates, regions, grid } = canvas.scene;
      const feet = (pixels) => (pixels * grid.distance) / grid.size;
      const old = templates.map(({ t, distance, direction }) => [t === "ray" ? "line" : t, distance, direction]);
      const shapes = regions.contents.flatMap((region) => region.shapes);
      return [
        ...old,
        ...shapes.map(({ type, radius, length, rotation = 0 }) => [type, feet(radius ?? length), rotation]),
      ];
    });
  const conditions = async (name) => (await stateOf(gm, name)).conditions;
  const cards = () => gm.locator("#chat .lf-card").count();
  async function move(page, name, [x, y]) {
    const place = ([name, x, y]) =>
      canvas.scene.tokens.getName(name).update({ x: x * canvas.grid.size, y: y * canvas.grid.size });
    await page.evaluate(place, [name, x, y]);
    await game.idle();
  }
  async function aim(item, ...names) {
    await target(mira, ...names);
    await start(mira, "Mira", { kind: "cast", item });
    await dialogOf(mira).waitFor();
  }
  async function undo() {
    await press(gm, "undoAll");
    await game.idle();
  }

  test.each([
    ["Soot Veil", ["cone", 30, 90], 2],
    ["Plough of Sparks", ["line", 80, 90], 1],
  ])("%s tells who is in its path, is drawn, and goes with its card", async (spell, shape, caught) => {
    await aim(spell, "South");
    const summary = await textOf(dialogOf(mira).locator(".lf-caught"));
    expect([summary.startsWith("In its path: "), summary.split(",").length]).toEqual([true, caught]);
    await roll(mira);
    await game.idle();
    await expect.poll(drawn).toEqual([shape]);
    await undo();
    await expect.poll(drawn).toEqual([]);
  });

  test("a patch stays, and holds whoever moves a token in, once for each entry", async () => {
    await aim("Tar Garden", "Mired");
    await rig(gm, d20(1));
    await roll(mira);
    await game.idle();
    await expect.poll(drawn).toEqual([["circle", 10, 0]]);
    expect(await conditions("Mired")).toEqual(["entangled"]);

    const before = await cards();
    await move(bram, "Bram", [11, 8]);
    await expect.poll(() => lastCard(bram).textContent()).toContain("Entering Tar Garden");
    await rig(bram, d20(2));
    await press(bram, "roll");
    await game.idle();
    expect(await conditions("Bram")).toEqual(["entangled"]);
    await undo();
    await move(bram, "Bram", [11, 7]);
    expect([await conditions("Bram"), await cards()]).toEqual([[], before + 1]);

    await move(bram, "Bram", [8, 2]);
    await move(bram, "Bram", [11, 8]);
    await expect.poll(cards).toBe(before + 2);
    await press(bram, "yield");
    await game.idle();
    expect(await conditions("Bram")).toEqual(["entangled"]);
  });

  test("its caster ends it, which frees everyone; undo brings it back and catches nobody again", async () => {
    await start(mira, "Mira", { kind: "endBoon" });
    await roll(mira);
    await game.idle();
    await expect.poll(drawn).toEqual([]);
    expect([await conditions("Bram"), await conditions("Mired")]).toEqual([[], []]);
    const before = await cards();
    await undo();
    await expect.poll(drawn).toEqual([["circle", 10, 0]]);
    expect([await conditions("Bram"), await cards()]).toEqual([["entangled"], before]);
  });

  test("an area at a picked spot goes when its casting is undone", async () => {
    await target(mira);
    await start(mira, "Mira", { kind: "cast", item: "Kettle Fog", given: { spot: { x: 80, y: 10 } } });
    await roll(mira);
    await game.idle();
    await expect.poll(drawn).toHaveLength(2);
    await undo();
    await expect.poll(drawn).toHaveLength(1);
  });

  test("the dialog tells the cost of the damage that is picked", async () => {
    await aim("Two Tongues", "South");
    await dialogOf(mira).locator("[name=profile]").selectOption("frost");
    await expect.poll(() => textOf(dialogOf(mira).locator(".lf-advice"))).toMatch(/^14 P.P.E. 5D6 M.D. 200 ft/);
  });

  test("the sheet offers the ley line once the scene has one", async () => {
    const sheet = await openSheet(mira, "Mira");
    await sheet.locator("[data-action=tab][data-tab=powers]").click();
    const button = sheet.locator(".tab.active [data-kind=lf-drawLeyLine]");
    expect(await button.count()).toBe(0);
    await gm.evaluate(() => canvas.scene.update({ "flags.leyfall.surroundings": { leyLines: "leyLine" } }));
    await button.click();
    await expect.poll(async () => (await stateOf(gm, "Mira")).system.ppe.value).toBe(200 - 12 + 10);
  });
});
