import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { ADA, BRAM, d20, d6, THUG } from "../support/actors.ts";
import { dialogOf, lastCard, makeCombat, openGame, press, roll, start, stateOf, target } from "../support/game.ts";
import { GENERATIONS, reload, rig } from "../support/table.ts";

describe.each(GENERATIONS)("a fight on v%i", (generation) => {
  let game, gm, ada, bram;
  beforeAll(async () => {
    game = await openGame({ generation, actors: [ADA, BRAM, THUG], players: 2 });
    ({ gm, player1: ada, player2: bram } = game);
  });
  afterAll(() => game?.close());

  const outcome = (page) => lastCard(page).locator(".lf-outcome").allInnerTexts();
  const vitals = async (name) => {
    const { system, items, conditions } = await stateOf(gm, name);
    return [items.Plate.locations.body.value, system.sdc.value, system.hp.value, ...conditions];
  };
  const ammo = async () => (await stateOf(gm, "Ada")).items.Rifle.ammo.value;
  const undo = async () => {
    await press(gm, "undoAll");
    await game.idle();
  };

  /** Ten rounds; 11 + 1 on the near table is five hits of 3 + 4, for 35 M.D. */
  async function longBurst(name, strike = 10) {
    await target(ada, name);
    await rig(ada, [...d20(strike, 11), ...d6(3, 4)]);
    await start(ada, "Ada", { kind: "attack", item: "Rifle" });
    await roll(ada, { mode: "long" });
    await game.idle();
  }

  test("a burst is dodged by the defender's owner, and by nobody else", async () => {
    await longBurst("Bram");
    expect(await lastCard(ada).locator("[data-choice]").count()).toBe(0);
    expect(await lastCard(ada).innerText()).toContain("Waiting for Bram");

    await rig(bram, d20(19));
    await press(bram, "dodgeShot");
    await game.idle();
    expect(await outcome(ada)).toEqual(["Dodged"]);
    expect([await ammo(), await vitals("Bram")]).toEqual([10, [80, 40, 30]]);
    await undo();
  });

  test("a burst penetrates armour and knocks down, survives a reload in mid-exchange, and is undone", async () => {
    await longBurst("Bram");
    await Promise.all([reload(gm), reload(bram)]);
    await rig(bram, [[100, 50]]);
    await press(bram, "none");
    await game.idle();

    // 35 less a stopping power of 8 reaches the wearer, and 31 to 40 points knock down on 50 or less.
    expect(await outcome(bram)).toEqual(["5 of 10 rounds hit: 35 M.D., armour penetrated, knocked down"]);
    expect(await vitals("Bram")).toEqual([45, 13, 30, "prone"]);

    await gm.evaluate(() => game.actors.getName("Bram").update({ "system.hp.value": 25 }));
    await undo();
    expect([await ammo(), await vitals("Bram")]).toEqual([20, [80, 40, 25]]);
    await gm.evaluate(() => game.actors.getName("Bram").update({ "system.hp.value": 30 }));
  });

  test("two unlinked tokens of one actor are hurt separately", async () => {
    await rig(gm, [[100, 99]]);
    await longBurst("Thug 2", 18);
    expect([await vitals("Thug 1"), await vitals("Thug 2")]).toEqual([
      [80, 40, 30],
      [45, 13, 30],
    ]);
    expect(await gm.evaluate(() => game.actors.getName("Thug").system.sdc.value)).toBe(40);
  });

  test("a player's card shows no NPC pools", async () => {
    for (const page of [gm, ada]) await lastCard(page).locator(".lf-working > summary").click();
    expect(await lastCard(gm).locator(".lf-card").innerText()).toMatch(/\b45\b[^]*\b13\b/);
    expect(await lastCard(ada).locator(".lf-card").innerText()).not.toMatch(/\b45\b|\b13\b|stopping/i);
  });

  test("halving, doubling and overriding resolve again with the same dice", async () => {
    await press(gm, "halve");
    await game.idle();
    expect(await vitals("Thug 2")).toEqual([63, 31, 30]);

    await press(gm, "double");
    await game.idle();
    // 70 points always knock down and stun; 62 get through.
    expect(await vitals("Thug 2")).toEqual([10, 0, 8, "lf-reeling", "prone"]);

    await press(gm, "override");
    await gm.locator("dialog [name=amount], .dialog [name=amount]").fill("9");
    await gm.keyboard.press("Enter");
    await expect.poll(() => vitals("Thug 2")).toEqual([71, 39, 30]);
    await game.idle();
    await undo();
    expect(await vitals("Thug 2")).toEqual([80, 40, 30]);
  });

  test("an attack with no target still rolls, and can be given one afterwards", async () => {
    await target(ada);
    await rig(ada, [...d20(18), ...d6(2, 3)]);
    await start(ada, "Ada", { kind: "attack", item: "Rifle" });
    await roll(ada, { mode: "snap", distance: 100 });
    await game.idle();
    expect(await outcome(ada)).toEqual(["Hit: 5 M.D."]);

    await target(ada, "Thug 1");
    await press(ada, "extend");
    await game.idle();
    expect(await vitals("Thug 1")).toEqual([75, 40, 30]);
    await undo();
  });

  test("a block becomes a lock, which is forced in the next melee", async () => {
    await makeCombat(gm, { Ada: 15, Bram: 10 });
    await game.idle();
    await target(ada, "Bram");
    await rig(ada, [...d20(17), [8, 6]]);
    await start(ada, "Ada", { kind: "attack", item: "Sabre" });
    await roll(ada);
    await rig(bram, [...d20(18), [8, 4]]);
    await press(bram, "lock");
    await game.idle();
    const [striker, blocker] = [await stateOf(gm, "Ada"), await stateOf(gm, "Bram")];
    expect([striker.items.Sabre.durability.value, blocker.items.Rapier.durability.value]).toEqual([46, 44]);
    expect([striker.conditions, blocker.conditions]).toEqual([["locked"], ["locked"]]);

    await start(ada, "Ada", { kind: "pressLock" });
    await expect.poll(() => ada.locator("#notifications").innerText()).toMatch(/only dodge/i);
    expect(await dialogOf(ada).count()).toBe(0);

    await rig(gm, d20(15, 5));
    await ada.locator("#sidebar-tabs [data-tab=combat]").click();
    await ada.getByRole("button", { name: "End turn" }).first().click();
    await expect.poll(() => ada.locator(".lf-tracker-bar").innerText()).toContain("Melee 2, pass 1");
    await game.idle();

    // P.S. 15 less 9 against P.S. 14 less 9.
    await rig(ada, [...d20(9), [8, 8]]);
    await rig(gm, d20(9));
    await start(ada, "Ada", { kind: "pressLock" });
    await expect.poll(async () => (await stateOf(gm, "Bram")).conditions).toEqual([]);
    await game.idle();
    expect((await stateOf(gm, "Ada")).conditions).toEqual([]);
    expect((await stateOf(gm, "Bram")).melee.next.lost).toBe(1);
  });
});
