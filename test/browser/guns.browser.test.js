import { afterAll, beforeAll, expect, test } from "vitest";
import { ADA, BRAM, d20 } from "../support/actors.ts";
import { lastCard, makeCombat, openGame, roll, start, target } from "../support/game.ts";
import { textOf } from "../support/screen.ts";
import { rig } from "../support/table.ts";
import { gun } from "../rules/hit-locations/gunfight.js";

const GRENADE = { ...gun(6, { frame: "grenade", technology: "explosive", profile: { blast: 5 } }), name: "Grenade" };
const MINI = { ...gun(4, { profile: { rounds: 10, perBurst: true }, pattern: { spread: "miniGun" } }), name: "Mini" };
const RULES = { grenadeFuses: true, "lf-actionDice": true, locationRoll: true, firePatterns: true, knockdown: false };

let game, gm, ada, bram;
beforeAll(async () => {
  const behind = { name: "Cat", type: "npc", at: [[10, 2]] };
  const actors = [
    { ...ADA, items: [...ADA.items, GRENADE, MINI] },
    { ...BRAM, items: [...BRAM.items, GRENADE] },
    behind,
  ];
  game = await openGame({ actors, players: 2, settings: { rules: RULES } });
  ({ gm, player1: ada, player2: bram } = game);
  await makeCombat(gm, { Ada: 18, Bram: 12, Cat: 1 });
  await game.idle();
});
afterAll(() => game?.close());

async function attack(page, name, item, at, strike) {
  await target(page, at);
  await rig(page, d20(strike));
  await start(page, name, { kind: "attack", item });
  await roll(page);
  await game.idle();
}
async function click(page, selector) {
  await lastCard(page).locator(selector).first().click();
  await game.idle();
}

test("the GM spends one pool of action dice from cards, sees it alone, and gets dice back by undo", async () => {
  const pool = () => expect.poll(() => gm.locator("#combat .lf-action-dice").textContent());
  await attack(ada, "Ada", "Grenade", "Bram", 1);
  await click(gm, "[data-choice=late]");
  await pool().toContain("1 of 3");
  expect(await lastCard(ada).textContent()).not.toContain("action di");
  expect(await ada.locator(".lf-action-dice").count()).toBe(0);
  await attack(bram, "Bram", "Grenade", "Ada", 1);
  expect(await lastCard(gm).locator("[data-choice=early]").isDisabled()).toBe(true);
  await click(gm, "[data-choice=dud]");
  await pool().toContain("0 of 3");
  await click(gm, "[data-card=undoAll]");
  await pool().toContain("1 of 3");
});

test("a mini-gun's card waits for the primary target's dodge, which spares the cone", async () => {
  await attack(ada, "Ada", "Mini", "Bram", 8);
  await rig(bram, d20(20));
  await click(bram, "[data-choice=dodgeShot]");
  const card = await textOf(lastCard(gm));
  expect([card.includes("Dodged"), card.includes("Cat")]).toEqual([true, false]);
});
