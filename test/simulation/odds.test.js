import { describe, expect, test } from "vitest";
import { makeCommand } from "../../src/rules/engine/command.ts";
import { allPresets } from "../../src/rules/registry.ts";
import { oddsOf, QUICK } from "../../src/simulation/odds.ts";
import { seeded } from "../../src/simulation/random.ts";
import { percent } from "../../src/simulation/format.ts";
import { redacted } from "../../src/simulation/redact.ts";
import { full } from "../support/actors.ts";
import { fight } from "../support/fight.ts";
import { gun, npc, PLATE, POST, soldier, SWORD } from "./actors.js";

const SHOOTER = npc("Shooter", { hp: full(30), bonuses: { actions: 4 } }, [gun("Rifle", "2D6"), SWORD]);
const FENCER = npc("Fencer", { hp: full(1000), traits: ["trained"] }, [SWORD]);
const MERCURY = allPresets().find(({ id }) => id === "mercury").options;
const EVERY_WAY = { ways: 100_000, samples: 0 };
const SAMPLE = { ways: 0, samples: 10_000 };

const attack = (target, item, given = {}, feet = 30) =>
  makeCommand({ kind: "attack", actor: "Shooter", item, given, targets: [{ id: target, feet }] });

function odds(target, { item = "Rifle", given, feet, options, effort, knows = () => true } = {}) {
  const { book, world } = fight([SHOOTER, target], { options });
  return oddsOf(book, redacted(world, knows), attack(target.name, item, given, feet), effort);
}

const CASES = [
  {
    // 5 to 20 hit, and a 20 doubles. 11 to 20 points knock down on 20%, and 21 to 30 on 30%.
    name: "a snap shot",
    given: { mode: "snap" },
    hand: {
      hit: 16 / 20,
      hits: 16 / 20,
      damage: (15 * 7 + 14) / 20,
      knockdown: ((15 / 20) * 3 * 0.2 + (1 / 20) * (23 * 0.2 + 3 * 0.3)) / 36,
      actions: 1,
    },
  },
  { name: "a far shot, which needs 9", given: { mode: "snap" }, feet: 61, hand: { hit: 12 / 20, damage: 91 / 20 } },
  { name: "an aimed shot, +3 against 12", given: { mode: "aimed" }, hand: { hit: 12 / 20, actions: 2 } },
  {
    // At +1, 4 to 20 hit; then seven faces give one round, eight give two and five give three. A critical adds one.
    name: "three rounds",
    given: { mode: "three" },
    hand: { hit: 0.85, hits: 0.85 * 1.9, damage: 7 * (0.85 * 1.9 + 0.05) },
  },
  {
    // A strike of 5 to 19 beats 4 to 18 of the parry's faces, 165 in all; a 20 beats 19, and doubles.
    name: "a sword against a parry",
    target: FENCER,
    item: "Sword",
    hand: { hit: 184 / 400, damage: (4.5 * (165 + 2 * 19)) / 400, knockdown: ((19 / 400) * 3 * 0.2) / 8 },
  },
  {
    // 60 at short range, less 10 for a P.P. of 10.
    name: "a percentile shot",
    target: npc("Plain", { mdc: full(1000) }),
    given: { mode: "snap" },
    options: MERCURY,
    hand: { hit: 0.5 },
  },
];

describe.each(CASES)("$name", ({ target = POST, hand, ...how }) => {
  test("enumerated, it is as worked by hand", () => {
    const exact = odds(target, how);
    expect(exact.exact).toBe(true);
    for (const [measure, value] of Object.entries(hand)) expect(exact[measure], measure).toBeCloseTo(value, 9);
  });

  test("sampled, it is marked so and agrees", () => {
    const sampled = odds(target, { ...how, effort: SAMPLE });
    expect(sampled.exact).toBe(false);
    for (const [measure, value] of Object.entries(hand)) {
      expect(Math.abs(sampled[measure] - value), measure).toBeLessThan(0.015 * Math.max(1, value));
    }
  });
});

test("the odds of a burst at an armoured dodger are what the table's own cards then roll", () => {
  const [given, rolls, random] = [{ mode: "short" }, 1500, seeded(7)];
  const exact = odds(soldier("Soldier"), { given, effort: EVERY_WAY });
  const table = fight([SHOOTER, soldier("Soldier")]);
  const unscripted = (ask) => ask.fallback ?? Math.floor(random() * ask.sides) + 1;
  const seen = { hit: 0, damage: 0, knockdown: 0 };
  for (let roll = 0; roll < rolls; roll++) {
    const { landings, outcome, undo } = table.play(attack("Soldier", "Rifle", given), {}, { unscripted });
    const damage = landings[0].report.outcome.find(({ key }) => key === "Outcome.Damage")?.data.points.data.amount;
    seen.hit += Number(damage !== undefined) / rolls;
    seen.damage += (damage ?? 0) / rolls;
    seen.knockdown += Number(outcome.includes("KnockedDown")) / rolls;
    undo();
  }
  // Each bound is three standard errors.
  expect(exact.exact).toBe(true);
  expect(Math.abs(seen.hit - exact.hit)).toBeLessThan(0.04);
  expect(Math.abs(seen.damage - exact.damage)).toBeLessThan(0.8);
  expect(Math.abs(seen.knockdown - exact.knockdown)).toBeLessThan(0.025);
});

test("a burst with too many ways to fall is sampled, the same way each time", () => {
  const table = fight([{ ...SHOOTER, items: [gun("Rifle", "6D6", { ammo: full(39) })] }, soldier("Soldier")]);
  const before = structuredClone([table.actor("Shooter"), table.actor("Soldier")]);
  const weigh = () => oddsOf(table.book, table.world, attack("Soldier", "Rifle", { mode: "clip" }));
  expect(weigh()).toMatchObject({ exact: false, hit: weigh().hit, damage: weigh().damage });
  expect([table.actor("Shooter"), table.actor("Soldier")]).toEqual(before);
});

test("a kill counts as going down", () => {
  const frail = npc("Frail", { hp: full(1), bonuses: { dodge: -20 } });
  expect(odds(frail, { given: { mode: "snap" } }).knockdown).toBeCloseTo(16 / 20, 9);
});

test("an attack that the rules refuse has no odds", () => {
  const table = fight([{ ...SHOOTER, items: [gun("Rifle", "2D6", { ammo: { value: 0, max: 20 } })] }, POST]);
  expect(oddsOf(table.book, table.world, attack("Post", "Rifle"))).toBeUndefined();
});

describe("what a player may know", () => {
  const knows = (id) => id === "Shooter";
  const figures = ({ blow: _blow, ...rest }) => rest;
  const machine = (system) => ({ name: "Foe", type: "machine", system: { kind: "robot", ...system } });

  test.each([
    ["people", npc("Foe", { hp: full(1) }), npc("Foe", { mdc: full(90), bonuses: { dodge: 15 } }, [PLATE, SWORD])],
    ["machines", machine({ mdc: full(1) }), machine({ mdc: full(900), bonuses: { dodge: 15 } })],
  ])("two unlike %s have the same odds", (_kind, weak, strong) => {
    for (const attack of [{ given: { mode: "three" } }, { item: "Sword" }, { options: MERCURY }]) {
      const how = { ...attack, effort: QUICK };
      expect(figures(odds(weak, { ...how, knows }))).toEqual(figures(odds(strong, { ...how, knows })));
      expect(figures(odds(weak, how))).not.toEqual(figures(odds(strong, how)));
    }
  });

  test("a condition on the token counts: cover takes 6 off, so 11 to 20 hit", () => {
    const covered = { ...npc("Foe", { hp: full(9) }), conditions: ["cover", "stunned"] };
    expect(odds(covered, { given: { mode: "snap" }, knows }).hit).toBeCloseTo(10 / 20, 9);
  });

  test("a blast's odds give away nobody who was not aimed at", () => {
    const grenade = gun("Bomb", "", { frame: "grenade", profiles: { main: { damage: "2D6", blast: 15 } } });
    const at = { x: 30, y: 0 };
    const weigh = (...others) => {
      const within = () => ["Post", ...others].map((id, index) => ({ id, at, feet: 5 * index }));
      const table = fight([{ ...SHOOTER, items: [grenade] }, POST, { ...POST, name: "Hidden" }], { within });
      const command = { ...attack("Post", "Bomb"), origin: { x: 0, y: 0 }, targets: [{ id: "Post", feet: 30, at }] };
      return oddsOf(table.book, table.world, command).damage;
    };
    expect(weigh()).toBeGreaterThan(0);
    expect(weigh("Hidden")).toBe(weigh());
  });
});

test("only a certainty is shown as 0% or 100%", () => {
  expect([0, 0.001, 0.456, 0.999, 1].map(percent)).toEqual(["0%", "<1%", "46%", ">99%", "100%"]);
});
