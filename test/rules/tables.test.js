import { describe, expect, test } from "vitest";
import { burstActions, burstHits, knockdownChance, RuleError, splitBurst, sprayHits } from "../../src/rules/index.ts";
import { disruptionChance } from "../../src/rules/powers/disruption.ts";
import { makeItem } from "../../src/rules/shapes/make.ts";
import { roundsPerMinute } from "../../src/rules/shooting/guns.ts";
import { safeRounds } from "../../src/rules/shooting/heat.ts";
import { gun } from "../support/core-fight.ts";
import { english } from "../support/english.ts";

// The figures of the house rules' tables, for totals of 1 to 20.
const NEAR = {
  2: "1 1 1 1 1 1 1 1 1 1 1 1 2 2 2 2 2 2 2 2",
  3: "1 1 1 1 1 1 1 1 2 2 2 2 2 2 2 2 3 3 3 3",
  4: "1 1 1 1 1 1 2 2 2 2 2 2 2 2 3 3 3 3 4 4",
  5: "1 1 1 1 1 2 2 2 2 2 2 2 2 3 3 3 3 4 4 5",
  10: "1 1 2 2 2 3 3 3 4 4 4 5 5 5 6 6 6 7 7 8",
};
const FAR = {
  2: "1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 2 2 2 2",
  3: "1 1 1 1 1 1 1 1 1 1 1 1 1 2 2 2 2 3 3 3",
  4: "1 1 1 1 1 1 1 1 1 1 1 2 2 2 2 3 3 3 4 4",
  5: "1 1 1 1 1 1 1 1 1 1 2 2 2 2 3 3 3 4 4 5",
  10: "1 1 1 1 2 2 2 2 3 3 3 3 4 4 4 5 5 6 6 7",
};
const SPRAY = {
  2: "1 1 1 1 1 1 1 1 1 1 1 1 1 2 2 2 2 2 2 2",
  3: "1 1 1 1 1 1 1 1 2 2 2 2 2 2 2 2 3 3 3 3",
  4: "1 1 1 1 1 1 1 2 2 2 2 2 2 2 2 3 3 3 4 4",
  5: "1 1 1 1 1 1 2 2 2 2 2 2 2 2 3 3 3 4 4 5",
  10: "2 2 2 2 2 3 3 3 3 3 4 4 4 4 5 5 5 6 6 7",
  20: "4 4 4 4 4 5 5 5 5 5 6 6 6 6 8 8 8 10 10 12",
};

const rowOf = (cell) => Array.from({ length: 20 }, (_, index) => cell(index + 1)).join(" ");

describe("the hit tables", () => {
  test.each(Object.entries(NEAR))("near, a group of %s", (group, row) => {
    expect(rowOf((total) => burstHits(Number(group), total, "near"))).toBe(row);
  });

  test.each(Object.entries(FAR))("far, a group of %s", (group, row) => {
    expect(rowOf((total) => burstHits(Number(group), total, "far"))).toBe(row);
  });

  test.each(Object.entries(SPRAY))("a spray at intensity %s", (intensity, row) => {
    expect(rowOf((total) => sprayHits(Number(intensity), total))).toBe(row);
  });

  test("a total is held to 1 to 20", () => {
    expect([-5, 0, 21, 40].map((total) => burstHits(10, total, "near"))).toEqual([1, 1, 8, 8]);
    expect([-5, 27].map((total) => sprayHits(20, total))).toEqual([4, 12]);
  });

  test("a lone round needs no table", () => {
    expect(burstHits(1, 3, "far")).toBe(1);
  });

  test("an intensity is rounded half up, to at least 2", () => {
    expect([1.05, 2.4, 2.45, 2.5, 3.4, 3.5, 4.5].map((intensity) => sprayHits(intensity, 20))).toEqual([
      2, 2, 2, 3, 3, 4, 5,
    ]);
  });

  test("an intensity between two rows is interpolated, and one past the last is scaled", () => {
    // At a total of 11 the rows for 5, 10 and 20 read 2, 4 and 6; at 20 the last two read 7 and 12.
    expect([6, 7, 8, 9, 15, 19].map((intensity) => sprayHits(intensity, 11))).toEqual([2, 3, 3, 4, 5, 6]);
    expect([15, 25, 40].map((intensity) => sprayHits(intensity, 20))).toEqual([10, 15, 24]);
  });
});

describe("splitting a burst", () => {
  // prettier-ignore
  test.each([
    [19, [10, 5, 4]], [8, [5, 3]], [0, []], [1, [1]], [6, [4, 2]], [7, [5, 2]], [10, [10]], [11, [5, 4, 2]],
    [12, [10, 2]], [16, [10, 4, 2]], [20, [10, 10]], [21, [10, 5, 4, 2]],
  ])("%i rounds", (rounds, groups) => {
    expect(splitBurst(rounds)).toEqual(groups);
  });

  test("no split has fewer groups", () => {
    const fewest = [0, Infinity];
    for (let rounds = 2; rounds <= 200; rounds++) {
      fewest[rounds] = 1 + Math.min(...[2, 3, 4, 5, 10].map((group) => fewest[rounds - group] ?? Infinity));
      const groups = splitBurst(rounds);
      expect([groups.length, groups.reduce((sum, group) => sum + group)]).toEqual([fewest[rounds], rounds]);
    }
  });
});

describe("firing time", () => {
  // prettier-ignore
  test.each([[10, 3, 800, 1], [8, 5, 45, 4], [15, 4, 38, 7], [20, 4, 160, 2], [21, 4, 160, 3], [3, 6, 16, 1], [0, 4, 800, 0]])(
    "%i rounds, with %i attacks, at %i a minute take %i actions",
    (rounds, attacks, rate, actions) => expect(burstActions(rounds, attacks, rate)).toBe(actions),
  );

  // prettier-ignore
  test.each([
    ["ballistic", "revolver", "3D6", 24], ["ballistic", "pistol", "3D6", 38], ["ballistic", "shotgun", "5D6", 400],
    ["ballistic", "boltRifle", "5D6", 16], ["ballistic", "semiRifle", "5D6", 100], ["ballistic", "rifle", "5D6", 650],
    ["ballistic", "smg", "3D6", 700], ["ballistic", "machinegun", "6D6", 800], ["laser", "pistol", "1D6", 40],
    ["ion", "pistol", "2D6", 30], ["plasma", "pistol", "3D6", 32], ["laser", "rifle", "4D6", 800],
    ["ion", "rifle", "4D6", 700], ["plasma", "rifle", "4D6", 650], ["rail", "heavy", "1D6x10", 1000],
    ["laser", "rifle", "5D6", 45], ["particle", "rifle", "1D4x10", 45], ["particle", "rifle", "3D6", 700],
  ])("a %s %s of %s fires %i a minute", (technology, frame, damage, rate) => {
    const { system } = makeItem(gun("Gun", { technology, frame, damage, scale: "md" }));
    expect(roundsPerMinute(system, system.profiles.main)).toBe(rate);
  });
});

// prettier-ignore
test.each([
  ["ballistic", "pistol", 20], ["ballistic", "revolver", Infinity], ["ballistic", "smg", 50], ["ballistic", "boltRifle", 7],
  ["ballistic", "rifle", 35], ["ballistic", "shotgun", 5], ["ballistic", "machinegun", 70], ["ballistic", "semiRifle", 35],
  ["rail", "rifle", 70], ["laser", "rifle", 150], ["ion", "pistol", 40], ["particle", "rifle", 40], ["plasma", "heavy", 40],
])("a cold %s %s is safe for %d rounds a melee", (technology, frame, safe) => {
  expect(safeRounds(makeItem(gun("Gun", { technology, frame })).system)).toBe(safe);
});

test("a laser bears as many shots as its maker's cooling allows, unless its own figure is filled in", () => {
  const safe = (system) => safeRounds(makeItem(gun("Gun", system)).system);
  const makers = ["atlantis", "naruni", "coalition", "wilks", "northernGun", "minor", "ngr", "japan"];
  expect(makers.map((maker) => safe({ maker }))).toEqual([800, 700, 300, 400, 200, 150, 450, 500]);
  expect(safe({ maker: "naruni", safeRounds: 30 })).toBe(30);
});

describe("the knockdown tables", () => {
  // prettier-ignore
  test.each([
    ["light", 0, 10, 0], ["light", 11, 20, 20], ["light", 21, 30, 30], ["light", 31, 40, 50], ["light", 41, 50, 70],
    ["light", 51, 60, 90], ["light", 61, 9999, 100], ["heavy", 0, 30, 0], ["heavy", 31, 50, 10], ["heavy", 51, 70, 20],
    ["heavy", 71, 100, 40], ["heavy", 101, 150, 60], ["heavy", 151, 200, 80], ["heavy", 201, 9999, 100],
  ])("%s, %i to %i points: %i percent", (table, from, to, percent) => {
    expect([knockdownChance(from, table), knockdownChance(to, table)]).toEqual([percent, percent]);
  });
});

describe("bad input is refused, naming the cause", () => {
  test.each([
    [() => splitBurst(-1), "Rounds must be a whole number from 0 to 100000."],
    [() => splitBurst(2.5), "Rounds must be a whole number"],
    [() => splitBurst("8"), "Rounds must be a whole number"],
    [() => splitBurst(Infinity), "Rounds must be a whole number"],
    [() => burstActions(NaN, 4, 800), "Rounds must be a whole number"],
    [() => burstActions(10, 0, 800), "Attacks per melee must be more than 0."],
    [() => burstActions(10, undefined, 800), "Attacks per melee must be a number."],
    [() => burstActions(10, 4, 0), "The rate of fire must be more than 0"],
    [() => burstActions(10, 4, NaN), "The rate of fire must be more than 0"],
    [() => burstHits(7, 10, "near"), "no row for a group of 7"],
    [() => burstHits("constructor", 10, "near"), "no row for a group of constructor"],
    [() => burstHits(5, NaN, "near"), "Roll total must be a number."],
    [() => burstHits(5, 10, "middling"), "Range band: “middling” is not one of the choices."],
    [() => sprayHits(1, 10), "needs a fire intensity over 1"],
    [() => sprayHits(null, 10), "Fire intensity must be a number."],
    [() => sprayHits(4), "Roll total must be a number."],
    [() => disruptionChance("6", 5, 0), "Damage must be a number."],
    [() => disruptionChance(6, 0, 0), "Caster's level must be a whole number from 1 to 100."],
    [() => disruptionChance(6, 5), "M.E. bonus must be a number."],
    [() => knockdownChance(NaN, "light"), "Damage must be a number."],
    [() => knockdownChance(20), "Knockdown table: “undefined” is not one of the choices."],
  ])("case %#", (call, cause) => {
    let refusal;
    try {
      call();
    } catch (error) {
      refusal = error;
    }
    expect(refusal).toBeInstanceOf(RuleError);
    expect(english(refusal)).toContain(cause);
  });
});
