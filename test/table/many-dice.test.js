/** The system's dice against the table's `Roll`, which refuses more than 999 dice in a term, as Foundry does. */
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { rollFaces, rollTotal } from "../../src/platform/dice.ts";
import { diceAt } from "../../src/rules/powers/figures.ts";
import { CONFIG } from "../../table/client/core/state.ts";
import { Roll } from "../../table/client/dice/roll.ts";

// Only posting a roll needs the documents, and they need a browser.
vi.mock("../../table/client/documents/chat-message.ts", () => ({}));

beforeAll(() => {
  // Every die shows half its faces.
  CONFIG.Dice = { randomUniform: () => 0.5 };
  vi.stubGlobal("foundry", { dice: { Roll } });
});
afterAll(() => vi.unstubAllGlobals());

test("the table refuses 1,000 dice in a term", async () => {
  await expect(new Roll("1000d100").evaluate()).rejects.toThrow("999");
});

test.each([1, 999, 1000, 1998, 2500])("%i dice give as many faces", async (count) => {
  expect(await rollFaces({ count, sides: 100 })).toEqual(Array(count).fill(50));
});

test.each([
  ["1000d100", 50_000],
  ["1000D6x10+5", 30_005],
  ["5000-1000D6", 2000],
  ["(600D6+400D4)x2", 5200],
  ["7", 7],
  [diceAt({ system: { amount: "10D6+1", perLevel: true } }, 100), 3100],
])("%s totals %i", async (text, total) => {
  expect(await rollTotal(text)).toBe(total);
});
