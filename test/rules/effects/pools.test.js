/** Pools as effects start and end: no points are made, and nobody is felled. */
import { expect, test } from "vitest";
import { full } from "../../support/actors.ts";
import { ability, withItems } from "../abilities/gifted.js";
import { keyed } from "../protection/rows.js";

const stat = (stat, amount, more) => ({ kind: "stat", stat, amount, when: "switch", ...more });
const FORM = { kind: "form", when: "switch", name: "Other" };
const FLESH = { mdc: full(0), hp: full(30), sdc: full(10), attributes: { pe: 15 } };

function ida(rows, own = {}, system = {}) {
  const game = withItems([ability("Gift", { effects: keyed(rows), ...own })], { system });
  return {
    ...game,
    on: () => game.run("lf-switchOn", "Gift"),
    off: () => game.run("lf-switchOff", "Gift"),
    use: () => game.run("lf-use", "Gift", { target: "Ida" }),
    hurt: (damage) => game.run("damage", "", { given: { damage, scale: "sdc", hazard: "internal" } }),
    conditions: () => game.actor("Ida").conditions,
  };
}

test("flicking a free switch brings no points back", () => {
  const game = ida([stat("sdc", 40)], {}, FLESH);
  game.on();
  game.hurt("45");
  game.off();
  expect(game.ida.sdc.value).toBe(0);
  game.on();
  expect(game.ida.sdc.value).toBe(5);
});

test("points that are paid for come whole each time, and leave nothing owing", () => {
  const game = ida([stat("sdc", 40)], { cost: 5 }, FLESH);
  game.on();
  game.hurt("45");
  game.off();
  expect(game.ida.owed).toEqual([]);
  game.on();
  expect(game.ida.sdc.value).toBe(40);
});

test("a curse that lifts gives back only what it took", () => {
  const curse = { duration: { amount: "1", unit: "minute" } };
  const game = ida([stat("hp", -20, { when: "target" })], curse, { ...FLESH, hp: { value: 5, max: 30 } });
  game.use();
  expect([game.ida.hp.value, game.conditions()]).toEqual([1, ["altered"]]);
  game.wait(1);
  expect([game.ida.hp.value, game.ida.owed]).toEqual([5, []]);
});

test.each([0, 50])("a wounded dragon is no better for a while in a form of %i M.D.C.", (mdc) => {
  const rows = [FORM, stat("mdc", mdc, { how: "set" }), stat("hp", 20)];
  const game = ida(rows, { uses: { max: 3 } }, { mdc: { value: 80, max: 200 } });
  game.on();
  game.off();
  expect([game.ida.mdc.value, game.conditions()]).toEqual([80, []]);
});

test("a wound that a small form has no room for heals in it all the same", () => {
  const game = ida([FORM, stat("mdc", 90)], {}, { mdc: full(10) });
  game.on();
  game.hurt("60 M.D.");
  game.off();
  // Ten days of first aid heal 20 of the 60.
  game.run("recuperate", "", { given: { days: 10, care: "firstAid" } });
  game.on();
  expect(game.ida.mdc.value).toBe(60);
});

test("a coma stays with the body that is in it", () => {
  const game = ida([FORM, stat("mdc", 50)], {}, FLESH);
  game.on();
  game.hurt("55 M.D.");
  expect(game.conditions()).toEqual(["coma"]);
  expect(game.off().outcome).toContain("ComesRound");
  expect([game.ida.hp.value, game.conditions()]).toEqual([30, []]);
  game.on();
  expect([game.ida.mdc.value, game.conditions()]).toEqual([-5, ["coma"]]);
});

test("a body that has been left mends by the day", () => {
  const game = ida([FORM, stat("mdc", 50)], {}, FLESH);
  game.on();
  game.hurt("55 M.D.");
  game.off();
  game.run("recuperate", "", { given: { days: 10, care: "firstAid" } });
  game.on();
  expect([game.ida.mdc.value, game.conditions()]).toEqual([15, []]);
});

test("the dead stay dead when their form ends", () => {
  const game = ida([FORM, stat("mdc", 50)], {}, FLESH);
  game.on();
  game.hurt("90 M.D.");
  game.off();
  expect(game.conditions()).toEqual(["dead"]);
});

test("a pool that a condition raises comes with its points", () => {
  const game = ida([stat("mdc", 40, { when: "always", only: "condition", onlyWith: "dazed" })], {}, FLESH);
  game.run("condition", "", { given: { condition: "dazed", melees: 2 } });
  game.hurt("3 M.D.");
  expect([game.ida.mdc.value, game.conditions()]).toEqual([37, ["dazed"]]);
  game.wait(1);
  expect([game.ida.mdc.value, game.ida.hp.value]).toEqual([0, 30]);
});

test("a device's level does not move its user's pools", () => {
  const patch = { name: "Patch", radius: 10, range: 50, lingers: "ground", duration: { amount: "2" }, cost: 0 };
  const lamp = { name: "Lamp", type: "gear", system: { equipped: true, device: { level: 8 }, powers: { patch } } };
  const hide = ability("Hide", { effects: keyed([stat("mdc", 0, { when: "always", perLevel: "10" })]) });
  const game = withItems([lamp, hide], { system: { mdc: { value: 130, max: 100 } } });
  game.run("lf-use", "Lamp", { target: "Post" });
  expect([game.ida.running.length, game.ida.mdc.value]).toEqual([1, 130]);
});
