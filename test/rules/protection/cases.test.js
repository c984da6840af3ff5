import { describe, expect, test } from "vitest";
import { presetOptions } from "../../../src/rules/presets.ts";
import { full } from "../../support/actors.ts";
import { gun, gunfight, part, PATTERNS, person, suit, TRAITS } from "../hit-locations/gunfight.js";

const plate = (points, system) => ({
  name: "Suit",
  type: "armor",
  system: { locations: { body: full(points) }, ...system },
});
const field = (points, tech = "high") => ({
  name: "Field",
  type: "forcefield",
  system: { tech, capacity: full(points) },
});
const man = (...items) => person("Mark", {}, items);
const monster = (...items) => person("Mark", { mdc: full(1000) }, items);
const arm = (damage, scale, { profile, ...system } = {}) => gun(damage, { profile: { scale, ...profile }, ...system });
const launcher = (damage, profile, system) =>
  arm(damage, "md", { frame: "launcher", technology: "explosive", volley: 4, profile, ...system });
const rig = (system, items = []) => ({ name: "Rig", type: "machine", system: { autoDefend: false, ...system }, items });
const PV = { penetration: true, internalDamage: false, pilotingRolls: false };
const MERCURY = { ...presetOptions("mercury"), attackRoll: "d20", coverRule: "penalty", pilotingRolls: false };

/** One shot at Mark, or at the machine that he pilots. `lost` is what a pool of his, or of somebody else's, has lost. */
function shot(weapon, defenders, options, { script, given, correction, tracked } = {}) {
  const table = gunfight(weapon, options, { defenders, tracked });
  const target = defenders.at(-1).name;
  if (target === "Rig") table.play({ kind: "board", actor: "Mark", target });
  const result = table.shoot(script, given, { target, correction });
  const lost = (pool, name = "Mark") => {
    const before = defenders.find((each) => each.name === name).system[pool].value;
    return before - table.actor(name).system[pool].value;
  };
  return { ...table, ...result, lost, conditions: table.actor("Mark").conditions };
}

describe("S.D.C. that cannot harm", () => {
  const LOUD = { ...TRAITS, knockdown: true };

  test.each([
    ["suit", man(plate(80))],
    ["field", man(field(40))],
    ["hide", monster()],
  ])("an M.D.C. %s has no effect", (_layer, mark) => {
    for (const technology of ["ballistic", "rail", "particle"]) {
      const { line, conditions } = shot(arm(70, "sdc", { technology }), [mark], LOUD);
      expect([line, conditions]).toEqual([expect.stringMatching(/hit: 70 S\.D\.C\., no effect$/), []]);
    }
    expect(shot(arm(40, "sdc", { technology: "plasma" }), [mark], LOUD, { tracked: true }).conditions).toEqual([]);
  });

  test("nor does it once Mercury's armour has resisted it", () => {
    // 70 S.D.C. is 3 M.D., and armour of 80 resists 8.
    expect(shot(arm(70, "sdc"), [man(plate(80))], { ...MERCURY, knockdown: true }).conditions).toEqual([]);
  });

  test("a vest over an M.D.C. hide is torn, and nobody falls", () => {
    const result = shot(arm(70, "sdc"), [monster(plate(50, { scale: "sdc" }))], { knockdown: true });
    expect([result.losses(), result.conditions]).toEqual([{ body: 50 }, []]);
  });

  test("a death blow is not announced", () => {
    const grants = { a: { stat: "deathBlow", amount: 19 }, b: { stat: "actions", amount: 2 } };
    const killer = person("Killer", {}, [{ name: "Style", type: "style", system: { grants } }]);
    const strike = (mark) => {
      const table = gunfight(gun(1), {}, { defenders: [killer, mark] });
      const unscripted = (ask) => (ask.choices ? "none" : 1);
      return table.play({ kind: "attack", actor: "Killer", target: "Mark", feet: 3 }, { strike: 19 }, { unscripted })
        .outcome;
    };
    expect([strike(man()), strike(man(plate(80)))]).toEqual([
      ["DeathBlow", "Damage"],
      ["Damage", "Harmless"],
    ]);
  });
});

test("the table's stun takes the actions and leaves a free parry, but no dodge", () => {
  const trained = person("Mark", { traits: ["trained"] });
  const table = shot(arm(61, "sdc"), [trained], { knockdown: true }, { tracked: true });
  expect(() => table.play({ kind: "stand", actor: "Mark" })).toThrow(/Helpless.*lf-reeling/);
  const unscripted = (ask) => (ask.choices ? "none" : 1);
  const punch = table.play(
    { kind: "attack", actor: "Shooter", target: "Mark", feet: 3 },
    { strike: 15 },
    { unscripted },
  );
  expect(punch.questions[0].choices.map(({ id }) => id)).toEqual(["parry", "none"]);
  table.nextMelee();
  expect(table.actor("Mark").conditions).toEqual(["prone"]);
});

describe("no point counts twice", () => {
  test("only what the armour absorbs can penetrate it", () => {
    // 80 run past the armour, and half of 20 less 2 penetrate.
    expect(shot(arm(100, "md"), [monster(plate(20))], PV).lost("mdc")).toBe(89);
    const suited = [monster(), rig({ kind: "powerArmor", mdc: full(20) })];
    expect(shot(arm(100, "md"), suited, PV).lost("mdc")).toBe(89);
  });

  test("a body takes the worst part of a blast, and one pool takes it once", () => {
    const blast = launcher(60, { blast: 10 });
    const parts = suit(30);
    parts.system.locations.leftArm = full(15);
    const inParts = shot(blast, [monster(parts)], PATTERNS);
    expect([inParts.lost("mdc"), inParts.line]).toEqual([45, expect.stringContaining("6 locations: 210 M.D.")]);
    expect(shot(blast, [monster()], PATTERNS).lost("mdc")).toBe(60);
    expect(shot(blast, [monster(plate(100))], PATTERNS).losses()).toEqual({ body: 60 });
  });

  test("so does the wearer of power armour", () => {
    const locations = { arm: part("Arm", 10, "arm"), leg: part("Leg", 20, "leg") };
    const suited = [monster(), rig({ kind: "powerArmor", mdc: full(200), locations })];
    expect(shot(launcher(60, { blast: 10 }), suited, { ...PATTERNS, pilotingRolls: false }).lost("mdc")).toBe(50);
  });

  test("splash, shot and a mine fall once on a hide, a one-pool suit or a field", () => {
    for (const [spread, script] of [
      ["splash", { location: 5 }],
      ["shot", { location: 5 }],
      ["mine", {}],
    ]) {
      const at = (mark) => shot(arm(40, "md", { pattern: { spread } }), [mark], PATTERNS, { script });
      expect(at(monster()).lost("mdc")).toBe(40);
      expect(at(man(plate(200))).losses()).toEqual({ body: 40 });
      expect(at(man(suit(), field(200))).item("Mark", "Field").capacity.value).toBe(160);
    }
  });

  test("each missile of a volley meets a ship's armour, stopping power or resistance", () => {
    const volley = { given: { volley: 4 } };
    const ship = rig({ kind: "spacecraft", mdc: full(1000), ship: { armor: 5 } });
    const missiles = launcher(20, { warhead: "piercing" }, { pattern: { antiShip: true } });
    const hit = shot(
      missiles,
      [man(), ship],
      { ...PATTERNS, spacecraft: true },
      { ...volley, script: { location: [6, 6, 6, 6] } },
    );
    expect(hit.actor("Rig").system.ship.breaches).toEqual([{ location: "body", lost: 60 }]);
    // Half of each 20 can penetrate, less 8.
    expect(shot(missiles, [man(plate(80))], PV, volley).lost("sdc")).toBe(8);
    // Each 20 is resisted by 10.
    expect(shot(launcher(20), [man(plate(100))], MERCURY, volley).losses()).toEqual({ body: 40 });
  });

  test("by option each round of a burst meets resistance", () => {
    const burst = { given: { mode: "short" }, script: { hits: 20 } };
    const rifle = arm(12, "md", { ammo: full(25) });
    const losses = (penetrationByRound) =>
      shot(rifle, [man(plate(100))], { ...MERCURY, penetrationByRound }, burst).losses();
    expect([losses(false), losses(true)]).toEqual([{ body: 50 }, { body: 10 }]);
  });

  test.each([
    [undefined, 54],
    [{ times: 0.5 }, 26],
    [{ times: 2 }, 110],
    [{ amount: 31 }, 31],
  ])("full auto corrected by %j headlines %i", (correction, points) => {
    // Five hits of 11 on two locations; the odd point is lost.
    const burst = { given: { mode: "short" }, script: { hits: 20, location: [4, 7] }, correction };
    const { line, losses } = shot(arm(11, "md", { ammo: full(25) }), [man(suit())], PATTERNS, burst);
    expect([line, losses().body + losses().leftLeg]).toEqual([expect.stringContaining(`: ${points} M.D.`), points]);
  });

  test("a field is tested once for a whole burst, and takes all of it before it fails", () => {
    const burst = { given: { mode: "short" }, script: { hits: 20, location: [4, 7], fieldFailure: 40, fieldDown: 1 } };
    const { losses, item } = shot(arm(10, "md", { ammo: full(25) }), [man(suit(), field(100, "low"))], PATTERNS, burst);
    expect([losses(), item("Mark", "Field")]).toMatchObject([{}, { capacity: { value: 50 }, downFor: 1 }]);
  });
});

describe("those inside a machine", () => {
  const locations = {
    left: part("Left leg", 10, "leg"),
    right: part("Right leg", 10, "leg"),
    head: part("Head", 50, "head"),
  };
  const armored = rig({ kind: "powerArmor", mdc: full(200), locations });
  const called = (location) => ({ given: { mode: "aimed", location } });

  test("what runs past a suit's leg reaches the wearer's leg", () => {
    expect(shot(arm(25, "md"), [man(suit()), armored], {}, called("right")).losses()).toEqual({ rightLeg: 15 });
  });

  test("what penetrates a suit's head is doubled, under detailed called shots", () => {
    expect(
      shot(arm(9, "md"), [man(), armored], { ...PV, calledLocations: "detailed" }, called("head")).lost("sdc"),
    ).toBe(8);
  });

  test("the rest of the hit that wrecks a car or a robot reaches the driver", () => {
    const car = rig({ kind: "vehicle", sdc: full(250) });
    expect(shot(arm(4, "md"), [man(), car]).lost("sdc")).toBe(150);
    expect(shot(arm(100, "md"), [man(), car]).conditions).toEqual(["dead"]);
    expect(shot(arm(100, "md"), [man(plate(200)), car]).losses()).toEqual({ body: 97 });
    expect(shot(arm(2, "md"), [man(), car]).lost("sdc")).toBe(0);
    const robot = rig({ kind: "robot", mdc: full(20) }, [field(10)]);
    expect(shot(arm(35, "md"), [monster(), robot], { autoEjection: false }).lost("mdc")).toBe(5);
  });

  test("by option a suit's points count double, and a robot's fivefold", () => {
    const scaled = { "lf-machineScale": true };
    const lost = (kind) => shot(arm(33, "md"), [man(), rig({ kind, mdc: full(100) })], scaled).lost("mdc", "Rig");
    expect(["powerArmor", "robot", "vehicle"].map(lost)).toEqual([16, 6, 33]);
    expect(shot(arm(30, "md"), [monster(), rig({ kind: "powerArmor", mdc: full(10) })], scaled).lost("mdc")).toBe(10);
  });
});

test("by option the hit that destroys armour stops there", () => {
  const lost = (defenders, options) =>
    shot(arm(30, "md"), defenders, { ...options, "lf-armorStops": true }).lost("sdc");
  const suited = [man(), rig({ kind: "powerArmor", mdc: full(20) })];
  // Plain, then 20 less a stopping power of 2, then a tenth of 20 as bruising.
  for (const defenders of [[man(plate(20))], suited])
    expect([lost(defenders), lost(defenders, PV), lost(defenders, MERCURY)]).toEqual([0, 18, 2]);
  expect(lost([man(plate(20, { scale: "sdc" }))])).toBe(500);
});

test("a deadly situation goes past a vest, but not with S.D.C. through a sealed M.D.C. suit", () => {
  const deadly = (mark, deadly) =>
    shot(arm(6, "sdc"), [mark], { deadlySituations: true }, { given: { deadly }, script: { actionDie: 1 } });
  const vest = deadly(man(plate(50, { scale: "sdc", rating: 19 })), "kill");
  expect([vest.lost("hp"), vest.losses()]).toEqual([12, {}]);
  for (const aim of ["kill", "subdue"])
    expect(deadly(man(plate(50, { sealed: true })), aim).outcome).toEqual(["Damage", "Harmless"]);
});

test("a pulse that reaches the Armor Rating as a called number meets flesh", () => {
  const pulse = arm(10, "sdc", { pattern: { damageType: "pulse" } });
  const mark = man(plate(50, { scale: "sdc", rating: 15 }));
  const aimed = { given: { mode: "aimed", location: "leftLeg" }, script: { strike: 12 } };
  // The aim adds 3, which just reaches the rating.
  expect(shot(pulse, [mark], { ...TRAITS, ratingAsNumber: true }, aimed).lost("sdc")).toBe(15);
});
