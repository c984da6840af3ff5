import { describe, expect, test } from "vitest";
import { full } from "../support/actors.ts";
import { armor, coreFight, gun, MAX_ROLLS, person, weapon } from "../support/core-fight.ts";
import { bout, HIT, holding, move } from "./bout.js";

/** Bob, about to be shot with a gun whose damage is a fixed figure such as "13 M.D.". */
function shooting(damage, bob = {}, { arm, options } = {}) {
  const table = coreFight([person("Ann", { items: [gun("Gun", { damage, ...arm })] }), person("Bob", bob)], {
    tracked: true,
    options,
  });
  const shoot = (script = {}, given = {}, how = {}) =>
    table.attack({ item: "Gun", given }, { strike: 10, ...script }, { ...MAX_ROLLS, ...how });
  const plate = (location = "body") => table.item("Bob", "Armour").locations[location].value;
  return { ...table, shoot, plate };
}
const wearing = (points, system, rest) => ({ items: [armor(points, system)], ...rest });
function after(damage, bob, setting, script, given) {
  const table = shooting(damage, bob, setting);
  return { ...table, ...table.shoot(script, given) };
}

const damaged = (sketch, damage, given = {}, correction = undefined) => {
  const table = coreFight([sketch]);
  const played = table.play({ kind: "damage", given: { damage, ...given } }, {}, { ...MAX_ROLLS, correction });
  return { ...played, ...table.actor(sketch.name) };
};

describe("the body", () => {
  const frail = { sdc: full(5), hp: full(5), attributes: { pe: 12 } };

  test("loses S.D.C., then hit points", () => {
    expect(after("8", frail).actor("Bob").system).toMatchObject({ sdc: { value: 0 }, hp: { value: 2 } });
  });

  test("is in a coma at 0, and dead beyond minus P.E.", () => {
    expect(["9", "10", "22", "23"].map((damage) => after(damage, frail).conditions("Bob"))).toEqual([
      [],
      ["coma"],
      ["coma"],
      ["dead"],
    ]);
  });

  test("takes 100 points from one of mega-damage, or whatever the GM sets", () => {
    expect([
      after("1 M.D.").hurt("Bob"),
      after("1 M.D.", {}, { options: { megaDamageRatio: 20 } }).hurt("Bob"),
    ]).toEqual([100, 20]);
  });

  test("of mega-damage ignores ordinary damage, unless that is switched on", () => {
    const dragon = { mdc: full(50) };
    expect(after("10", dragon).result).toBe("hit: 10 S.D.C., no effect");
    expect([
      after("250", dragon).hurt("Bob"),
      after("250", dragon, { options: { sdcHarmsMdc: true } }).hurt("Bob"),
    ]).toEqual([0, 2]);
  });

  test("takes what the GM halves, doubles or types", () => {
    const corrected = (correction) => shooting("9").shoot({}, {}, { correction }).result;
    expect([{ times: 0.5 }, { times: 2 }, { amount: 7 }].map(corrected)).toEqual([
      "hit: 4 S.D.C.",
      "hit: 18 S.D.C.",
      "hit: 7 S.D.C.",
    ]);
  });
});

describe("Armor Rating", () => {
  const vest = wearing(30, { scale: "sdc", rating: 12 });

  test("a strike over it reaches the wearer; one equal to it hits the armour", () => {
    const struck = (strike, options) => {
      const table = after("10", vest, { options }, { strike });
      return [table.plate(), table.hurt("Bob")];
    };
    expect([struck(12), struck(13), struck(13, { armorRating: false })]).toEqual([
      [20, 0],
      [30, 10],
      [20, 0],
    ]);
  });

  test("a hide ignores what does not beat it, but not mega-damage", () => {
    const hide = { armorRating: 12 };
    expect([after("10", hide, {}, { strike: 12 }).result, after("10", hide, {}, { strike: 13 }).hurt("Bob")]).toEqual([
      "hit: 10 S.D.C., turned by the hide",
      10,
    ]);
    expect(after("1 M.D.", hide).hurt("Bob")).toBe(100);
  });

  test("mega-damage goes through ordinary armour, less its points", () => {
    expect(after("1 M.D.", vest).hurt("Bob")).toBe(70);
  });

  test("and is still mega-damage when it gets there", () => {
    expect(after("5 M.D.", { ...vest, mdc: full(50) }).hurt("Bob")).toBe(4);
  });
});

describe("penetration", () => {
  const through = (...setup) => after(...setup).hurt("Bob");

  test("6 M.D. is stopped by 80 M.D.C., and 13 puts 5 through as ordinary damage", () => {
    expect([through("6 M.D.", wearing(80)), through("8 M.D.", wearing(80))]).toEqual([0, 0]);
    const table = after("13 M.D.", wearing(80));
    expect([table.result, table.plate(), table.hurt("Bob")]).toEqual(["hit: 13 M.D., armour penetrated", 67, 5]);
  });

  test("a mega-damage wearer takes half, as mega-damage", () => {
    expect(through("13 M.D.", wearing(80, {}, { mdc: full(50) }))).toBe(2);
  });

  test("stopping power comes from the listed figure of the part hit, however worn", () => {
    const suit = wearing(0, { locations: { body: { value: 20, max: 89 }, head: full(30) } });
    expect(through("13 M.D.", suit)).toBe(5);
    const table = after("13 M.D.", suit, {}, {}, { mode: "aimed", location: "head" });
    expect([table.plate("head"), table.plate(), table.hurt("Bob")]).toEqual([17, 20, 10]);
  });

  test("what runs past the armour's last point arrives at full scale", () => {
    const table = after("6 M.D.", wearing(0, { locations: { body: { value: 5, max: 80 } } }));
    expect([table.result, table.hurt("Bob")]).toEqual(["hit: 6 M.D., armour destroyed", 100]);
  });

  test("three rounds have a potential of 1D6 × 10%, and a longer burst all of it", () => {
    expect(through("20 M.D.", wearing(80), {}, { hits: 19, potential: 3 }, { mode: "three" })).toBe(18 - 8);
    expect(through("15 M.D.", wearing(80), {}, { hits: 19 }, { mode: "short" })).toBe(60 - 8);
  });

  test("as an option each round is tested by itself", () => {
    expect(
      through("15 M.D.", wearing(80), { options: { penetrationByRound: true } }, { hits: 19 }, { mode: "short" }),
    ).toBe(4 * 7);
  });

  test.each([
    ["piercing", 30],
    ["sabot", 48],
    ["fragmentation", 15],
    ["none", 15],
  ])("a missile with warhead %s has a potential of %i from 60", (warhead, potential) => {
    expect(through("60 M.D.", wearing(80), { arm: { frame: "launcher", profile: { warhead } } })).toBe(potential - 8);
  });

  test("a blade has all of it; ordinary damage has none", () => {
    const table = coreFight([
      person("Ann", { items: [weapon("Blade", { damage: "10 M.D." })] }),
      person("Bob", wearing(80)),
    ]);
    table.attack({ item: "Blade" }, { strike: 10 }, MAX_ROLLS);
    expect([
      table.hurt("Bob"),
      through("50", wearing(80)),
      through("50 M.D.", wearing(80), { options: { penetration: false } }),
    ]).toEqual([2, 0, 0]);
  });
});

describe("knockdown", () => {
  const felled = (damage, bob, knockdown) => after(damage, bob, {}, knockdown ? { knockdown } : {}).conditions("Bob");

  test("is rolled on the light table, and costs an action, then another to stand", () => {
    expect(felled("25", {}, 31)).toEqual([]);
    const table = after("25", { conditions: ["running"] }, {}, { knockdown: 30 });
    expect([table.conditions("Bob"), table.left("Bob"), table.buttons("Bob").includes("stand")]).toEqual([
      ["prone"],
      3,
      true,
    ]);
    table.play({ kind: "stand", actor: "Bob" });
    expect([table.conditions("Bob"), table.left("Bob")]).toEqual([[], 2]);
  });

  test("the top band also stuns, even someone already down", () => {
    const table = after("61");
    expect([table.result, table.left("Bob")]).toEqual(["hit: 61 S.D.C., knocked down, stunned", 0]);
    expect(felled("61", { conditions: ["prone"] })).toEqual(["prone", "lf-reeling"]);
  });

  test("P.S. 30, and the heavy, use the heavy table", () => {
    expect([felled("61", { attributes: { ps: 30 } }, 21), felled("61", { traits: ["heavy"] }, 20)]).toEqual([
      [],
      ["prone"],
    ]);
  });

  test("it goes by the points of the attack, even when armour stops them all", () => {
    expect(felled("45 MD", wearing(800), 70)).toEqual(["prone"]);
  });

  test.each([{ technology: "rail" }, { frame: "launcher" }, { frame: "grenade" }])("%j needs no roll", (arm) => {
    expect(after("2", { traits: ["heavy"] }, { arm }).result).toBe("hit: 2 S.D.C., knocked down");
  });

  test("a knockdown costs someone already down nothing, and no damage knocks nobody down", () => {
    const table = bout({ traits: ["legHook"] }, { conditions: ["prone"] });
    table.attack(move("legHook"), HIT);
    expect([table.left("Bob"), damaged(person("Ann"), "0", { hazard: "blast" }).conditions]).toEqual([4, []]);
    expect(damaged(person("Ann"), "1", { hazard: "blast" }).conditions).toEqual(["prone"]);
  });
});

describe("at the last point", () => {
  test("a suit that lists its parts leaves an unlisted one bare, and its last point still protects", () => {
    const suit = (locations) => person("Ann", holding(armor(0, { scale: "sdc", locations })));
    const lost = (locations, location) => 100 - damaged(suit(locations), "5", { location }).system.sdc.value;
    expect([
      lost({ body: full(9) }, "head"),
      lost({ body: full(9), leftArm: full(1) }, "head"),
      lost({ body: full(1) }, "body"),
    ]).toEqual([0, 5, 4]);
  });

  test("one point left is no coma, death ends a coma, and neither is knocked down", () => {
    const frail = (more) => person("Ann", { sdc: full(0), hp: full(2), ...more });
    expect([damaged(frail(), "1").conditions, damaged(frail(), "2", { hazard: "blast" }).outcome]).toEqual([
      [],
      ["Damage", "Coma"],
    ]);
    expect(damaged(frail({ conditions: ["coma"] }), "70").conditions).toEqual(["dead"]);
    expect(damaged(person("Ann", { mdc: full(1) }), "1 M.D.").conditions).toEqual(["coma"]);
  });

  test("an NPC with no hit points filled in stands until its S.D.C. is gone", () => {
    const npc = (system) => ({ name: "Npc", type: "npc", system: { sdc: full(5), ...system } });
    expect([damaged(npc(), "4").conditions, damaged(npc(), "5").conditions]).toEqual([[], ["coma"]]);
    expect(damaged(npc({ hp: { value: 0, max: 9 } }), "1").conditions).toEqual(["coma"]);
  });
});
