import { describe, expect, test } from "vitest";
import { makeCommand } from "../../src/rules/engine/command.ts";
import { preview } from "../../src/rules/engine/resolve.ts";
import { distanceBetween } from "../../src/rules/engine/world.ts";
import { allPresets } from "../../src/rules/registry.ts";
import { coreFight, forcefield, gun, person, weapon } from "../support/core-fight.ts";
import { fight } from "../support/fight.ts";

const ARMS = [
  weapon("Knife"),
  weapon("Pike", { reach: 10 }),
  weapon("Dart", { range: 40 }),
  weapon("Spit", { kind: "natural", range: 80 }),
  gun("Pistol", { frame: "pistol" }),
];

function tried(sketch, feet, foe = person("Foe")) {
  const { book, world } = fight([person("Ann", { items: ARMS }), foe]);
  const targets = [{ id: "Foe", ...(feet !== undefined && { feet }) }];
  return preview(book, world, makeCommand({ kind: "attack", actor: "Ann", targets, ...sketch }));
}
const cautions = ({ report }) => report.lines.filter(({ key }) => key.startsWith("Caution.")).map(({ data }) => data);

describe("a close attack from beyond reach", () => {
  test.each([
    ["a knife", { item: "Knife" }, 5],
    ["a punch", {}, 5],
    ["a pike", { item: "Pike" }, 10],
    ["a gun's butt", { kind: "club", item: "Pistol" }, 5],
  ])("with %s warns, and goes ahead", (_name, sketch, reach) => {
    const far = tried(sketch, 60);
    expect(cautions(far)).toEqual([{ who: { who: "Foe" }, feet: 60, reach }]);
    expect(far.reaches).toHaveLength(1);
    expect(cautions(tried(sketch, reach + 5))).toHaveLength(1);
    // A diagonal neighbour is 7.07 ft away when the scene measures diagonals exactly.
    for (const feet of [undefined, 0, reach, reach + 2.07]) expect(cautions(tried(sketch, feet))).toEqual([]);
  });

  test("is no matter for a shot or a throw", () => {
    expect(cautions(tried({ item: "Pistol" }, 60))).toEqual([]);
    expect(cautions(tried({ item: "Dart", given: { move: "throw" } }, 30))).toEqual([]);
  });
});

test.each([
  ["Spit", 60, "throw"],
  ["Spit", 100, "throw"],
  ["Spit", 5, "strike"],
  ["Spit", undefined, "strike"],
  ["Dart", 40, "throw"],
  ["Dart", 45, "strike"],
  ["Knife", 20, "strike"],
])("%s at %s ft opens on the %s", (item, feet, move) => {
  expect(tried({ item }, feet).fields.find(({ id }) => id === "move").value).toBe(move);
});

describe("a slow strike with a muzzle", () => {
  const shielded = person("Foe", { items: [forcefield("low", 50)] });
  const slowly = (feet, given) => tried({ item: "Pistol", given: { slowStrike: true, ...given } }, feet, shielded);

  test.each([undefined, 5])("is refused from a typed 300 ft, when the scene says %s", (feet) => {
    expect(slowly(feet, { distance: 300 }).refusal).toEqual({ key: "Refusal.SlowStrikeTooFar", data: { feet: 300 } });
  });

  test("is not offered from a measured 300 ft", () => {
    expect(slowly(300).fields.map(({ id }) => id)).not.toContain("slowStrike");
  });

  test("with no scene is made from 5 ft, and asks for the distance once", () => {
    const { fields, refusal } = slowly(undefined);
    expect(refusal).toBeUndefined();
    expect(fields.filter(({ id }) => id === "distance").map(({ value }) => value)).toEqual([5]);
  });
});

test("a blast thrown at a spot keeps its height, and its range counts it", () => {
  const asked = [];
  const within = (at, feet) => (asked.push([at, feet]), []);
  const grenade = gun("Grenade", { frame: "grenade", profile: { blast: 15 } });
  const game = coreFight([person("Ann", { items: [grenade] })], { within });
  const given = { spot: { x: 30, y: 0 }, height: 40 };
  const { blows } = game.play(
    { kind: "attack", actor: "Ann", item: "Grenade", origin: { x: 0, y: 0 }, given },
    { strike: 15, damage: 3 },
  );
  expect(blows[0].feet).toBe(50);
  expect(asked.at(-1)).toEqual([{ x: 30, y: 0, z: 40 }, 15]);
});

test("a world that knows no sizes measures between centres", () => {
  const within = () => [
    { id: "A", at: { x: 0, y: 0 } },
    { id: "B", at: { x: 30, y: 0, z: 40 } },
  ];
  const between = (to) => distanceBetween({ actor: () => undefined, within }, "A", to);
  expect([between("B"), between({ x: 3, y: 4 }), between("Gone")]).toEqual([50, 5, undefined]);
});

test("only those who can look roll to spot a grenade, and a closed machine rolls once for its crew", () => {
  const machine = (name, system) => ({ name, type: "machine", system: { mdc: { value: 50, max: 50 }, ...system } });
  const riding = (name, machine) => person(name, { aboard: { machine, seat: "pilot" } });
  const empty = { stockPilot: { present: false } };
  const actors = [
    person("Ann", { items: [gun("Grenade", { frame: "grenade", profile: { blast: 5 } })] }),
    machine("Parked", empty),
    machine("Drone"),
    machine("Robot", { ...empty, crew: [{ actor: "Pilot", seat: "pilot" }] }),
    riding("Pilot", "Robot"),
    machine("Bike", { ...empty, enclosed: false, crew: [{ actor: "Rider", seat: "pilot" }] }),
    riding("Rider", "Bike"),
  ];
  const within = () => actors.map(({ name }) => ({ id: name, at: { x: 10, y: 0 }, feet: 10 }));
  const options = { grenadeFuses: true, grenadeSpotting: "perception", spotNumber: 1 };
  const game = fight(actors, { options, within, tracked: true });
  const thrown = { kind: "attack", actor: "Ann", item: "Grenade", origin: { x: 0, y: 0 } };
  game.play({ ...thrown, given: { spot: { x: 20, y: 0 } } }, { strike: 15, spot: [10, 10, 10, 10] });
  expect(game.actor("Ann").system.grenades[0].seenBy).toEqual(["Ann", "Drone", "Robot", "Rider"]);
});

test("a timed grenade that is thrown far past its range comes down at its range", () => {
  const grenade = gun("Grenade", { frame: "grenade", range: 100, profile: { blast: 5 } });
  const game = fight([person("Ann", { items: [grenade] })], { options: { grenadeFuses: true }, tracked: true });
  const thrown = { kind: "attack", actor: "Ann", item: "Grenade", origin: { x: 0, y: 0 } };
  // A 1 on the d8 is one square back toward the thrower.
  game.play({ ...thrown, given: { spot: { x: 1000, y: 0 } } }, { strike: 20, deviation: 1, spot: 100 });
  expect(game.actor("Ann").system.grenades[0]).toMatchObject({ x: 95, y: 0 });
});

test("a mini-gun's cone passes under a flyer", () => {
  const places = { Mark: { x: 30, y: 0 }, Behind: { x: 60, y: 0 }, Flyer: { x: 60, y: 0, z: 80 } };
  const within = () => Object.entries(places).map(([id, at]) => ({ id, at, feet: Math.hypot(at.x, at.z ?? 0) }));
  const miniGun = gun("Gun", { pattern: { spread: "miniGun" } });
  const actors = [person("Ann", { items: [miniGun] }), ...Object.keys(places).map((name) => person(name))];
  const { book, world } = fight(actors, {
    options: allPresets().find(({ id }) => id === "hitLocations").options,
    within,
  });
  const targets = [{ id: "Mark", at: places.Mark, feet: 30 }];
  const aimed = { kind: "attack", actor: "Ann", item: "Gun", origin: { x: 0, y: 0 }, targets, given: { modifier: 30 } };
  expect(preview(book, world, aimed).reaches.map(({ target }) => target)).toEqual(["Mark", "Behind"]);
});

test("climbing out of a machine in flight warns", () => {
  const suit = (conditions) => ({
    name: "Suit",
    type: "machine",
    conditions,
    system: { mdc: { value: 50, max: 50 }, crew: [{ actor: "Ann", seat: "pilot" }] },
  });
  const pilot = person("Ann", { aboard: { machine: "Suit", seat: "pilot" } });
  const leaving = (conditions) =>
    cautions(fight([pilot, suit(conditions)]).play({ kind: "leave", actor: "Ann" }).opening);
  expect([leaving(["airborne"]), leaving([])]).toEqual([[{ machine: { who: "Suit" } }], []]);
});
