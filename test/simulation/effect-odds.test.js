import { expect, test } from "vitest";
import { GRIMOIRE } from "../../packs/powers/grimoire.ts";
import { makeCommand } from "../../src/rules/engine/command.ts";
import { preview } from "../../src/rules/engine/resolve.ts";
import { oddsOf } from "../../src/simulation/odds.ts";
import { carrier, layer, takes } from "../rules/protection/rows.js";
import { full } from "../support/actors.ts";
import { fight } from "../support/fight.ts";
import { gun, npc, POST } from "./actors.js";

const SPELLS = Object.values(GRIMOIRE).map(({ name, type, system }) => ({ name, type, system }));
const DEAFENS = { deaf: { kind: "condition", when: "hit", condition: "lf-deafened" } };
const rider = (name, radius) => gun(name, "1D4", { effects: DEAFENS, rider: { save: "pain", needs: 11, radius } });
const KEEN = carrier("race", "Keen", { kind: "stat", stat: "shoot", amount: 2, only: "ticked", onlyWith: "Eagle" });
const ITEMS = [...SPELLS, gun("Laser", "1D4"), rider("Howler", 0), rider("Bell", 20)];
const ANN = npc("Ann", { hp: full(30), ppe: full(100), bonuses: { actions: 4 } }, ITEMS);
const near = (figures) => Object.fromEntries(Object.entries(figures).map(([key, n]) => [key, expect.closeTo(n, 6)]));

function odds(item, target = POST, given = {}, ann = ANN) {
  const { book, world } = fight([ann, target ?? POST]);
  const kind = SPELLS.some(({ name }) => name === item) ? "cast" : "attack";
  const targets = target ? [{ id: target.name, feet: 15 }] : [];
  const command = makeCommand({ kind, actor: "Ann", item, targets, given: { mode: "snap" } });
  const ticks = given.ticked ? preview(book, world, command).fields.filter(({ id }) => /eagle/i.test(id)) : [];
  for (const { id } of ticks) command.given[id] = true;
  return oddsOf(book, world, command);
}

test("a power that is saved against takes effect when the save fails", () => {
  // 1 to 13 miss a save of 14. Whoever is paralysed is down.
  expect(odds("Wax Limbs")).toMatchObject({ strikes: false, exact: true, ...near({ effect: 0.65, knockdown: 0.65 }) });
  // A save against magic needs 12. With +3, 1 to 8 fail. 1D4 melees are 2.5.
  const warded = npc("Warded", { hp: full(20), bonuses: { magic: 3 } });
  expect(odds("Soot Veil", warded)).toMatchObject({
    ...near({ effect: 0.4, knockdown: 0 }),
    power: near({ melees: 2.5 }),
  });
});

test("a net takes effect when it hits, and paralysis does nothing to a machine", () => {
  // The stunned do not dodge.
  const net = odds("Bramble Cast", { ...POST, conditions: ["stunned"] });
  expect([net.strikes, net.effect > 0.75, net.effect]).toEqual([true, true, expect.closeTo(net.hit)]);
  expect(odds("Wax Limbs", { name: "Cart", type: "machine", system: { mdc: full(50) } }).effect).toBe(0);
});

test("there is no chance to tell for a gift, a plain attack, or with no target", () => {
  expect([odds("Beetle Coat"), odds("Wax Limbs", null)]).toEqual([undefined, undefined]);
  expect([odds("Laser").effect, odds("Bramble Cast", null).effect, odds("Howler", null).effect]).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
});

test.each(["Howler", "Bell"])("the rider of the %s needs a hit, on 5 to 20, and a failed save, on 1 to 10", (name) => {
  expect(odds(name)).toMatchObject(near({ hit: 0.8, effect: 0.4 }));
});

test("a hit on someone immune does no damage and brings no rider, and a layer is armour", () => {
  const having = (row) => ({ ...POST, items: [carrier("race", "Nature", row)] });
  expect(odds("Howler", having(takes("immune", "energy")))).toMatchObject(near({ hit: 0.8, damage: 0, effect: 0 }));
  // Fifteen hits of 2.5 and one of 5, in twenty rolls.
  expect(odds("Laser", having(layer("field", 20)))).toMatchObject(near({ damage: 42.5 / 20 }));
});

test("a bonus that holds only sometimes counts when its box is ticked", () => {
  const ann = { ...ANN, items: [...ITEMS, KEEN] };
  const hit = (ticked) => odds("Laser", POST, { ticked }, ann).hit;
  expect([hit(false), hit(true)]).toEqual([expect.closeTo(0.8), expect.closeTo(0.9)]);
});
