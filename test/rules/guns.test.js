import { describe, expect, test } from "vitest";
import { spendCharges } from "../../src/rules/house-rules/hit-locations/power-packs.ts";
import { presetOptions } from "../../src/rules/presets.ts";
import { makeItem } from "../../src/rules/shapes/make.ts";
import { meleesToShutdown } from "../../src/rules/machines/heat.ts";
import { full } from "../support/actors.ts";
import { coreFight, gun, MAX_ROLLS, person, weapon } from "../support/core-fight.ts";
import { english } from "../support/english.ts";

const BIG = { sdc: full(100_000) };

/** Ann, with four actions and +1 on bursts, shoots at Bob. */
function range(system, { options, ann, bob, others = [], ...setting } = {}) {
  const actors = [person("Ann", { ...BIG, items: [gun("Gun", system)], ...ann }), person("Bob", { ...BIG, ...bob })];
  const table = coreFight([...actors, ...others], {
    tracked: true,
    options: { knockdown: false, ...options },
    ...setting,
  });
  const sketch = (mode, given) => ({ item: "Gun", feet: 30, given: { mode, ...given } });
  return {
    ...table,
    gun: () => table.item("Ann", "Gun"),
    fire: (mode, script, given) => table.attack(sketch(mode, given), script, MAX_ROLLS),
    seen: (mode, given) => table.preview(sketch(mode, given)),
  };
}
const MISS = { strike: 1 };
const FREE = { free: true };

describe("dice printed for a whole burst", () => {
  const RAIL = { technology: "rail", damage: "40", profile: { rounds: 20, perBurst: true }, ammo: full(200) };

  test.each([
    ["a hit", {}, 15, 40],
    ["a critical", {}, 20, 42],
    ["the last five rounds", { ammo: { value: 5, max: 200 } }, 15, 10],
  ])("%s", (_case, system, strike, damage) => {
    const table = range({ ...RAIL, ...system });
    expect([table.fire("burst", { strike }).steps.includes("GroupHits"), table.hurt("Bob")]).toEqual([false, damage]);
  });

  test("a spray deals the share of the rounds that hit", () => {
    const table = range(RAIL);
    // 20 rounds over 5 ft, and 20 + 1 - 6 is two hits.
    table.fire("burst", { strike: 15, hits: 20 }, { spray: true, width: 5 });
    expect(table.hurt("Bob")).toBe(4);
  });

  test("a launcher whose dice are for a volley of four fires four", () => {
    const table = range({ ...RAIL, frame: "launcher", volley: 4, profile: { rounds: 4, perBurst: true } });
    table.fire("burst", { strike: 15 });
    expect(table.hurt("Bob")).toBe(40);
  });
});

describe("rates of fire", () => {
  const BOLT = { technology: "ballistic", frame: "boltRifle", ammo: full(5) };

  test("a bolt-action rifle takes an action a round, however three are asked for", () => {
    const table = range(BOLT);
    expect(table.seen("snap").open("mode")).not.toContain("three");
    expect(() => table.fire("three")).toThrow("TooSlowForThree");
    expect([table.fire("long", MISS).blow.rounds, table.left("Ann")]).toEqual([3, 1]);
  });

  test("a pistol's 38 a minute are three rounds in one of three actions, but not of four", () => {
    const offered = (actions) => range({ ...BOLT, frame: "pistol" }, { ann: { bonuses: { actions } } }).seen("snap");
    expect([1, 2].map((extra) => offered(extra).open("mode").includes("three"))).toEqual([true, false]);
  });

  test("only mega-damage makes a gun heavy", () => {
    const rate = (scale) => range({ damage: "6D6", scale }).fire("short", MISS).said("BurstTime").rate;
    expect(["sdc", "md"].map(rate)).toEqual([800, 45]);
  });

  test("a built-in laser's heat goes by its mega-damage setting", () => {
    const profiles = { low: { damage: "1D6x10", scale: "sdc" }, full: { damage: "3D6" } };
    expect(meleesToShutdown(makeItem({ name: "Laser", type: "gun", system: { profiles } }))).toBe(2);
  });

  test.each([
    ["by choice", {}, {}, 3, -6],
    ["without the proficiency", { proficiency: "subMachinegun" }, {}, 3, -6],
    ["in mid-jump", {}, { conditions: ["jumping"] }, 3, -6],
    ["too slow for three", { roundsPerMinute: 40 }, {}, 2, -6],
    ["with two rounds left", { ammo: { value: 2, max: 40 } }, {}, 2, -6],
  ])("a burst-only gun fired wild %s", (_case, system, ann, rounds, bonus) => {
    const table = range({ rateOfFire: "burstOnly", ammo: full(40), ...system }, { ann });
    const shot = table.fire("wild", MISS);
    expect([shot.blow.rounds, shot.bonus, shot.blow.burstTerms, table.left("Ann")]).toEqual([rounds, bonus, [], 3]);
  });
});

describe("a natural 20 past a weapon's range", () => {
  test.each([
    [200, 0, "Critical"],
    [201, 0, "Miss"],
    [5280, 0, "Miss"],
    // 20 - 20 + 9 reaches the 9 that it needs.
    [201, 9, "Critical"],
  ])("at %i ft of 100, with +%i", (distance, modifier, outcome) => {
    expect(range({ range: 100 }).fire("snap", { strike: 20 }, { distance, modifier }).outcome[0]).toMatch(
      outcome === "Miss" ? "Miss" : /Damage|Critical/,
    );
  });

  test("nor does it rescue a thrown knife, an arrow or a grenade", () => {
    const items = [
      weapon("Knife", { range: 40 }),
      gun("Bow", { frame: "bow", range: 40 }),
      gun("Bomb", { frame: "grenade", range: 40, profile: { blast: 10 } }),
    ];
    const table = coreFight([person("Ann", { items }), person("Bob")]);
    for (const { name } of items) {
      const given = name === "Knife" ? { move: "throw" } : {};
      expect(table.attack({ item: name, feet: 500, given }, { strike: 20 }).outcome[0]).toBe("Miss");
    }
  });
});

describe("grenades", () => {
  const empty = (clips) => range({ frame: "grenade", ammo: { value: 0, max: 4 }, clips });

  test("cannot be reloaded from nothing", () => {
    expect(() => empty(null).play({ kind: "reload", item: "Gun" })).toThrow("NoSpares");
    expect([empty(null).seen("lob").cause, empty(null).buttons("Ann", "Gun")]).toEqual(["NoneLeft", ["attack"]]);
  });

  test("a counted spare belt can be used once", () => {
    const table = empty(1);
    table.play({ kind: "reload", item: "Gun" });
    expect([table.gun().ammo.value, table.gun().clips]).toEqual([4, 0]);
  });
});

describe("faults", () => {
  const ION = { technology: "ion", safeRounds: 1, ammo: full(100) };

  test.each([40, 95, 20])("a runaway gun that overheats again on %i still runs away", (ionFault) => {
    const table = range({ ...ION, fault: "runaway" });
    table.fire("snap", { ...MISS, ionFault });
    expect(table.seen("snap", FREE).cause).toBe(ionFault === 40 ? "Faulty" : undefined);
    table.nextMelee();
    expect([table.gun().fault, table.seen("snap").blow.rounds]).toEqual(["runaway", 50]);
    table.play({ kind: "repair", item: "Gun", given: { workshop: true } });
    expect(table.seen("snap").blow.rounds).toBe(1);
  });

  test("a stuttering gun that starts to run away does both", () => {
    const table = range({ ...ION, fault: "stutter" });
    table.fire("three", { ...MISS, ionFault: 20 });
    expect(table.fire("snap", { ...MISS, ionFault: 95 }, FREE).steps).toEqual(
      expect.arrayContaining(["RunsAway", "Stutters"]),
    );
  });

  test("a runaway gun gives no proficiency bonus to someone who can only fire wild", () => {
    const { blow, bonus } = range({ ...ION, fault: "runaway" }, { ann: { conditions: ["jumping"] } }).seen("wild");
    expect([blow.rounds, bonus]).toEqual([50, -6]);
  });

  test.each([
    [{ low: { damage: "50", scale: "sdc" }, full: { damage: "7" } }, 70],
    [{ pulse: { damage: "21", rounds: 3, perBurst: true } }, 70],
  ])("an overload is one full-power round a charge, in S.D.C.", (profiles, damage) => {
    const table = range({ ...ION, profiles, fault: "overload", faultFor: 1, ammo: full(10) });
    table.nextMelee();
    expect([table.hurt("Ann"), table.gun().fault]).toEqual([damage, "ruined"]);
  });

  test("an absurd burst rolls a bounded number of dice", () => {
    const system = {
      technology: "ballistic",
      damage: "1",
      safeRounds: 0,
      roundsPerMinute: 400_000,
      ammo: full(100_000),
    };
    const table = range(system, { ann: { bonuses: { actions: 998 } }, bob: { sdc: full(1_000_000) } });
    const { steps, said } = table.fire("clip", { strike: 15 });
    // 1,000 actions: 20 are rolled for, and a quarter of 980 is 245. Every group of ten hits with eight.
    expect(steps.filter((step) => step === "NoCookOff")).toHaveLength(20);
    expect([said("MoreCookOffs").count, table.hurt("Bob")]).toEqual([245, 80_000]);
  });
});

describe("overheating by count of bursts", () => {
  const counting = (system, on = true) =>
    range({ technology: "ion", safeRounds: 10_000, ammo: full(0), ...system }, { options: { "lf-burstHeat": on } });
  const overheats = (table, modes) => modes.map((mode) => table.fire(mode, MISS, FREE).steps.includes("TooManyBursts"));
  const times = (count, value) => Array(count).fill(value);

  test.each([
    [times(11, "short")],
    [times(6, "long")],
    [times(4, "clip")],
    // Four fifths and two tenths are the whole limit.
    [[...times(4, "long"), ...times(3, "three")]],
  ])("only the last of %j overheats", (modes) => {
    expect(overheats(counting(), modes)).toEqual([...times(modes.length - 1, false), true]);
  });

  test("the run goes on into the next melee, and a melee without a burst ends it", () => {
    const table = counting({ technology: "laser" });
    overheats(table, times(3, "clip"));
    table.nextMelee();
    expect(table.fire("clip", MISS).steps).toEqual(expect.arrayContaining(["TooManyBursts", "ChanceMissed"]));
    table.nextMelee();
    table.fire("snap", MISS);
    table.nextMelee();
    expect(overheats(table, ["clip"])).toEqual([false]);
  });

  test("not for bullets, nor with the option off", () => {
    for (const table of [counting({ technology: "ballistic" }), counting({}, false)])
      expect(overheats(table, times(4, "clip"))).not.toContain(true);
  });
});

describe("a magnetic gun's power", () => {
  const RAIL = { technology: "rail", profile: { rounds: 20 }, ammo: full(200), charge: full(30), packs: 1 };
  const options = { damageTraits: true };

  test("runs out apart from its shot, and has its own spares", () => {
    const table = range(RAIL, { options });
    expect([1, 2].map(() => table.fire("burst", MISS).blow.rounds)).toEqual([20, 10]);
    expect([table.seen("burst").cause, table.gun().ammo.value]).toEqual(["PackEmpty", 170]);
    table.play({ kind: "reload", item: "Gun" });
    expect([table.seen("burst").cause, table.buttons("Ann", "Gun").includes("lf-changePack")]).toEqual([
      "PackEmpty",
      true,
    ]);
    table.play({ kind: "lf-changePack", item: "Gun" });
    expect([table.gun().charge.value, table.gun().packs, table.left("Ann")]).toEqual([30, 0, 0]);
  });

  test("says how far it falls short", () => {
    const { book, fighter } = range({ ...RAIL, charge: full(3) }, { options });
    const spend = () => spendCharges({ book }, fighter("Ann"), fighter("Ann").items[0], 20);
    expect(spend).toThrow(expect.objectContaining({ key: "Refusal.TooFewCharges" }));
    try {
      spend();
    } catch ({ key, data }) {
      expect(english({ key, data })).toBe("Gun has too little power: this takes 20 charges, with 3 left.");
    }
  });

  test.each([
    [{}, {}],
    [{ technology: "ballistic" }, options],
  ])("is not counted without damage types, or on another kind of gun", (system, rules) => {
    const table = range({ ...RAIL, ...system }, { options: rules });
    table.fire("burst", MISS);
    expect(table.gun().charge.value).toBe(30);
  });
});

describe.each(["core", "calledShots", "mercury"])("fire at several targets under %s", (preset) => {
  const options = {
    ...presetOptions(preset),
    locationRoll: true,
    firePatterns: true,
    overheating: false,
    sdcHarmsMdc: false,
  };
  const MINI = {
    technology: "ballistic",
    damage: "100",
    profile: { rounds: 10, perBurst: true },
    range: 600,
    ammo: full(100),
  };
  const covered = { conditions: ["totalCover"] };
  const hit = { strike: preset === "mercury" ? 6 : 17 };
  function shoot({ bob, cat, spread = "miniGun", catAt = 40, scene = false }, script) {
    const at = (id, feet) => ({ id, feet, at: { x: feet, y: 0 } });
    const line = [at("Bob", 20), at("Cat", catAt)];
    const others = [person("Cat", { ...BIG, ...cat })];
    const table = range({ ...MINI, pattern: { spread } }, { options, bob, others, within: () => line });
    const sketch = { item: "Gun", targets: scene ? line.slice(0, 1) : line, origin: { x: 0, y: 0 } };
    const played = table.attack(sketch, { ...hit, ...script }, MAX_ROLLS);
    return { ...table, ...played, harmed: ["Bob", "Cat"].filter((id) => table.hurt(id) > 0) };
  }

  test("a cone hits both, but not through total cover or past its range", () => {
    expect(shoot({}).harmed).toEqual(["Bob", "Cat"]);
    expect(shoot({ cat: covered }).harmed).toEqual(["Bob"]);
    expect(shoot({ cat: covered, scene: true }).harmed).toEqual(["Bob"]);
    expect(shoot({ bob: covered }).harmed).toEqual(["Cat"]);
    expect(shoot({ bob: covered, scene: true }).harmed).toEqual([]);
    expect(shoot({ catAt: 601 }).harmed).toEqual(["Bob"]);
  });

  test("a spray does not go through total cover", () => {
    expect(shoot({ spread: "single", cat: covered }).harmed).toEqual(["Bob"]);
  });

  test.skipIf(preset === "mercury")("the primary target's dodge, paid for once, decides for the whole cone", () => {
    const dodging = (dodge) => shoot({ bob: { bonuses: { dodge: 12 } } }, { defence: "dodgeShot", dodge });
    const [made, failed] = [dodging(20), dodging(1)];
    expect([made.harmed, made.outcome, made.left("Bob"), made.item("Ann", "Gun").ammo.value]).toEqual([
      [],
      ["Dodged"],
      3,
      90,
    ]);
    expect([failed.harmed, failed.questions.filter(({ by }) => by === "Bob").length]).toEqual([["Bob", "Cat"], 1]);
  });
});
