import { describe, expect, test } from "vitest";
import proficiencies from "../../packs/training/proficiencies.ts";
import { makeItem } from "../../src/rules/shapes/make.ts";
import { roundsPerMinute } from "../../src/rules/shooting/guns.ts";
import { full } from "../support/actors.ts";
import { coreFight, gun, MAX_ROLLS, person, weapon } from "../support/core-fight.ts";
import { bout, holding, ONE_ROUND_LEFT } from "./bout.js";

const dragon = (name, rest) => person(name, { mdc: full(1000), attributes: { ps: 30 }, ...rest });
const range = (arm, ann = {}, bob = {}, setting = { tracked: true }) =>
  coreFight([person("Ann", { ...ann, items: [gun("Gun", arm), ...(ann.items ?? [])] }), person("Bob", bob)], setting);
const fire = (mode, feet = 30, given) => ({ item: "Gun", feet, given: { mode, ...given } });
const modes = (table) => table.preview({ item: "Gun" }).open("mode");
const HIT = { strike: 15, defence: "none" };

describe("the worked bursts", () => {
  test("a grunt's long burst: ten rounds in one action, and 13 on the far table is four hits", () => {
    const grunt = person("Grunt", {
      level: 3,
      bonuses: { actions: 0 },
      items: [gun("Gun", { damage: "4D6", scale: "md" })],
    });
    const table = coreFight([grunt, dragon("Mark")], { tracked: true });
    const { result, working } = table.attack(fire("long", 100), {
      ...HIT,
      strike: 12,
      hits: 11,
      damage: [3, 4, 5, 2],
      knockdown: 21,
    });
    expect(working).toEqual(
      expect.arrayContaining(["Grunt rolls 14 to strike, needing 9.", "Group of 10: 13 on the far table is 4 hits."]),
    );
    expect([result, table.left("Grunt"), table.item("Grunt", "Gun").ammo.value]).toEqual([
      "4 of 10 rounds hit: 56 M.D.",
      2,
      10,
    ]);
  });

  test("Jack empties eight heavy rounds in four actions: groups of 5 and 3 give five hits", () => {
    const cannon = gun("Gun", { technology: "particle", damage: "1D4x10", scale: "md", ammo: full(8) });
    const table = coreFight([person("Jack", { level: 6, items: [cannon] }), dragon("Gargoyle")], { tracked: true });
    expect(table.left("Jack")).toBe(5);
    const { result } = table.attack(fire("clip", 300), { ...HIT, strike: 14, hits: [16, 8], damage: 3, knockdown: 61 });
    expect([result, table.left("Jack")]).toEqual(["5 of 8 rounds hit: 150 M.D.", 1]);
  });
});

describe("single shots", () => {
  test.each([
    ["snap", 60, 5, 1],
    ["snap", 61, 9, 1],
    ["aimed", 10, 12, 2],
    ["aimed", 500, 12, 2],
    ["wild", 10, 5, 1],
  ])("a %s shot at %i ft needs %i and takes %i actions", (mode, feet, needs, actions) => {
    const table = range();
    expect([table.attack(fire(mode, feet), { strike: 1 }).blow.needs, 4 - table.left("Ann")]).toEqual([needs, actions]);
  });

  test("the distance can be typed, over the scene's or without one", () => {
    expect(range().preview(fire("snap", 20, { distance: 90 })).blow.needs).toBe(9);
    expect(range().preview({ item: "Gun", given: { distance: 61 } }).blow.needs).toBe(9);
  });

  test("only an aimed shot picks a location", () => {
    expect(range().preview(fire("snap")).ids).not.toContain("location");
    expect(range().preview(fire("snap")).blow.location).toBe("body");
    expect(range().preview(fire("aimed", 30, { location: "head" })).blow).toMatchObject({
      location: "head",
      needs: 12,
    });
  });

  test("as an option, an aimed shot needs 12 only when it does", () => {
    const table = range({}, {}, {}, { options: { aimedShot: "called" } });
    expect(["body", "head"].map((location) => table.preview(fire("aimed", 30, { location })).blow.needs)).toEqual([
      5, 12,
    ]);
  });

  test("each extra action of aiming adds 1, up to three", () => {
    const table = range({}, { bonuses: { actions: 4 } });
    expect([table.attack(fire("aimed", 30, { aiming: 3 }), { strike: 1 }).bonus, table.left("Ann")]).toEqual([6, 1]);
    expect(table.preview(fire("aimed", 30, { aiming: 4 })).refused).toMatch(/from 0 to 3/);
  });

  test("past its range a gun loses 4 for each 25 ft or part of them, and the proficiency bonus", () => {
    expect([100, 101, 125, 126].map((feet) => range({ range: 100 }).preview(fire("aimed", feet)).bonus)).toEqual([
      3, -4, -4, -8,
    ]);
    expect(range({ range: 100 }).preview(fire("long", 101)).blow.burstTerms).toEqual([]);
  });

  test("a wild shot has -6 and no proficiency bonus", () => {
    expect(range({}, { level: 9 }).preview(fire("wild")).bonus).toBe(-6);
    expect(range({}, {}, {}, { options: { wildPenalty: 2 } }).preview(fire("wild")).bonus).toBe(-2);
  });

  test("without the proficiency there is only wild fire, at -6 on top of any other penalty", () => {
    const table = range({ proficiency: "energyRifle" });
    expect([modes(table), table.preview(fire("wild")).bonus]).toEqual([["wild"], -6]);
    expect(table.preview(fire("wild", 30, { movement: "jumping" })).bonus).toBe(-12);
    expect(modes(range({ proficiency: "heavy", frame: "launcher" }))).toEqual(["wild"]);
    expect(() => table.attack(fire("snap"))).toThrow(/Limit.wild/);
  });

  test("a bow takes the archer's own strike bonus, and needs no proficiency", () => {
    const bow = { frame: "bow", technology: "ballistic", proficiency: "bow" };
    const archer = (items) => range(bow, { attributes: { pp: 18 }, items }).preview(fire("loose"));
    expect([archer([]).bonus, archer(proficiencies).bonus]).toEqual([2, 3]);
    expect(archer([]).report.flavour.key).toBe("Flavour.bow");
  });

  test("bows and grenades have one way of attacking, besides a wild one", () => {
    const modes = (frame) => bout(holding(gun("It", { frame }))).preview({ item: "It" });
    expect(["bow", "grenade", "launcher"].map((frame) => modes(frame).open("mode").join())).toEqual([
      "loose,wild",
      "lob,wild",
      "snap,aimed,wild",
    ]);
    expect(["bow", "grenade"].map((frame) => modes(frame).blow.rounds)).toEqual([1, 1]);
  });
});

describe("bursts", () => {
  const fired = (table, mode) => table.preview(fire(mode)).blow.rounds;

  test("the rate of fire decides the modes", () => {
    expect(modes(range())).toEqual(["snap", "aimed", "three", "short", "long", "clip", "wild"]);
    expect(modes(range({ rateOfFire: "burstOnly" }))).toEqual(["three", "short", "long", "clip", "wild"]);
    expect(modes(range({ rateOfFire: "aimedOnly" }))).toEqual(["snap", "aimed", "wild"]);
  });

  test("they take 20, 50 or 100 percent of the clip, rounded up, or what is left in it", () => {
    const shares = (ammo) => ["three", "short", "long", "clip"].map((mode) => fired(range({ ammo }), mode));
    expect(shares(full(21))).toEqual([3, 5, 11, 21]);
    expect(shares({ value: 7, max: 30 })).toEqual([3, 6, 7, 7]);
  });

  test("a slow gun fires only what the melee has time for", () => {
    const table = range({ technology: "ballistic", frame: "pistol", ammo: full(15) });
    expect(fired(table, "clip")).toBe(9);
    table.attack(fire("snap"), { strike: 1 });
    expect([table.left("Ann"), fired(table, "clip")]).toEqual([3, 7]);
  });

  test("exactly 60 ft is near, and only the burst bonus counts on the table", () => {
    const hits = (feet) => range().attack(fire("long", feet, { modifier: 5 }), { ...HIT, hits: 11, damage: 1 }).result;
    expect([hits(60), hits(61)]).toEqual(["5 of 10 rounds hit: 5 S.D.C.", "3 of 10 rounds hit: 3 S.D.C."]);
  });

  test("a critical doubles one round", () => {
    const { result } = range().attack(fire("three"), { ...HIT, strike: 20, hits: 16, damage: 2 });
    expect(result).toBe("3 of 3 rounds hit, one critically: 8 S.D.C.");
  });

  test("dice printed for a whole burst are dealt in full", () => {
    const table = range({ damage: "1D4x10", profile: { rounds: 20, perBurst: true }, ammo: full(100) });
    const { result } = table.attack(fire("burst"), { ...HIT, damage: 3 }, MAX_ROLLS);
    expect([result, table.left("Ann"), table.item("Ann", "Gun").ammo.value]).toEqual([
      "the burst hits: 30 S.D.C.",
      3,
      80,
    ]);
  });

  test("a gun with several profiles asks which", () => {
    const table = range({
      profiles: { low: { damage: "2D6", scale: "sdc" }, high: { damage: "3D6 M.D.", scale: "sdc" } },
    });
    expect(table.preview(fire("snap", 30, { profile: "high" })).blow).toMatchObject({ dice: "3D6 M.D.", scale: "md" });
    expect(range({ profiles: {} }).preview(fire("snap")).refused).toMatch(/has no firing profile/);
  });

  test("a gun's own rate of fire stands, and dice for a burst are shared out before it counts as heavy", () => {
    const rate = (system) => {
      const made = makeItem(gun("Gun", system)).system;
      return roundsPerMinute(made, made.profiles.main);
    };
    expect([rate({ roundsPerMinute: 7 }), rate({ damage: "6D6", profile: { rounds: 3, perBurst: true } })]).toEqual([
      7, 800,
    ]);
  });

  test("a burst of two rounds uses the hit tables", () => {
    const table = bout(holding(gun("Gun", { damage: "1", profile: { rounds: 2 } })));
    expect(table.attack({ item: "Gun" }, { strike: 10, defence: "none", hits: 1 }).result).toBe(
      "1 of 2 rounds hits: 1 S.D.C.",
    );
  });
});

describe("ammunition", () => {
  test("an empty gun is reloaded for an action and a spare clip", () => {
    const table = range({ ammo: { value: 1, max: 20 }, clips: 1 });
    table.attack(fire("snap"), { strike: 1 });
    expect(table.preview(fire("snap")).refused).toBe("Gun is empty. Reload it first.");
    table.play({ kind: "reload", item: "Gun" });
    expect([table.item("Ann", "Gun"), table.left("Ann")]).toMatchObject([{ ammo: { value: 20 }, clips: 0 }, 2]);
    expect(table.preview({ kind: "reload", item: "Gun" }).refused).toBe("Gun is already fully loaded.");
    table.attack(fire("snap"), { strike: 1 });
    expect(table.preview({ kind: "reload", item: "Gun" }).refused).toBe("There are no spare clips for Gun.");
  });

  test("a gun with no clip never runs out", () => {
    const table = range({ ammo: full(0) });
    expect([table.attack(fire("long"), { strike: 1 }).blow.rounds, table.item("Ann", "Gun").ammo.value]).toEqual([
      10, 0,
    ]);
  });

  test("standing and reloading say so", () => {
    const table = bout({ ...holding(gun("It", ONE_ROUND_LEFT)), conditions: ["prone"] });
    expect([table.play({ kind: "stand" }).outcome, table.play({ kind: "reload", item: "It" }).outcome].flat()).toEqual([
      "Stands",
      "Reloads",
    ]);
  });
});

describe("defending against a shot", () => {
  const shield = { bonuses: { parry: 8 }, items: [weapon("Shield", { kind: "shield", durability: full(20) })] };
  const parry = (roll) => ({ strike: 10, defence: "parryShot:Shield", parry: roll });

  test("a dodge is at -8, costs an action and avoids a whole burst", () => {
    const table = range();
    expect(table.attack(fire("long"), { strike: 9, defence: "dodgeShot", dodge: 18 }).result).toBe("dodged");
    expect(table.attack(fire("snap"), { strike: 10, defence: "dodgeShot", dodge: 17, damage: 1 }).result).toBe(
      "hit: 1 S.D.C.",
    );
    expect(table.left("Bob")).toBe(2);
  });

  test("a parry is at -10, costs an action, and the item takes the shot", () => {
    const table = range({}, {}, shield);
    expect(table.attack(fire("snap"), { ...parry(14), damage: 6 }).result).toBe("parried");
    expect([table.item("Bob", "Shield").durability.value, table.left("Bob")]).toEqual([14, 3]);
  });

  test.each([11, 12, 13])("a parry that is only just made, on a %i, tears the item away", (roll) => {
    expect(range({}, {}, shield).attack(fire("snap"), { ...parry(roll), damage: 1 }).result).toBe(
      "parried, Bob drops Shield",
    );
  });

  test("a parry stops one round of a burst", () => {
    const { result } = range({}, {}, shield).attack(fire("three"), { ...parry(18), hits: 19, damage: [1, 4] });
    expect(result).toBe("one round parried, 2 of 3 rounds hit: 8 S.D.C.");
  });

  test("bare hands cannot parry one, nor anyone roll with it", () => {
    expect(range().attack(fire("snap"), { strike: 10 }, MAX_ROLLS).offered).toEqual(["dodgeShot", "none"]);
  });

  test("a failed parry stops no round, and a good one takes a round's share of a burst's dice", () => {
    const rail = gun("Gun", { damage: "10", profile: { rounds: 4, perBurst: true } });
    const parried = (parry) => {
      const table = bout(holding(rail), holding(weapon("Shield", { durability: full(9) })));
      const { result } = table.attack({ item: "Gun" }, { strike: 4, defence: "parryShot:Shield", parry });
      return [result, table.item("Bob", "Shield").durability.value];
    };
    expect([parried(1), parried(19)].flat()).toEqual([
      "the burst hits: 10 S.D.C.",
      9,
      "one round parried, 3 of 4 rounds hit: 7 S.D.C.",
      6,
    ]);
  });
});

// prettier-ignore
test.each([
  ["reload", holding(weapon("It")), "NoItem"],
  ["reload", holding(gun("It", { ...ONE_ROUND_LEFT, dropped: true })), "Dropped"],
  ["reload", { ...holding(gun("It", ONE_ROUND_LEFT)), conditions: ["entangled"] }, "Gripped"],
  ["attack", holding(gun("It", { dropped: true })), "Dropped"],
])("%s by %j is refused: %s", (kind, ann, cause) => {
  expect(bout(ann).preview({ kind, item: ann.items ? "It" : "" }).cause).toBe(cause);
});
