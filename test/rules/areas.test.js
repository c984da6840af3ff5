import { describe, expect, test } from "vitest";
import { sprayHits, widthOf } from "../../src/rules/shooting/spray.ts";
import { full } from "../support/actors.ts";
import { armor, coreFight, gun, MAX_ROLLS, person, weapon } from "../support/core-fight.ts";
import { bout, holding } from "./bout.js";

const aimsAt = (...ids) => ids.map((id, index) => ({ id, feet: 20 + index }));
const hitsOf = ({ blows }) => blows.map(({ hits }) => hits);

describe("spraying an area", () => {
  const jenny = person("Jenny", { level: 3, items: [gun("Gun")] });
  const hallway = () =>
    coreFight([jenny, person("One"), person("Two"), person("Three", { bonuses: { dodge: 4 } })], { tracked: true });
  const spray = (given, targets = aimsAt("One", "Two", "Three")) => ({
    item: "Gun",
    targets,
    given: { mode: "clip", ...given },
  });

  test("Jenny's twenty rounds in five feet have an intensity of 4, and the third man dodges one of his two", () => {
    const table = hallway();
    // A 19, her +2, the -6 for spraying and a modifier of +1 make the strike of 16 without a critical.
    const script = {
      strike: 19,
      hits: [16, 5, 17],
      defence: ["none", "none", "dodgeSpray"],
      dodge: 13,
      damage: [1, 1, 1],
    };
    const played = table.attack(spray({ width: 5, modifier: 1 }), script);
    expect(played.working).toEqual(
      expect.arrayContaining([
        "20 rounds across 5 ft is a fire intensity of 4.",
        "Jenny rolls 16 to strike, needing 5.",
        "One: 12 on the spray table is 2 hits.",
        "Three rolls 17 to dodge, against 16.",
      ]),
    );
    expect([hitsOf(played), ["One", "Two", "Three"].map(table.hurt)]).toEqual([
      [2, 1, 2],
      [2, 1, 1],
    ]);
    expect([table.left("Jenny"), table.item("Jenny", "Gun").ammo.value]).toEqual([4, 0]);
  });

  test("William's twenty rounds across sixty feet give each of twenty guards a 33% chance", () => {
    const guards = Array.from({ length: 20 }, (_, index) => `Guard ${index}`);
    const table = coreFight([jenny, ...guards.map((name) => person(name))]);
    const strayRound = [1, 33, 34, 12, 30, ...Array(15).fill(90)];
    table.attack(spray({ width: 60 }, aimsAt(...guards)), { strike: 16, strayRound }, MAX_ROLLS);
    expect(guards.filter(table.hurt)).toEqual(["Guard 0", "Guard 1", "Guard 3", "Guard 4"]);
  });

  test("under an intensity of 1 any successful dodge avoids the round, but at 1 a tie removes none", () => {
    const dodged = (width, script) =>
      hallway().attack(spray({ spray: true, width }, aimsAt("One")), {
        strike: 14,
        defence: "dodgeSpray",
        dodge: 10,
        ...script,
      }).result;
    expect(dodged(40, { strayRound: 50 })).toBe("dodged");
    expect(dodged(20, { damage: 2 })).toBe("1 of 20 rounds hits: 2 S.D.C.");
  });

  test("no more hit than were fired, and the nearest take theirs first", () => {
    const targets = aimsAt("One", "Two", "Three").reverse();
    const played = hallway().attack(
      spray({ mode: "short", width: 1 }, targets),
      { strike: 15, hits: [20, 20] },
      MAX_ROLLS,
    );
    expect(hitsOf(played)).toEqual([0, 1, 3]);
  });

  test("a strike that misses, misses everyone", () => {
    expect(hallway().attack(spray({}), { strike: 8 }).result).toBe("miss, miss, miss");
  });

  test("the width is how far apart the targets stand, across the line of fire", () => {
    const width = (...places) =>
      widthOf(
        { x: 0, y: 0 },
        places.map(([x, y]) => ({ id: "", at: { x, y } })),
      );
    expect([width([50, -10], [50, 10]), width([20, 0], [80, 0]), width([-15, 40], [15, 40])]).toEqual([25, 5, 35]);
  });

  test("unticked, a burst is fired at each target in turn", () => {
    const table = hallway();
    table.attack(spray({ mode: "short", spray: false }), { strike: [1, 1, 1] });
    expect([table.left("Jenny"), table.item("Jenny", "Gun").ammo.value]).toEqual([2, 8]);
    expect(table.preview(spray({ mode: "long", spray: false }, aimsAt("One", "Two"))).refused).toMatch(
      /too few rounds/,
    );
  });

  test("a spray's width is measured from wherever the shooter stands, and its hits round down past the table", () => {
    const aims = [[130, 220], [120, 230]].map(([x, y]) => ({ id: "", at: { x, y } })); // prettier-ignore
    expect([widthOf({ x: 100, y: 200 }, aims), widthOf({ x: 0, y: 0 }, []), widthOf(undefined, aims)]).toEqual([
      19, 5, 10,
    ]);
    expect([sprayHits(21, 20), sprayHits(100_000, 1)]).toEqual([12, 20_000]);
  });
});

describe("a blast", () => {
  const PLACES = { Ann: { x: 0, y: 0 }, Bob: { x: 50, y: 0 }, Cat: { x: 50, y: 10 }, Dan: { x: 50, y: 30 } };
  const within = (at, radius) =>
    Object.entries(PLACES).flatMap(([id, { x, y }]) => (Math.hypot(x - at.x, y - at.y) <= radius ? [{ id }] : []));
  const grenade = gun("Grenade", {
    frame: "grenade",
    technology: "explosive",
    damage: "40",
    scale: "md",
    profile: { blast: 15 },
  });
  const yard = (cat = {}, setting = { within }) => {
    const guarded = (name, rest) => person(name, { items: [armor(60)], ...rest });
    return coreFight(
      [person("Ann", { items: [grenade] }), guarded("Bob"), guarded("Cat", cat), guarded("Dan")],
      setting,
    );
  };
  const atBob = { item: "Grenade", origin: PLACES.Ann, targets: [{ id: "Bob", feet: 50, at: PLACES.Bob }] };
  const armourLeft = (table) => ["Bob", "Cat", "Dan"].map((id) => table.item(id, "Armour").locations.body.value);

  test("finds everyone in its radius, knocks them down, and penetrates only where it hits", () => {
    const table = yard();
    const { result, opening } = table.attack(atBob, { strike: 10, defence: ["none", "none"] });
    expect(result).toBe("hit: 40 M.D., armour penetrated, knocked down, caught in the blast: 40 M.D., knocked down");
    // A quarter of 40, less a stopping power of 6.
    expect([armourLeft(table), table.hurt("Bob"), table.hurt("Cat")]).toEqual([[20, 20, 60], 4, 0]);
    expect(opening.report.areas).toEqual([{ at: PLACES.Bob, radius: 15 }]);
  });

  test("can be placed on a spot, where it hits nobody directly", () => {
    const table = yard();
    table.attack(
      { ...atBob, targets: [], given: { spot: { x: 50, y: 20 } } },
      { strike: 10, defence: ["none", "none"] },
    );
    expect([armourLeft(table), table.hurt("Cat")]).toEqual([[60, 20, 20], 0]);
  });

  test("a dive halves it and stops it penetrating, and takes the diver's own adjustments", () => {
    const table = yard({ conditions: ["evading"] });
    table.attack(atBob, { strike: 10, defence: ["dive", "dive"], dive: [10, 7] });
    expect([armourLeft(table), table.hurt("Bob")]).toEqual([[40, 40, 60], 0]);
  });

  test("with no scene, the other targets are the bystanders", () => {
    const table = yard({}, {});
    table.attack({ item: "Grenade", targets: [{ id: "Bob" }, { id: "Dan" }] }, { strike: 10 }, MAX_ROLLS);
    expect([armourLeft(table), table.item("Ann", "Grenade").ammo.value]).toEqual([[20, 60, 20], 19]);
  });

  test("one that misses catches nobody, and is the GM's to place", () => {
    expect(yard().attack(atBob, { strike: 4 }).result).toBe("miss, it bursts where the GM says (40 M.D. within 15 ft)");
  });

  test("a blast at a spot is as far as the spot, is rolled once, and a dive cancels a critical", () => {
    const bomb = holding(gun("Bomb", { profile: { blast: 5 } }));
    const atSpot = { item: "Bomb", targets: [], origin: { x: 10, y: 10 }, given: { spot: { x: 40, y: 50 } } };
    const table = coreFight([person("Ann", bomb), person("Bob"), person("Cat")], {
      within: () => [{ id: "Bob" }, { id: "Cat" }],
    });
    const { blows } = table.attack(atSpot, { strike: 10, damage: 3 }, MAX_ROLLS);
    expect([blows.map(({ target, feet }) => `${target} ${feet}`), table.hurt("Bob"), table.hurt("Cat")]).toEqual([
      ["Bob 50", "Cat 50"],
      3,
      3,
    ]);
    const dived = bout(bomb).attack({ item: "Bomb" }, { strike: 20, damage: 6, defence: "dive", dive: 20 });
    expect(dived.result).toContain("caught in the blast: 3 S.D.C., knocked down");
  });
});

describe("a volley", () => {
  const launcher = gun("Rack", { frame: "launcher", technology: "explosive", damage: "2D6", volley: 4, ammo: full(6) });
  const battery = () => coreFight([person("Ann", { items: [launcher] }), person("Bob")], { tracked: true });
  const volley = (count) => ({ item: "Rack", given: { volley: count } });

  test("takes one strike roll and one action, and each missile does damage", () => {
    const table = battery();
    const { result, offered } = table.attack(volley(3), { strike: 10, defence: "none", damage: [2, 3] });
    expect([result, offered]).toEqual(["3 missiles hit: 15 S.D.C., knocked down", ["dodgeShot", "none"]]);
    expect([table.left("Ann"), table.item("Ann", "Rack").ammo.value]).toEqual([3, 3]);
    expect(table.preview(volley(4)).refused).toMatch(/from 1 to 3/);
  });

  test("of four or more cannot be dodged", () => {
    expect(battery().attack(volley(4), { strike: 10, damage: [1, 1] }).questions).toEqual([]);
  });
});

test("a spray or a blast cannot be parried or dodged as a shot is", () => {
  const offered = (sketch) =>
    bout(holding(gun("Gun"), gun("Bomb", { profile: { blast: 5 } })), holding(weapon("Shield"))).attack(
      sketch,
      { strike: 19 },
      MAX_ROLLS,
    ).offered;
  expect(offered({ item: "Gun", given: { mode: "clip", spray: true } })).toEqual(["dodgeSpray", "none"]);
  expect(offered({ item: "Bomb" })).toEqual(["dive", "none"]);
});
