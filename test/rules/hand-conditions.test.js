import { describe, expect, test } from "vitest";
import { applyChanges } from "../../src/rules/engine/changes.ts";
import { changesAfterToggling } from "../../src/rules/hand-conditions.ts";
import { MELEE_START, nextTurn } from "../../src/rules/round/turn-order.ts";
import { coreFight, MAX_ROLLS, person, skill, weapon } from "../support/core-fight.ts";
import { bout, move } from "./bout.js";

const NAMES = ["Ann", "Bob", "Cat"];
const LOCKING = { strike: 10, defence: "lock:Sword", block: 15 };

function locked() {
  const items = [weapon("Sword"), skill("climb", 50)];
  const table = bout({ items }, { items });
  table.attack({ item: "Sword" }, LOCKING, MAX_ROLLS);
  return table;
}

/** Ann grips Bob. */
function gripped(id = "armHold") {
  const table = bout({ traits: [id] });
  table.attack(move(id), { strike: 10 }, { unscripted: (ask) => (ask.choices ? "none" : 1) });
  return table;
}

/** Toggles a condition as the token HUD does. The function that it returns does the referee's part. */
function toggle(table, id, condition) {
  const actor = table.actor(id);
  const others = actor.conditions.filter((each) => each !== condition);
  actor.conditions = others.length < actor.conditions.length ? others : [...others, condition];
  return () => settle(table, id, [condition]);
}

function settle(table, id, toggled = []) {
  const changes = changesAfterToggling(table.book, table.world, id, toggled);
  for (const name of NAMES) applyChanges(table.actor(name), changes);
}

function remove(table, gone) {
  const { actor } = table.world;
  table.world.actor = (id) => (id === gone ? undefined : actor(id));
}

describe("a lock", () => {
  test.each([
    ["leaves it by hand", (table) => toggle(table, "Ann", "locked")],
    ["is marked dead", (table) => toggle(table, "Ann", "dead")],
    ["is deleted", (table) => remove(table, "Ann")],
    ["is locked with another", (table) => (table.actor("Ann").system.lock.with = "Cat")],
  ])("frees Bob, with no write, when Ann %s", (_how, edit) => {
    const table = locked();
    const turn = () => nextTurn(table.book, [table.fighter("Bob")], MELEE_START);
    expect([turn(), table.buttons("Bob").includes("pressLock")]).toEqual([undefined, true]);
    edit(table);
    expect([turn(), table.buttons("Bob").includes("pressLock")]).toEqual([{ pass: 1, index: 0 }, false]);
    expect(table.fighter("Bob").conditions).toEqual([]);
    expect(table.attack({ actor: "Cat" }, { strike: 10 }, MAX_ROLLS).offered).toContain("parry:Sword");
    expect(table.play({ kind: "skill", actor: "Bob", item: "climb" }, {}, MAX_ROLLS).changes).toEqual([]);
    settle(table, "Bob");
    expect([table.conditions("Bob"), table.actor("Bob").system.lock.with]).toEqual([[], ""]);
  });

  test.each([true, false])("is not revived by hand, whether the referee saw it go (%s) or not", (seen) => {
    const table = locked();
    const referee = toggle(table, "Ann", "locked");
    if (seen) referee();
    toggle(table, "Ann", "locked")();
    expect([table.conditions("Ann"), table.conditions("Bob")]).toEqual([["locked"], []]);
    expect(table.buttons("Ann")).not.toContain("pressLock");
  });

  test("can be made again over a lapsed one", () => {
    const table = locked();
    toggle(table, "Ann", "locked");
    table.attack({ item: "Sword" }, LOCKING, MAX_ROLLS);
    for (const id of ["Ann", "Bob"])
      expect([table.conditions(id), table.fighter(id).conditions]).toEqual([["locked"], ["locked"]]);
  });

  test("outlasts a hand edit of another condition", () => {
    const table = locked();
    toggle(table, "Ann", "dazed")();
    expect(table.fighter("Bob").conditions).toEqual(["locked"]);
  });
});

test.each([
  ["lock", locked],
  ["hold", gripped],
])("a %s does not come back when a stun wears off", (_name, make) => {
  const table = make();
  table.play({ kind: "condition", given: { condition: "stunned", melees: 1 } });
  table.nextMelee();
  expect([table.conditions("Ann"), table.conditions("Bob")]).toEqual([[], []]);
});

describe.each([
  ["armHold", "held"],
  ["entangle", "entangled"],
])("after %s", (id, grip) => {
  test("the holder has nobody to let go once the captive is freed by hand", () => {
    const table = gripped(id);
    expect(table.buttons("Ann")).toContain("letGo");
    toggle(table, "Bob", grip);
    expect([table.buttons("Ann").includes("letGo"), table.preview({ kind: "letGo" }).cause]).toEqual([
      false,
      "NotHolding",
    ]);
    toggle(table, "Bob", grip)();
    expect([table.actor("Ann").system.holding, table.actor("Bob").system.heldBy]).toEqual(["", ""]);
    expect(table.fighter("Bob").conditions).toEqual([grip]);
  });

  test.each([
    ["marked dead", (table) => toggle(table, "Ann", "dead")],
    ["deleted", (table) => remove(table, "Ann")],
  ])("the captive is free once the holder is %s", (_how, edit) => {
    const table = gripped(id);
    edit(table);
    expect(table.preview({ actor: "Bob", target: "Cat" }).cause).toBeUndefined();
    settle(table, "Bob");
    expect(table.conditions("Bob")).toEqual([]);
  });

  test("a power or the GM can give the condition again over a lapsed one", () => {
    const table = gripped(id);
    toggle(table, "Ann", "dead");
    table.play({ kind: "condition", actor: "Bob", given: { condition: grip, melees: 2 } });
    expect(table.fighter("Bob").conditions).toEqual([grip]);
  });
});

test.each([
  ["dazed", { timers: [{ condition: "dazed", melees: 3 }] }, { timers: [] }],
  ["warded", { ward: { value: 9, max: 9 } }, { running: [] }],
  ["altered", { boons: [{ name: "Luck", stat: "strike", amount: 2 }] }, { running: [] }],
  ["casting", { casting: { item: "Bolt", melees: 2 } }, { casting: { item: "", melees: 0 } }],
])("%s put on by hand starts with nothing left from before", (condition, stale, cleared) => {
  const table = coreFight(NAMES.map((name) => person(name, stale)));
  toggle(table, "Ann", condition)();
  expect(table.actor("Ann").system).toMatchObject(cleared);
});
