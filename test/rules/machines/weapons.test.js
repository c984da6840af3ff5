import { describe, expect, test } from "vitest";
import { meleesToShutdown } from "../../../src/rules/machines/heat.ts";
import { makeItem } from "../../../src/rules/shapes/make.ts";
import { full } from "../../support/actors.ts";
import { chances, gun, launcher, machine, machineFight, part, person } from "./machine-fight.js";

const QUIET = { pilotingRolls: false, knockdown: false, internalDamage: false };
const tracked = (sketch, options = {}) => machineFight([sketch], { tracked: true, options: { ...QUIET, ...options } });

describe("range", () => {
  const shoot = (feet, mount = {}) => {
    const { fire } = tracked(machine({}, [gun("Laser", { mount })]));
    const [blow] = fire("Laser", { mode: "snap", distance: feet }).blows;
    return [blow.terms.reduce((sum, { value }) => sum + value, 0), blow.needs];
  };

  test("a built-in weapon has +1 and needs 5 out to 500 ft, and nothing beyond", () => {
    expect([shoot(500), shoot(501), shoot(500, { computer: false })]).toEqual([
      [1, 5],
      [0, 9],
      [0, 9],
    ]);
  });

  test("its bursts use the near table out to 500 ft", () => {
    const { fire } = tracked(machine({}, [gun("Laser", {})]));
    // 11 + 1 for a group of ten is 5 hits near, and 3 far.
    const hits = (distance) =>
      fire("Laser", { mode: "long", distance }, { strike: 15, hits: 11, damage: [1, 1, 1, 1] }).lines.find(
        ({ key }) => key === "Line.GroupHits",
      ).data.count;
    expect([hits(500), hits(501)]).toEqual([5, 3]);
  });
});

describe("launchers", () => {
  test("one with a volley of 4 and 40 in the hold fires 8 a melee", () => {
    const { fire, nextMelee, item } = tracked(machine({}, [launcher(4, 40)]));
    for (const volley of [4, 3, 1]) fire("Launcher", { volley });
    expect(() => fire("Launcher", { volley: 1 })).toThrow("LauncherLimit");
    nextMelee();
    fire("Launcher", { volley: 4 });
    expect(item("Rig", "Launcher").ammo.value).toBe(28);
  });

  const brute = (system = {}, options = {}) => {
    const rig = machine({ locations: { rack: part("Rack", 120, "weapon") }, ...system }, [
      launcher(8, 40, { location: "rack" }),
    ]);
    const shooter = person(
      "Foe",
      {},
      [40, 15, 29].map((each) => gun(`${each}`, {}, { damage: `${each}` })),
    );
    const table = machineFight([rig, shooter], { options: { ...QUIET, dodgeShots: false, ...options } });
    const shoot = (amount, script = {}) =>
      table.play(
        { kind: "attack", actor: "Foe", item: `${amount}`, target: "Rig", given: { mode: "aimed", location: "rack" } },
        { strike: 15, ...script },
      );
    return { ...table, shoot };
  };

  test("hit for 40 of 120 it survives a 42; hit for 15 more, a 3 and a 7 set off 8 missiles and then 32", () => {
    const { shoot, actor, item } = brute();
    expect(chances(shoot(40, { ammoExplosion: 42 }))).toEqual([5]);
    expect(actor("Rig").system.locations.rack.value).toBe(80);

    const before = structuredClone(actor("Rig"));
    const blast = shoot(15, { ammoExplosion: 3, storeExplosion: 7, explosion: [2, 3] });
    expect(chances(blast)).toEqual([5, 10]);
    const explosions = blast.lines.filter(({ key }) => key === "Line.RoundsExplode");
    expect(explosions.map(({ data }) => [data.count, data.points.data.amount])).toEqual([
      [8, 160],
      [32, 960],
    ]);
    expect(blast.outcome).toEqual(expect.arrayContaining(["Ejects", "Wrecked"]));
    expect(item("Rig", "Launcher")).toMatchObject({ ammo: { value: 0 }, mount: { destroyed: true } });
    blast.undo();
    expect(actor("Rig")).toEqual(before);
  });

  test("when the store holds, the volley's blast takes the launcher and runs on into the main body", () => {
    const { shoot, actor, item, fire } = brute();
    shoot(40, { ammoExplosion: 5, storeExplosion: 11, explosion: 2 });
    // 160, less the 80 that the rack had left.
    expect(actor("Rig").system).toMatchObject({ mdc: { value: 320 }, locations: { rack: { value: 0 } } });
    expect(item("Rig", "Launcher").ammo.value).toBe(32);
    expect(() => fire("Launcher")).toThrow("MountDestroyed");
  });

  test("nothing explodes above 75%, with hotloading off, with the rule off, or once the missiles are dumped", () => {
    expect(chances(brute().shoot(29))).toEqual([]);
    expect(chances(brute({ safety: { hotload: false } }).shoot(40))).toEqual([]);
    expect(chances(brute({}, { ammoExplosions: false }).shoot(40))).toEqual([]);
    const { play, shoot } = brute();
    play({ kind: "dump", actor: "Rig", item: "Launcher" });
    expect(chances(shoot(40))).toEqual([]);
  });

  test("with hotloading off, one missile in five does a tenth of its damage", () => {
    const { fire } = tracked(machine({ safety: { hotload: false } }, [launcher(4, 40)]));
    const { landings } = fire("Launcher", { volley: 2 }, { strike: 15, dud: [20, 21], damage: 3 });
    expect(landings[0].report.outcome[0].data.points.data.amount).toBe(33);
  });

  test("after three volleys of 10 the next has a 30% chance of cooking off, and a melee's rest clears it", () => {
    const { fire, nextMelee, item, actor } = tracked(machine({}, [launcher(10, 200)]));
    const volley = (script) => chances(fire("Launcher", { volley: 10 }, script));
    expect([volley(), volley(), (nextMelee(), volley()), volley({ mountCookOff: 31 })]).toEqual([[], [], [], [30]]);
    nextMelee();
    expect([volley({ mountCookOff: 61 }), volley({ mountCookOff: 91 })]).toEqual([[60], [90]]);
    const hot = structuredClone(item("Rig", "Launcher").mount);
    nextMelee();
    nextMelee();
    expect(volley()).toEqual([]);

    // The seventh volley in a row is past certain: 40 missiles over, at 3% each.
    Object.assign(item("Rig", "Launcher").mount, hot, { fired: 0 });
    expect(volley({ explosion: 4, storeExplosion: 50 })).toEqual([100, 10]);
    expect(actor("Rig").system.mdc.value).toBe(360);
    expect(item("Rig", "Launcher").mount.destroyed).toBe(true);
  });
});

describe("cook-off of a gun", () => {
  const cannon = (warhead) =>
    gun(
      "Cannon",
      { technology: "ballistic", ammo: full(500) },
      { damage: "1D6x10", rounds: 10, perBurst: true, warhead },
    );

  function hotCannon(warhead) {
    const table = tracked(machine({}, [cannon(warhead)]));
    const burst = (script) => {
      const seen = chances(table.fire("Cannon", {}, script));
      table.nextMelee();
      return seen;
    };
    expect([burst(), burst()]).toEqual([[], []]);
    return { ...table, burst };
  }

  test("the third melee's burst is 50% and 15%, the next certain and 20%, and at 35% a 14 wrecks it", () => {
    const { burst, item, actor } = hotCannon("fragmentation");
    expect(burst({ mountCookOff: 34, mountWreck: 82 })).toEqual([50, 15]);
    expect(burst({ mountWreck: 47 })).toEqual([100, 20]);
    expect([burst({ mountWreck: 99 }), burst({ mountWreck: 99 })]).toEqual([
      [100, 25],
      [100, 30],
    ]);
    expect(burst({ mountWreck: 14, explosion: 4, storeExplosion: 93 })).toEqual([100, 35, 10]);
    // Seven bursts fired, four cooked off, and the one round that burst: a tenth of 40.
    expect(item("Rig", "Cannon")).toMatchObject({ ammo: { value: 389 }, mount: { destroyed: true } });
    expect(actor("Rig").system.mdc.value).toBe(396);
  });

  test("solid shot cannot set off its store, and one idle melee cools the gun", () => {
    expect(hotCannon("none").burst({ mountCookOff: 1, mountWreck: 1, explosion: 1 })).toEqual([50, 15]);
    const { burst, nextMelee } = hotCannon("none");
    nextMelee();
    expect(burst()).toEqual([]);
  });
});

describe("energy weapons", () => {
  const ion = gun("Ion", { technology: "ion" });

  test.each([
    ["ion", "4D6", 2],
    ["laser", "1D6", 1],
    ["laser", "1D6x10", 6],
    ["plasma", "1D6x10", 2],
  ])("%s of %s shuts down after %i melees", (technology, damage, melees) => {
    expect(meleesToShutdown(makeItem(gun("Gun", { technology }, { damage })))).toBe(melees);
  });

  test("the safety takes it off-line for 1D4 melees", () => {
    const { fire, nextMelee } = tracked(machine({}, [ion]));
    fire("Ion", { mode: "short" });
    nextMelee();
    fire("Ion", { mode: "short" });
    expect(nextMelee({ shutdown: 2 }).outcome).toContain("ShutsDown");
    nextMelee();
    expect(() => fire("Ion", { mode: "snap" })).toThrow("MountOffline");
    expect(nextMelee().outcome).toContain("BackOnline");
    expect(fire("Ion", { mode: "snap" }).outcome).toEqual(["Miss"]);
  });

  test("with the safety off: 75 and 43 pass, an 8 and a 93 doom all weapons, and a 14 blows it up for 48", () => {
    const { fire, nextMelee, actor, item } = tracked(machine({ safety: { shutdown: false } }, [ion, gun("Spare", {})]));
    const melee = (script) => (fire("Ion", { mode: "short" }), chances(nextMelee(script)));
    expect([melee(), melee()]).toEqual([[], []]);
    expect(melee({ heatExplosion: 75, heatElectronics: 43 })).toEqual([5, 10]);
    expect(melee({ heatExplosion: 60, heatElectronics: 8, internal: 93, weaponsFail: 4 })).toEqual([10, 20]);
    expect(melee({ heatExplosion: 14 })).toEqual([15]);
    expect(actor("Rig").system.mdc.value).toBe(352);
    expect(item("Rig", "Ion").mount.destroyed).toBe(true);
    nextMelee();
    nextMelee();
    fire("Spare", { mode: "snap" });
    nextMelee();
    expect(() => fire("Spare", { mode: "snap" })).toThrow("WeaponsOffline");
  });

  test("a pulse weapon, and single shots, never overheat", () => {
    const { fire, nextMelee } = tracked(machine({}, [ion, gun("Pulse", {}, { damage: "1D6", rounds: 3 })]));
    for (let melee = 0; melee < 4; melee++) {
      fire("Pulse");
      fire("Ion", { mode: "snap" });
      expect(nextMelee().outcome).toEqual(["WinsInitiative"]);
    }
  });
});

test("in a volley of over 20, a fifth are duds without a roll", () => {
  const { fire } = tracked(machine({ safety: { hotload: false } }, [launcher(30, 200)]), {
    launcherLimit: false,
    mountedCookOff: false,
  });
  const fired = (volley, dud) => fire("Launcher", { volley }, { strike: 15, damage: 1, ...(dud && { dud }) });
  expect(fired(24).opening.report.outcome).toEqual([{ key: "Outcome.Duds", data: { count: 4 } }]);
  expect(fired(20, Array(20).fill(21)).opening.report.outcome).toEqual([]);
});

test("heat past the limit is on the card, and is not tested with that rule off", () => {
  const third = (options, script) => {
    const { fire, nextMelee } = tracked(
      machine({ safety: { shutdown: false } }, [gun("Ion", { technology: "ion" })]),
      options,
    );
    const steps = [{}, {}, script].map((dice) => (fire("Ion", { mode: "short" }), nextMelee(dice).lines));
    return steps.map((lines) => lines.find(({ key }) => key === "Line.PastShutdown")?.data.count);
  };
  expect(third({}, { heatExplosion: 99, heatElectronics: 99 })).toEqual([undefined, undefined, 1]);
  expect(third({ energyHeat: false }, {})).toEqual([undefined, undefined, undefined]);
});
