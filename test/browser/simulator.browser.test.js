import { readFileSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { readScenario } from "../../src/simulation/read-scenario.ts";
import { simulate } from "../../src/simulation/simulate.ts";
import { percent } from "../../src/simulation/format.ts";
import { ADA, BRAM, d20, d6, THUG } from "../support/actors.ts";
import { closeWindows, dialogOf, lastCard, makeCombat, openGame, press, roll, start, target } from "../support/game.ts";
import { rawKeysIn, textOf, type, violationsIn } from "../support/screen.ts";
import { drop, rig, setTheme } from "../support/table.ts";

const ACTORS = [
  ADA,
  BRAM,
  { ...ADA, name: "<i>Cy</i>", at: [[2, 3]] },
  { ...ADA, name: "Dee", at: [[2, 4]] },
  // At +20 less 8 for a shot, a thug dodges a strike of 13 or less for certain.
  { ...THUG, system: { ...THUG.system, bonuses: { actions: 2, dodge: 20 } }, at: [6, 7, 8, 9].map((x) => [x, 6]) },
];

let game, gm, ada;
beforeAll(async () => {
  game = await openGame({ actors: ACTORS });
  ({ gm, player1: ada } = game);
  await makeCombat(gm);
  await game.idle();
});
afterAll(() => game?.close());

const slowly = { timeout: 40_000 };

async function showOdds(on) {
  await gm.evaluate((on) => game.settings.set("leyfall", "odds", on), on);
  await game.table.settled();
}

describe("odds", () => {
  const cells = (page, mode) => dialogOf(page).locator(`.lf-odds [data-mode=${mode}] > *`).allInnerTexts();
  const hitOf = async (page, mode) => (await cells(page, mode)).slice(0, 2);

  async function aim(page, name) {
    await target(page, name);
    await start(page, "Ada", { kind: "attack", item: "Rifle" });
  }

  test("a player's are against a plain target, and follow the dialog", async () => {
    await aim(ada, "Thug 1");
    // At +3 against 12, for two actions. A plain target dodges a shot only on a strike of 8 or less.
    await expect.poll(() => cells(ada, "aimed"), slowly).toEqual(["Aimed shot", "60%", "0.6", "4.5", "2.3", "2%"]);
    expect(await textOf(dialogOf(ada).locator(".lf-odds caption"))).toContain("a target with no bonuses");
    expect(await violationsIn(ada, ".lf-action")).toEqual([]);

    await dialogOf(ada).locator("[name=modifier]").fill("2");
    await expect.poll(() => hitOf(ada, "aimed"), slowly).toEqual(["Aimed shot", "70%"]);
    await closeWindows(ada);
  });

  test("the GM's count the target's dodge", async () => {
    await aim(gm, "Thug 1");
    // Totals of 14 to 22 beat 1 to 9 of the dodge's faces, 45 in 400. Nobody tries to dodge a 20, another 20 in 400.
    await expect.poll(() => hitOf(gm, "aimed"), slowly).toEqual(["Aimed shot", "16%"]);
    expect(await textOf(dialogOf(gm))).not.toContain("no bonuses");
    await closeWindows(gm);
  });

  test("a defender's buttons show their chances, until the GM turns odds off", async () => {
    const dodge = () => textOf(lastCard(ada).locator("[data-choice=dodgeShot]"));
    const shoot = async () => {
      await Promise.all([target(gm, "Ada"), rig(gm, d20(7))]);
      await start(gm, "Thug 1", { kind: "attack", item: "Rifle" });
      await roll(gm, { mode: "snap" });
      await game.idle();
    };
    await shoot();
    // At −8 against 7, she needs 15 or more.
    expect(await dodge()).toMatch(/30%$/);

    await showOdds(false);
    await shoot();
    expect(await dodge()).not.toContain("%");
    await aim(ada, "Thug 1");
    await dialogOf(ada).locator(".lf-odds-place[aria-busy=false]").waitFor({ state: "attached" });
    expect(await dialogOf(ada).locator(".lf-odds").count()).toBe(0);
    await closeWindows(ada);
    await showOdds(true);
  });
});

test("an attack writes each changed document once in each stage", async () => {
  await gm.evaluate(() => {
    globalThis.writes = [];
    for (const kind of ["Actor", "Item", "ActiveEffect", "Token", "Combat", "Combatant"]) {
      for (const verb of ["create", "update", "delete"]) {
        Hooks.on(verb + kind, ({ name }) => globalThis.writes.push(`${verb} ${kind} ${name}`));
      }
    }
    Hooks.on("updateChatMessage", () => globalThis.writes.push("update card"));
  });
  // The card is written once, before the changes. The first time it is created, so it is not updated at all.
  const writes = async () => (await game.idle(), gm.evaluate(() => globalThis.writes.splice(0).sort()));

  await Promise.all([target(ada, "Dee"), rig(ada, [...d20(10, 11), ...d6(3, 4)])]);
  await start(ada, "Ada", { kind: "attack", item: "Rifle" });
  await roll(ada, { mode: "long" });
  expect(await writes()).toEqual(["update Combatant Ada", "update Item Rifle"]);

  // The dodge fails; 35 M.D. holes the armour and knocks her down, and each costs her an action.
  await rig(ada, [...d20(1), [100, 1]]);
  await press(ada, "dodgeShot");
  expect(await writes()).toEqual([
    "create ActiveEffect Prone",
    "update Actor Dee",
    "update Combatant Dee",
    "update Item Plate",
    "update card",
  ]);
  await press(gm, "undoAll");
  await game.idle();
});

describe("the simulator", () => {
  const window = () => gm.locator(".lf-simulator");
  const button = (action) => window().locator(`[data-action=${action}]`);
  const members = (team) => window().locator(`[data-team="${team}"] li > .lf-grow`).allInnerTexts();
  const wins = () => window().locator("[data-chart=wins] tr:first-child b").allInnerTexts();

  test("fights four a side from the tracker, in a worker, and changes nothing", async () => {
    const before = JSON.stringify(game.table.world);
    await gm.locator("#sidebar-tabs [data-tab=combat]").click();
    await gm.locator("#combat [data-tool=simulator]").click();
    await expect.poll(async () => (await members(0)).sort()).toEqual(["<i>Cy</i>", "Ada", "Bram", "Dee"]);
    expect((await members(1)).sort()).toEqual(["Thug 1", "Thug 2", "Thug 3", "Thug 4"]);

    await type(window().locator("[name=fights]"), 40);
    await window().locator("[name=compare]").selectOption("mercury");
    await Promise.all([gm.waitForEvent("worker"), button("run").click()]);
    await expect.poll(wins, slowly).toHaveLength(2);
    expect(await window().locator("[data-chart=down] tr").count()).toBe(8);
    expect(await window().locator("[data-chart=ammunition] tr").count()).toBe(7);
    expect(await window().locator("[data-chart=length] figure").count()).toBe(2);
    await window().locator(".lf-sample summary").first().click();
    expect(await textOf(window().locator(".lf-results"))).toMatch(/Melee 1 .* Rifle: .* Left out: terrain/);
    expect(await rawKeysIn(window())).toEqual([]);
    for (const theme of ["light", "dark"]) {
      await setTheme(gm, theme);
      expect(await violationsIn(gm, ".lf-simulator")).toEqual([]);
    }
    await game.idle();
    expect(JSON.stringify(game.table.world)).toBe(before);
    expect(await ada.locator("[data-tool=simulator]").count()).toBe(0);
  });

  test("a saved scenario gives the same results outside the browser, and loads again", async () => {
    const [download] = await Promise.all([gm.waitForEvent("download"), button("save").click()]);
    const path = await download.path();
    const results = simulate(readScenario(readFileSync(path, "utf8")));
    expect(await wins()).toEqual(results.map(({ sides }) => percent(sides[0].wins.chance)));

    await button("remove").first().click();
    await window().locator(".lf-stale").waitFor();
    await window().locator("[type=file]").setInputFiles(path);
    await expect.poll(() => members(0)).toHaveLength(4);
  });

  test("an actor is dragged in, and a long run shows progress and is cancelled", async () => {
    const uuid = await gm.evaluate(() => game.actors.getName("Thug").uuid);
    await drop(window().locator('[data-team="1"]'), { type: "Actor", uuid });
    await expect.poll(() => members(1)).toHaveLength(5);

    const shown = await wins();
    await type(window().locator("[name=fights]"), 1_000_000);
    const [worker] = await Promise.all([gm.waitForEvent("worker"), button("run").click()]);
    await expect
      .poll(
        () =>
          window()
            .locator("progress")
            .evaluate(({ value }) => value),
        slowly,
      )
      .toBeGreaterThan(0);
    await Promise.all([worker.waitForEvent("close"), button("cancel").click()]);
    await button("run").waitFor();
    expect(await wins()).toEqual(shown);
  });
});
