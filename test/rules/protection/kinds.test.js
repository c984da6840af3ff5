import { describe, expect, test } from "vitest";
import { makeCommand } from "../../../src/rules/engine/command.ts";
import { presetOptions } from "../../../src/rules/presets.ts";
import { allKinds, namesAny } from "../../../src/rules/protection/kinds.ts";
import { oddsOf } from "../../../src/simulation/odds.ts";
import { redacted } from "../../../src/simulation/redact.ts";
import { full } from "../../support/actors.ts";
import { armor, coreFight, forcefield, gun, MAX_ROLLS, person, weapon } from "../../support/core-fight.ts";
import { carrier, duel, keyed, takes } from "./rows.js";

const UNDEATH = [takes("only", "silver, magic"), takes("double", "Silver"), takes("asHitPoints")];
const vampire = (...items) => ({
  hp: full(60),
  sdc: full(0),
  items: [carrier("race", "Undeath", ...UNDEATH), ...items],
});
const having = (...rows) => ({ items: [carrier("race", "Nature", ...rows)] });
const LASER = gun("Laser", { damage: "3", scale: "md" });
const KNIFE = weapon("Knife", { damage: "5", kinds: "silver" });
const shot = (technology, damage = "10") => gun("Gun", { damage, technology });

test.each([
  ["Lasers", "laser", true],
  ["energy weapons", " LASER ", true],
  ["cold  iron", "Cold-Iron", true],
  ["torch", "torches", true],
  ["fire and cold", "flames", true],
  ["magical", "magic", true],
  ["kinetic", "bullets", true],
  ["S.D.C.", "", true],
  ["mega-damage", "", false],
  ["iron", "cold iron", false],
  ["fir", "fires", false],
  ["laser", "energy", false],
])("a row for %j meets damage of %j: %s", (row, kinds, met) => {
  expect(namesAny(row, allKinds({ kinds, tags: [], scale: "sdc" }))).toBe(met);
});

test.each([
  ["energy", shot("laser"), 0],
  ["energy", shot("plasma"), 0],
  ["energy", shot("ballistic"), 10],
  ["kinetic", shot("rail"), 0],
  ["kinetic", shot("ion"), 10],
  ["explosions", gun("Gun", { damage: "10", frame: "launcher", technology: "ballistic" }), 0],
  ["kinetic", weapon("Gun", { damage: "10" }), 0],
  ["kinetic", weapon("Gun", { damage: "10", kinds: "fire" }), 10],
  ["all", shot("ion"), 0],
  ["", shot("ion"), 10],
])("immunity to %j needs nothing typed on the weapon (%#)", (kinds, arm, lost) => {
  const table = duel(having(takes("immune", kinds)), [arm]);
  table.hit("Gun");
  expect(table.hurt("Bob")).toBe(lost);
});

describe("a vampire", () => {
  test("shrugs off a laser, and only those who may know are told why", () => {
    const table = duel(vampire(), [LASER], { knockdown: true, penetration: true });
    const { result, lines, working } = table.hit("Laser");
    expect([result, table.pools()]).toEqual(["hit: 3 M.D., no effect", [60, 0, 0]]);
    expect(working).toContain("Undeath: Bob is harmed only by silver, magic.");
    expect(lines.filter(({ key }) => key.includes("Taken")).map(({ privateTo }) => privateTo)).toEqual(["Bob"]);
  });

  test("takes double from silver, under a headline of what was dealt, and undo is exact", () => {
    const table = duel(vampire(), [KNIFE]);
    const { result, undo } = table.hit("Knife");
    expect([result, table.pools()[0]]).toEqual(["hit: 5 S.D.C.", 50]);
    undo();
    expect(table.pools()[0]).toBe(60);
  });

  test("loses a hit point for each M.D., past any S.D.C., and after a correction", () => {
    const table = duel({ ...vampire(), sdc: full(20) });
    table.deal("7 M.D.", { kinds: "magic" });
    expect(table.pools()).toEqual([53, 20, 0]);
    table.deal("7 M.D.", { kinds: "silver" }, { correction: { amount: 10 } });
    expect(table.pools()).toEqual([33, 20, 0]);
  });

  test("does not protect its armour, and feels nothing that penetrates, bruises or knocks down", () => {
    for (const rules of [{ penetration: true }, presetOptions("mercury")]) {
      const table = duel(vampire(armor(80)), [], { ...rules, knockdown: true });
      table.deal("70 M.D.", { kinds: "laser" });
      expect(table.suit()).toBeLessThan(20);
      expect([table.pools(), table.conditions("Bob")]).toEqual([[60, 0, 0], []]);
    }
  });

  test("is not set alight, concussed or knocked out by what cannot harm it", () => {
    const plasma = gun("Plasma", { damage: "30", scale: "md", technology: "plasma" });
    const stunner = gun("Stunner", { damage: "90", pattern: { spread: "concussion" } });
    const table = duel(
      vampire(),
      [plasma, stunner, weapon("Club")],
      presetOptions("core", "hitLocations", "fusedGrenades"),
    );
    table.hit("Plasma");
    table.hit("Stunner");
    table.hit("Club", { deadly: "subdue" });
    expect([table.pools()[0], table.conditions("Bob")]).toEqual([60, []]);
  });

  test("does not bleed", () => {
    const table = duel({ ...vampire(), conditions: ["bleeding"] }, [], presetOptions("calledShots"));
    table.nextMelee();
    expect(table.pools()[0]).toBe(60);
  });

  test("in power armour meets the kinds of the hit that came through it", () => {
    const after = (kinds) => {
      const rig = { name: "Rig", type: "machine", system: { kind: "powerArmor", mdc: full(5) } };
      const table = coreFight([rig, person("Bob", vampire())], { options: { penetration: false } });
      table.actor("Rig").system.crew = [{ actor: "Bob", seat: "pilot" }];
      table.actor("Bob").system.aboard = { machine: "Rig", seat: "pilot" };
      table.play({ kind: "damage", given: { damage: "9 M.D.", kinds } }, {}, MAX_ROLLS);
      return table.actor("Bob").system.hp.value;
    };
    expect([after("laser"), after("magic"), after("silver")]).toEqual([60, 56, 52]);
  });

  test("shows in the odds of those who may know, and of nobody else", () => {
    const table = duel({ ...vampire(), conditions: ["stunned"] }, [LASER, KNIFE]);
    const odds = (item, world) =>
      oddsOf(table.book, world, makeCommand({ kind: "attack", actor: "Ann", item, targets: [{ id: "Bob", feet: 3 }] }))
        .damage;
    const player = redacted(table.world, (id) => id === "Ann");
    expect(odds("Laser", table.world)).toBe(0);
    expect(odds("Laser", player)).toBeGreaterThan(0);
    // Fifteen plain hits and one critical in twenty rolls.
    expect([odds("Knife", player), odds("Knife", table.world)]).toEqual([expect.closeTo(4.25), expect.closeTo(8.5)]);
  });
});

describe("a suit that halves lasers", () => {
  const mirror = (points, rest) => armor(points, { effects: keyed([takes("half", "lasers")]), ...rest });

  test("halves them, and nothing else", () => {
    const table = duel({ items: [mirror(50)] });
    expect(table.deal("11 M.D.", { kinds: "laser" }).result).toContain("11 M.D.");
    table.deal("10 M.D.", { kinds: "ion" });
    expect(table.suit()).toBe(35);
  });

  test("only while it stands between", () => {
    const taken = (suit, given, ...items) => {
      const table = duel({ mdc: full(100), items: [...items, suit] });
      table.deal("10 M.D.", { kinds: "laser", ...given });
      return table;
    };
    expect(taken(mirror(50), { hazard: "internal" }).pools()[2]).toBe(90);
    expect(taken(mirror(50, { equipped: false })).pools()[2]).toBe(90);
    expect(taken(mirror(50, { locations: { body: { value: 0, max: 50 } } })).pools()[2]).toBe(90);
    // The field takes 4 in full, and the suit half of the other 6.
    expect(taken(mirror(50), {}, forcefield("high", 4)).suit()).toBe(47);
  });
});

test.each([
  [[takes("half", "fire"), takes("half", "energy")], 5],
  [[takes("half", "fire"), takes("double", "fire")], 11],
  [[takes("double", "fire"), takes("immune", "fire")], 0],
  [[takes("only", "silver"), takes("only", "fire")], 11],
  [[{ ...takes("half", "fire"), only: "against", onlyWith: "magic" }], 11],
])("rows combine in either order (%#)", (rows, lost) => {
  for (const order of [rows, rows.toReversed()]) {
    const table = duel({ items: order.map((row, index) => carrier("gear", `Charm ${index}`, row)) });
    table.deal("11 S.D.C.", { kinds: "fire" });
    expect(table.hurt("Bob")).toBe(lost);
  }
});

test("each of a pair of weapons has its own kinds", () => {
  const ann = person("Ann", {
    traits: ["pairedWeapons"],
    attributes: { pp: 12 },
    items: [KNIFE, weapon("Club", { damage: "7" })],
  });
  const table = coreFight([ann, person("Bob", vampire())], { options: { knockdown: false } });
  table.attack({ item: "Knife", given: { paired: "Club" } }, { strike: [15, 15] }, MAX_ROLLS);
  expect(table.hurt("Bob")).toBe(10);
});

test("only those who may know the victim are told what a doubled hit comes to", () => {
  const table = coreFight([person("Vlad", vampire())]);
  const { lines } = table.play({ kind: "damage", actor: "Vlad", given: { damage: "3 MD", kinds: "silver" } });
  expect(lines.filter(({ key }) => key === "Caution.CountsAs")).toMatchObject([
    { privateTo: "Vlad", data: { points: { key: "Points.md", data: { amount: 6 } } } },
  ]);
  expect(table.actor("Vlad").system.hp.value).toBe(60 - 6);
});
