import { execSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { d6 } from "../support/actors.ts";
import { examplesFor } from "../support/doc-examples.ts";
import { closeWindows, lastCard, openGame, openSheet, stateOf, withActor } from "../support/game.ts";
import { GENERATIONS, rig } from "../support/table.ts";
import surface from "../api/surface.json";

const example = fileURLToPath(new URL("../../examples/second-wind", import.meta.url));
beforeAll(() => void execSync(`npx tsc -p "${example}"`));

describe.each(GENERATIONS)("a module on v%i", (generation) => {
  let game, gm, player;
  beforeAll(async () => {
    game = await openGame({ generation, modules: [example] });
    ({ gm, player1: player } = game);
  });
  afterAll(() => game?.close());

  const MARA = "Mara Voss";
  const hurt = (page, damage) =>
    withActor(
      page,
      MARA,
      (actor, damage) => game.system.api.run({ actor, kind: "damage", given: { damage, hazard: "internal" } }),
      damage,
    );

  test("finds the recorded API", async () => {
    expect(await gm.evaluate(() => Object.keys(game.system.api).sort())).toEqual(surface.api);
  });

  test.each(examplesFor("table").map((code, index) => [index + 1, code]))(
    "runs the guide's example %i",
    async (_, code) => {
      const checks = await gm.evaluate(
        `(async () => { const all = []; const check = (...pair) => all.push(pair);\n${code}\nreturn all; })()`,
      );
      expect(checks.length).toBeGreaterThan(0);
      for (const [found, expected] of checks) expect(found).toEqual(expected);
    },
  );

  test("adds a house rule with its own button, condition and option", async () => {
    const full = (await stateOf(gm, MARA)).system.sdc.value;
    await hurt(player, "10");
    const button = (await openSheet(player, MARA)).getByRole("button", { name: "Second wind" });
    await rig(player, d6(3, 4));
    await button.click();
    await expect.poll(() => lastCard(player).innerText()).toContain("Regains 7 S.D.C.");
    await game.idle();
    expect(await stateOf(gm, MARA)).toMatchObject({ system: { sdc: { value: full - 3 } }, conditions: ["winded"] });

    await gm.evaluate(() => game.settings.set("leyfall", "rules", { secondWind: false }));
    await expect.poll(() => button.count()).toBe(0);
    await closeWindows(player);
  });

  test("is refused with the cause", async () => {
    const refusal = (name, how) =>
      withActor(player, name, (actor, how) => game.system.api.attack(actor, how).catch(({ message }) => message), how);
    expect(await refusal(MARA, { item: "Spoon" })).toBe("That actor has nothing named “Spoon”.");
    expect(await refusal("Tobin Reed", {})).toMatch(/You do not own/);
  });

  test("whose step or hook throws is reported by name, and leaves nothing half applied", async () => {
    game.table.expectError(/boom/);
    const before = await stateOf(gm, MARA);
    await gm.evaluate(() => {
      const run = ({ amount }) => {
        if (amount === 13) throw new Error("boom");
      };
      game.system.api.rules.registerRules({ id: "faulty", damage: [{ id: "faultyStep", stage: "effects", run }] });
    });
    await expect(hurt(player, "13")).rejects.toThrow("faultyStep");
    expect(await stateOf(gm, MARA)).toEqual(before);

    await gm.evaluate(() => {
      Hooks.once("leyfall.preApply", () => {
        throw new Error("boom");
      });
    });
    await hurt(player, "2");
    await game.idle();
    expect((await stateOf(gm, MARA)).system.sdc.value).toBe(before.system.sdc.value - 2);
  });

  test("journal text becomes buttons, and a mistake in it is named", async () => {
    const content = "<p>[[/save horror 14]] [[/damage 2d6 md]]{<b>Fall</b>} [[/damage 2d0]] [[/skill Knitting]]</p>";
    await withActor(gm, MARA, (actor, content) => actor.update({ system: { notes: content } }).then(() => {}), content);
    const html = await player.evaluate(async (content) => {
      const holder = document.querySelector("#chat").appendChild(document.createElement("div"));
      holder.id = "page";
      holder.innerHTML = await foundry.applications.ux.TextEditor.implementation.enrichHTML(
        content.replace(/<\/?b>/g, ""),
      );
      return holder.innerText;
    }, content);
    expect(html).toMatch(/Horror[^]*14\+[^]*Fall[^]*impossible die[^]*Knitting/i);

    await player.locator("#page").getByRole("button", { name: "Knitting" }).click();
    await expect.poll(() => player.locator("#notifications").innerText()).toContain("does not have the skill Knitting");
    await rig(player, d6(1, 2));
    await player.locator("#page").getByRole("button", { name: "Fall" }).click();
    await expect.poll(() => lastCard(player).innerText()).toContain("3 M.D.");
    await game.idle();
  });

  test("the self-check passes under any rules and leaves nothing behind", async () => {
    await gm.evaluate(() => game.settings.set("leyfall", "rules", { locks: false, penetration: false }));
    await gm.evaluate(() => game.settings.set("leyfall", "application", "confirmed"));
    await game.idle();
    const { world } = game.table;
    const counts = () => [world.actors, world.messages, world.scenes[0].tokens].map(({ length }) => length);
    const before = counts();
    await gm.locator("#sidebar-tabs [data-tab=settings]").click();
    await gm
      .locator("#settings")
      .getByRole("button", { name: /self-check/ })
      .click();
    await gm.locator("#leyfall-self-check [data-action=run]").click();
    const report = await gm.locator("#leyfall-self-check textarea").inputValue({ timeout: 50_000 });
    expect(report).not.toContain("FAILED");
    expect(report.match(/^ok: /gm)).toHaveLength(10);
    expect(counts()).toEqual(before);
  });
});
