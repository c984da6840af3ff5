import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { SOLDIER } from "../../packs/samples/boosted.ts";
import { ADA, d20, full } from "../support/actors.ts";
import { callApi, closeWindows, lastCard, openGame, openSheet } from "../support/game.ts";
import { press, roll, start, target, withActor } from "../support/game.ts";
import { rig } from "../support/table.ts";

const JESSA = { ...SOLDIER, player: 1, at: [[3, 2]] };
const BELT = { name: "Belt", type: "gear", system: { weight: 200 } };
const GOLEM = { name: "Golem", type: "npc", at: [[2, 3]], system: { mdc: full(50), autoDefend: false } };

describe.each([13, 14])("on v%i", (generation) => {
  let game;
  beforeAll(async () => {
    game = await openGame({ generation, actors: [{ ...ADA, items: [BELT] }, JESSA, GOLEM] });
  });
  afterAll(() => game.close());

  const ada = (read, argument) => withActor(game.gm, "Ada", read, argument);
  const stored = () => ada(({ _source: { system } }) => [system.strength, system.level, system.traits]);

  test("a ticked dodge is a choice on the card", async () => {
    const { gm, player1, idle } = game;
    await target(gm, JESSA.name);
    await rig(gm, d20(15));
    await start(gm, "Golem", { kind: "attack" });
    await roll(gm);
    await idle();
    await expect.poll(() => lastCard(player1).innerText()).toContain("Automatic dodge (Surging)");
    await rig(player1, d20(7));
    await press(player1, "dodge+tick-surging");
    await idle();
    expect(await lastCard(player1).innerText()).toMatch(/dodged/i);
  });

  test("an item's Active Effect reaches the rules until it is stowed, and is never stored", async () => {
    const { gm, idle } = game;
    const changes = [
      ["strength", 5, "supernatural"],
      ["level", 2, "4"],
      ["traits", 2, "flying"],
      ["armorRating", 5, "lots"],
      ["psychic", 5, "nonsense"],
    ].map(([key, mode, value]) => ({ key: `system.${key}`, mode, value }));
    await ada(async (actor, changes) => {
      await actor.items.getName("Belt").createEmbeddedDocuments("ActiveEffect", [{ name: "Might", changes }]);
    }, changes);
    const seen = () => ada(({ fighter: { system: s } }) => [s.strength, s.level, s.traits, s.armorRating, s.psychic]);
    expect(await seen()).toEqual(["supernatural", 5, ["flying"], 0, "none"]);
    const sheet = await openSheet(gm, "Ada");
    expect(await sheet.locator('[name="system.level"]').first().inputValue()).toBe("1");
    await closeWindows(gm);

    const golem = () => withActor(gm, "Golem", ({ plain }) => plain.system.mdc.value);
    const punch = async (damage) => {
      await target(gm, "Golem");
      await rig(gm, [...d20(10), [4, damage]]);
      await start(gm, "Ada", { kind: "attack" });
      await roll(gm);
      await idle();
      await press(gm, "none");
      await idle();
      return gm.evaluate(() => globalThis.game.messages.contents.at(-1).id);
    };
    const first = await punch(3);
    await punch(2);
    expect(await golem()).toBe(45);

    await ada((actor) =>
      actor.items
        .getName("Belt")
        .update({ "system.equipped": false })
        .then(() => {}),
    );
    expect(await seen()).toEqual(["ordinary", 1, [], 0, "none"]);
    // The second punch is played again, with the strength that it had.
    expect((await callApi(gm, "undo", first))?.refused).toBeUndefined();
    await idle();
    expect(await golem()).toBe(48);
    expect(await stored()).toEqual(["ordinary", 1, []]);
  });

  test("the Gear tab holds the load against P.S.", async () => {
    const sheet = await openSheet(game.player1, "Ada");
    await sheet.locator("[data-action=tab][data-tab=gear]").click();
    expect(await sheet.locator("[data-limit]").innerText()).toBe("of 150 lb");
    expect(await sheet.locator("[data-overloaded]").innerText()).toContain("too heavy to carry");
    await closeWindows(game.player1);
  });

  test("checks and named saves roll from the sheet with no GM online", async () => {
    const { gm, player1 } = game;
    await gm.close();
    await player1.waitForFunction(() => !globalThis.game.users.activeGM);
    const sheet = await openSheet(player1, JESSA.name);
    await sheet.locator(".lf-figure[data-stat=ma]").click();
    await sheet.locator(".lf-adjust:popover-open [data-kind=lf-check]").click();
    await rig(player1, d20(9));
    await roll(player1);
    await expect.poll(() => lastCard(player1).innerText()).toMatch(/success: 9, needing 9 or less/i);

    await sheet.locator("[data-action=tab][data-tab=skills]").click();
    await sheet.locator('[data-kind=lf-check][data-label="P.S."]').click();
    await rig(player1, d20(20));
    await roll(player1, { "tick-surging": true, checkModifier: -5 });
    await expect.poll(() => lastCard(player1).innerText()).toMatch(/success: 20, needing 21 or less/i);

    await sheet.locator("[data-kind=save][data-label=Withdrawal]").click();
    await rig(player1, d20(15));
    await roll(player1);
    await expect.poll(() => lastCard(player1).innerText()).toContain("13, needing 14");
  });
});
