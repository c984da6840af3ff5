import { describe, expect, test } from "vitest";
import { endTurn, MELEE_START, nextTurn } from "../../src/rules/round/turn-order.ts";
import { coreFight, MAX_ROLLS, person } from "../support/core-fight.ts";
import { bout } from "./bout.js";

const withActions = (name, actions, rest) =>
  person(name, { ...rest, bonuses: { actions: actions - 2, ...rest?.bonuses } });
const trio = (options) =>
  coreFight([withActions("Ann", 4), withActions("Bob", 2), withActions("Cat", 3)], { tracked: true, options });
const NAMES = ["Ann", "Bob", "Cat"];
const everyone = NAMES.map((id) => ({ id }));

/** Plays a melee as the tracker does. `deeds` are keyed by turn, such as "Ann1"; one that returns "hold" holds. */
function runMelee(table, deeds = {}) {
  const taken = [];
  for (let turn = MELEE_START; (turn = nextTurn(table.book, NAMES.map(table.fighter), turn));) {
    const name = NAMES[turn.index];
    for (const id of NAMES) table.actor(id).melee.pass = turn.pass;
    taken.push(name + turn.pass);
    if (deeds[name + turn.pass]?.() !== "hold") endTurn(table.fighter(name), turn.pass);
  }
  return taken.join(" ");
}

describe("turn order", () => {
  test("is one action each in turn until all are spent", () => {
    expect(runMelee(trio())).toBe("Ann1 Bob1 Cat1 Ann2 Bob2 Cat2 Ann3 Cat3 Ann4");
  });

  test("jumps the passes in which nobody acts, however many", () => {
    const table = coreFight([withActions("Ann", 1e9), withActions("Bob", 1), withActions("Cat", 1)], { tracked: true });
    table.actor("Ann").melee.now.spent = 1e9 - 2;
    expect(runMelee(table)).toBe("Bob1 Cat1 Ann999999999 Ann1000000000");
  });

  test("a two-action attack lands now, and its maker sits out a pass", () => {
    const table = trio();
    const Ann1 = () => table.attack({ given: { move: "powerPunch" } }, { strike: 1 });
    expect(runMelee(table, { Ann1 })).toBe("Ann1 Bob1 Cat1 Bob2 Cat2 Ann3 Cat3 Ann4");
  });

  test("a dodge comes off the end of the melee", () => {
    const table = trio();
    const Ann1 = () => table.attack({ target: "Cat" }, { strike: 9, defence: "dodge", dodge: 9 });
    expect(runMelee(table, { Ann1 })).toBe("Ann1 Bob1 Cat1 Ann2 Bob2 Cat2 Ann3 Ann4");
  });

  test("someone stunned loses the rest of the melee, and no more", () => {
    const table = trio();
    const Ann1 = () => table.play({ kind: "damage", actor: "Cat", given: { damage: "61" } });
    expect(runMelee(table, { Ann1 })).toBe("Ann1 Bob1 Ann2 Bob2 Ann3 Ann4");
    table.nextMelee();
    expect([table.conditions("Cat"), table.left("Cat")]).toEqual([["prone"], 3]);
  });

  test("a held action can be used out of turn", () => {
    const table = trio();
    const Cat1 = () => table.attack({ actor: "Bob", target: "Cat" }, { strike: 1 });
    expect(runMelee(table, { Bob1: () => "hold", Cat1 })).toBe("Ann1 Bob1 Cat1 Ann2 Bob2 Cat2 Ann3 Cat3 Ann4");
  });

  test("or kept for a later pass", () => {
    const table = trio();
    const Bob2 = () => table.attack({ actor: "Bob", target: "Cat" }, { strike: 1 });
    expect(runMelee(table, { Bob1: () => "hold", Bob2 })).toBe("Ann1 Bob1 Cat1 Ann2 Bob2 Cat2 Ann3 Bob3 Cat3 Ann4");
  });

  test("holding for ever does not keep the melee open", () => {
    const holds = Object.fromEntries([1, 2, 3, 4, 5, 6].map((pass) => [`Bob${pass}`, () => "hold"]));
    expect(runMelee(trio(), holds)).toMatch(/Ann4 Bob4$/);
  });

  test("a latecomer has missed the earlier passes", () => {
    const table = trio();
    table.actor("Ann").melee.pass = 3;
    expect(table.play({ kind: "join", targets: [{ id: "Ann" }] }, { initiative: 12 }).result).toBe(
      "Ann joins the fight",
    );
    expect([table.left("Ann"), table.actor("Ann").melee.initiative]).toEqual([2, 12]);
  });
});

describe("running out of actions", () => {
  function spent(options) {
    const table = trio(options);
    table.attack({ actor: "Bob", target: "Ann", given: { move: "powerPunch" } }, { strike: 1 });
    return table;
  }

  test("refuses an attack, unless its cost is waived", () => {
    const table = spent();
    const again = { actor: "Bob", target: "Ann" };
    expect(table.preview(again).refused).toBe("Bob has too few actions: this takes 1, with 0 left.");
    expect(table.attack({ ...again, given: { free: true } }, { strike: 1 }).working).toContain("It costs no actions.");
  });

  test("a dodge borrows from the next melee, until that too is gone", () => {
    const table = spent();
    for (const dodge of [9, 9]) table.attack({}, { strike: 9, defence: "dodge", dodge });
    expect(table.attack({}, { strike: 9 }, MAX_ROLLS).offered).toEqual(["parry", "none"]);
    table.nextMelee();
    expect(table.left("Bob")).toBe(0);
  });

  test("with borrowing off, only a free parry is left", () => {
    expect(spent({ borrowActions: false }).attack({}, { strike: 9 }, MAX_ROLLS).offered).toEqual(["parry", "none"]);
  });

  test("the last action pays for a dodge before any is borrowed", () => {
    const table = bout({}, { bonuses: { actions: -1 } });
    const dodge = () => table.attack({}, { strike: 9, defence: "dodge", dodge: 9 }).steps.includes("Borrows");
    expect([dodge(), dodge(), table.actor("Bob").melee.next.lost]).toEqual([false, true, 1]);
  });
});

describe("initiative", () => {
  const rolls = (table, names = NAMES) => names.map((id) => table.actor(id).melee.initiative);

  test("is a d20 and bonuses, rolled afresh each melee", () => {
    const table = coreFight([person("Ann", { bonuses: { initiative: 3 } }), person("Bob"), person("Cat")], {
      tracked: true,
    });
    expect(table.nextMelee({ initiative: [10, 12, 2] }).result).toBe("Ann goes first");
    expect(rolls(table)).toEqual([13, 12, 2]);
    expect(table.nextMelee({ initiative: [1, 12, 20] }).result).toBe("Cat goes first");
  });

  test("a tie is rolled again until it breaks, without passing anyone else", () => {
    const table = trio();
    table.nextMelee({ initiative: [10, 10, 11], initiativeTie: [5, 5, 2, 19] });
    expect(rolls(table)).toEqual([10, 10.01, 11]);
  });

  test("a roll made before the fight began stands", () => {
    const table = trio();
    table.actor("Bob").melee.initiative = 7;
    table.play({ kind: "newMelee", targets: everyone }, { initiative: [3, 4] });
    expect(rolls(table)).toEqual([3, 7, 4]);
  });

  test("NPCs of a group can share one", () => {
    const guards = ["Guard 1", "Guard 2"];
    const table = coreFight([...guards.map((name) => ({ name, type: "npc" })), person("Ann")], {
      tracked: true,
      options: { groupInitiative: true },
    });
    for (const id of guards) table.actor(id).melee.group = "guards";
    expect(table.nextMelee({ initiative: [14, 6] }).working).toHaveLength(2);
    expect(rolls(table, [...guards, "Ann"])).toEqual([14, 14, 6]);
  });

  test("only NPCs share a group's initiative, and only by option", () => {
    const rolls = (type, groupInitiative) => {
      const table = coreFight(["A", "B"].map((name) => ({ name, type })), { tracked: true, options: { groupInitiative } }); // prettier-ignore
      for (const id of ["A", "B"]) table.actor(id).melee.group = "band";
      return table.nextMelee({ initiative: [3, 4] }).steps.length;
    };
    expect([rolls("character", true), rolls("npc", false)]).toEqual([2, 2]);
  });
});

describe("timed conditions", () => {
  const timed = (table, condition, melees) => table.play({ kind: "condition", given: { condition, melees } });

  test("end by themselves, counting the melee in which they began", () => {
    const table = trio();
    expect(timed(table, "stressed", 2).result).toBe("Stressed for 2 melees");
    table.nextMelee();
    expect(table.conditions("Ann")).toEqual(["stressed"]);
    table.nextMelee();
    expect(table.actor("Ann")).toMatchObject({ conditions: [], system: { timers: [] } });
  });

  test("one of a family replaces another", () => {
    const table = trio();
    for (const condition of ["walking", "kneeling", "running"]) timed(table, condition, 0);
    expect(table.conditions("Ann")).toEqual(["kneeling", "running"]);
  });

  test("a fresh stun does not cut a longer one short", () => {
    const table = trio();
    timed(table, "stunned", 3);
    table.play({ kind: "damage", given: { damage: "61" } });
    table.nextMelee();
    expect(table.conditions("Ann")).toContain("stunned");
  });

  test("a minute passes when the fight ends", () => {
    const table = trio();
    timed(table, "dazed", 4);
    timed(table, "invisible", 10);
    table.endFight();
    expect(table.actor("Ann").system.timers).toEqual([{ condition: "invisible", melees: 6 }]);
  });

  test("a condition given again takes the new timer, and one with none stays", () => {
    const table = bout();
    for (const melees of [5, 1]) table.play({ kind: "condition", given: { condition: "dazed", melees } });
    table.play({ kind: "condition", given: { condition: "invisible", melees: 0 } });
    expect(table.actor("Ann")).toMatchObject({
      conditions: ["dazed", "invisible"],
      system: { timers: [{ melees: 1 }] },
    });
    table.nextMelee();
    expect(table.conditions("Ann")).toEqual(["invisible"]);
  });
});

test("the helpless, those outside the fight and gaps in the order take no turns", () => {
  const table = coreFight([person("Ann", { conditions: ["stunned"] }), person("Bob"), person("Cat")], {
    tracked: true,
  });
  delete table.actor("Bob").melee;
  const order = [table.fighter("Ann"), table.fighter("Bob"), undefined, table.fighter("Cat")];
  expect(nextTurn(table.book, order, MELEE_START)).toEqual({ pass: 1, index: 3 });
});
