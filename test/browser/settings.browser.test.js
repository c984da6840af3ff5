import { readFileSync } from "node:fs";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { closeWindows, openGame } from "../support/game.ts";
import { textOf, type } from "../support/screen.ts";
import { USUAL_GENERATIONS } from "../support/table.ts";

const fileOf = (text) => ({ name: "ours.json", mimeType: "application/json", buffer: Buffer.from(text) });

describe.each(USUAL_GENERATIONS)("the Rules and Surroundings windows in v%i", (generation) => {
  let play, gm, player;
  beforeAll(async () => {
    play = await openGame({ generation });
    ({ gm, player1: player } = play);
  });
  afterEach(async () => {
    await Promise.all([gm, player].map(closeWindows));
    await gm.evaluate(async () => void (await game.settings.set("leyfall", "rules", {})));
  });
  afterAll(() => play.close());

  const stored = async () => (await play.idle(), player.evaluate(() => game.settings.get("leyfall", "rules")));
  const shows = (locator) => expect.poll(() => textOf(locator));
  const save = (rules) => rules.getByRole("button", { name: "Save" }).click();
  async function openTool(page, tab, tool) {
    await page.locator(`#sidebar-tabs [data-tab=${tab}]`).click();
    await page.locator(`[data-tool=${tool}]`).click();
    const window = page.locator(`#leyfall-${tool}`);
    await window.waitFor();
    return window;
  }
  async function find(rules, words, id) {
    await rules.getByRole("searchbox").fill(words);
    await play.idle();
    return rules.locator(`[data-option="${id}"]`);
  }

  test("presets and add-ons combine, take hold when saved, and players read them", async () => {
    const [rules, seen] = [await openTool(gm, "actors", "rules"), await openTool(player, "actors", "rules")];
    for (const id of ["hitLocations", "mercury"]) await rules.locator(`[data-preset=${id}]`).click();
    expect(await stored()).toEqual({});
    await save(rules);
    expect(await stored()).toMatchObject({ megaDamageRatio: 20, locks: false, locationRoll: true });
    expect(await seen.locator("[aria-pressed=true] b").allInnerTexts()).toEqual([
      expect.stringContaining("Mercury"),
      expect.any(String),
    ]);
    expect(await seen.locator("[name]:enabled, [data-preset]:enabled, [data-action=save]").count()).toBe(0);

    for (const id of ["core", "hitLocations"]) await rules.locator(`[data-preset=${id}]`).click();
    await save(rules);
    expect(await stored()).toEqual({});
  });

  test("an impossible mix cannot be chosen, and the window says why", async () => {
    const rules = await openTool(gm, "actors", "rules");
    const resistance = await find(rules, "resistance", "resistance");
    expect(await resistance.locator("input").isDisabled()).toBe(true);
    expect(await textOf(resistance)).toMatch(/has to stay off.*penetration/);
    await (await find(rules, "penetration", "penetration")).locator("input").uncheck();
    await (await find(rules, "resistance", "resistance")).locator("input").check();
    await save(rules);
    expect(await stored()).toEqual({ penetration: false, resistance: true });
  });

  test("our figures are marked and editable, and a bad one is refused", async () => {
    const rules = await openTool(gm, "actors", "rules");
    const table = await find(rules, "experience table", "experienceTable");
    expect(await textOf(table)).toContain("our figure");
    await type(table.locator("input").first(), "");
    await shows(rules.getByRole("alert")).toContain("needs a number");
    await type(table.locator("input").first(), 1500);
    await save(rules);
    expect((await stored()).experienceTable[0]).toBe(1500);
  });

  test("a wrong figure is kept and stops a save, and closing asks first", async () => {
    const rules = await openTool(gm, "actors", "rules");
    const box = (await find(rules, "penalty for a wild", "wildPenalty")).locator("input");
    await box.fill("99");
    await save(rules);
    await shows(rules.locator(".lf-notice")).toMatch(/Nothing was saved. Penalty for a wild shot: 99 is too large/);
    expect([await box.inputValue(), await stored()]).toEqual(["99", {}]);
    await type(box, 9);
    await gm.evaluate(async () => void (await game.settings.set("leyfall", "rules", { locks: false })));
    await shows(rules.locator(".lf-notice")).toContain("saved elsewhere");
    await gm.evaluate(() => document.activeElement.blur());
    await gm.keyboard.press("Escape");
    await rules.getByRole("button", { name: "Keep editing" }).click();
    await rules.locator(".window-header [data-action=close]").click();
    await shows(rules.locator(".lf-notice")).toContain("unsaved changes");
    await save(rules);
    await rules.waitFor({ state: "detached" });
    expect(await stored()).toEqual({ locks: false, wildPenalty: 9 });
  });

  test("rules go out to a file and come back; a bad file changes nothing", async () => {
    const rules = await openTool(gm, "actors", "rules");
    const options = { locks: false, someModule: 3 };
    await rules
      .locator("[type=file]")
      .setInputFiles(fileOf(JSON.stringify({ kind: "leyfall-rules", format: 1, options })));
    await shows(rules.locator(".lf-notice")).toContain("someModule");
    await rules.locator("[type=file]").setInputFiles(fileOf("<b>not json"));
    await shows(rules.locator(".lf-notice")).toContain("nothing was changed. It is not JSON");
    await save(rules);
    expect(await stored()).toEqual(options);
    const [download] = await Promise.all([
      gm.waitForEvent("download"),
      rules.getByRole("button", { name: "Export" }).click(),
    ]);
    expect(JSON.parse(readFileSync(await download.path(), "utf8")).options).toEqual(options);
  });

  test("the GM sets the scene's surroundings, each apart from the others", async () => {
    const window = await openTool(gm, "combat", "surroundings");
    const [light] = await window.locator("[name=light]").selectOption({ index: 1 });
    const [weather] = await window.locator("[name=weather]").selectOption({ index: 1 });
    await play.idle();
    expect(await player.evaluate(() => canvas.scene.flags.leyfall.surroundings)).toEqual({ light, weather });
    expect(await player.locator("[data-tool=surroundings]").count()).toBe(0);
  });

  test("the settings menu opens the window", async () => {
    await gm.evaluate(async () => void (await new (game.settings.menus.get("leyfall.rulesMenu").type)().render(true)));
    await shows(gm.locator("#leyfall-rules [aria-pressed=true]")).toContain("Core");
  });
});
