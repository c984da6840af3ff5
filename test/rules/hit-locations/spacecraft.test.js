import { describe, expect, test } from "vitest";
import { offersFor } from "../../../src/rules/engine/command-rule.ts";
import { statOf } from "../../../src/rules/fighter.ts";
import { hullOver } from "../../../src/rules/house-rules/hit-locations/spacecraft.ts";
import { partsOf } from "../../../src/rules/machines/locations.ts";
import { full } from "../../support/actors.ts";
import { bonus, gun, gunfight, part, PATTERNS, person, sceneOf, suit } from "./gunfight.js";

const SHIPS = { ...PATTERNS, spacecraft: true, penetration: true, ammoExplosions: false, internalDamage: false };
const locations = { plant: part("Plant", 100, "powerPlant"), turret: part("Turret", 100, "weapon") };

function ship(system = {}, items = []) {
  const usual = {
    kind: "spacecraft",
    mdc: full(1000),
    locations,
    autoDefend: false,
    ship: { armor: 10, crew: full(20) },
  };
  return { name: "Mark", type: "machine", system: { ...usual, ...system }, items };
}

const heavy = (damage, { pattern, ...system } = {}) =>
  gun(damage, { pattern: { antiShip: true, ...pattern }, ...system });
const missiles = (damage, pattern, profile) =>
  heavy(damage, { frame: "launcher", technology: "explosive", volley: 5, pattern, profile });

function battle(weapon, mark = ship(), options = {}) {
  const table = gunfight(weapon, { ...SHIPS, ...options }, { defenders: [mark] });
  /** What is left of a part's hull and of its own points. */
  const layers = (id) => {
    const found = partsOf(table.fighter("Mark")).find((each) => each.id === id);
    return [hullOver(table.fighter("Mark"), found).value, found.pool.value];
  };
  return { ...table, layers, crew: () => table.actor("Mark").system.ship.crew.value };
}

describe("what harms a ship", () => {
  test("a hand weapon does nothing, unless the GM types in a figure", () => {
    const { shoot, layers } = battle(gun(100));
    expect(shoot().outcome).toEqual(["TooSmallForShip"]);
    shoot({ location: 6 }, {}, { correction: { amount: 30 } });
    expect(layers("body")).toEqual([480, 1000]);
  });

  test.each([
    ["robot", 410],
    ["powerArmor", 500],
  ])("a %s's gun leaves %i of the hull", (kind, left) => {
    const walker = { name: "Walker", type: "machine", system: { kind, mdc: full(100) }, items: [gun(100)] };
    const { shoot, fighter } = gunfight(gun(1), SHIPS, { defenders: [ship(), walker] });
    shoot(kind === "robot" ? { location: 6 } : {}, {}, { actor: "Walker" });
    expect(hullOver(fighter("Mark"), partsOf(fighter("Mark"))[0]).value).toBe(left);
  });
});

describe("armour, hull and structure", () => {
  test("armour blunts each hit until the hull is gone, and the turret works until its structure is", () => {
    const { shoot, layers, crew, play } = battle(heavy(40));
    const hit = () => (shoot({ location: 5 }), layers("turret"));
    expect([hit(), hit(), hit()]).toEqual([
      [20, 100],
      [0, 90],
      [0, 50],
    ]);
    expect([hit(), crew(), hit(), crew()]).toEqual([[0, 10], 20, [0, 0], 18]);
    play({ kind: "patchHull", actor: "Mark" });
    expect(layers("turret")).toEqual([50, 0]);
  });

  test("these layers replace Mercury's resistance", () => {
    const { shoot, layers } = battle(heavy(80), ship(), { penetration: false, resistance: true });
    shoot({ location: 5 });
    expect(layers("turret")).toEqual([0, 80]);
  });

  test("half of an ion hit goes straight to the structure", () => {
    const { shoot, layers } = battle(heavy(40, { technology: "ion" }));
    shoot({ location: 5 });
    expect(layers("turret")).toEqual([40, 80]);
  });

  test("a foe's plant is on 1 to 3, has no structure, and explodes when it is gone", () => {
    const { shoot, layers } = battle(heavy(60));
    shoot({ location: 3 });
    expect(layers("plant")).toEqual([0, 50]);
    expect(shoot({ location: 1, plantBlast: 10 }).outcome).toContain("Wrecked");
  });

  test("a particle beam strikes one location, and may start a chain reaction", () => {
    const { shoot, layers } = battle(heavy(70, { technology: "particle" }));
    shoot({ location: 5, secondaryBlast: 25 });
    expect([layers("turret"), layers("body")]).toEqual([
      [0, 90],
      [500, 930],
    ]);
  });

  test("each missile of a volley rolls its own location", () => {
    const { shoot, layers } = battle(missiles(30, {}, { blast: 20 }));
    shoot({ location: [5, 6] }, { volley: 2 });
    expect([layers("turret"), layers("body")]).toEqual([
      [30, 100],
      [480, 1000],
    ]);
  });
});

describe("the crew", () => {
  test("a shield takes an explosion's damage, but its shock kills all the same", () => {
    const shield = { name: "Shield", type: "forcefield", system: { tech: "high", capacity: full(500) } };
    const { shoot, layers, crew, item } = battle(missiles(100), ship({}, [shield]));
    shoot({ location: 6 });
    expect([item("Mark", "Shield").capacity.value, layers("body"), crew()]).toEqual([400, [500, 1000], 15]);
  });

  test("with none left the ship can neither fire nor dodge", () => {
    const { shoot, preview } = battle(missiles(400), ship({}, [gun(1)]));
    expect(shoot({ location: 6 }).outcome).toContain("Adrift");
    expect(preview({ kind: "attack", actor: "Mark", item: "Gun" }).refusal.key).toBe("Refusal.Adrift");
    expect(shoot({ location: 6 }).questions).toEqual([]);
  });
});

describe("guided weapons", () => {
  const defended = (techLevel, system) => ship(system, [gun(1, { pattern: { pointDefence: true, techLevel } })]);

  test("tech level 5 is +5 to strike", () => {
    expect(
      bonus(battle(missiles(10, { guidance: "missile", techLevel: 5 })).shoot({ location: 6 }), "Term.Guidance"),
    ).toBe(5);
  });

  test.each([
    ["missile", 5, 0, 14],
    ["torpedo", 5, 0, 12],
    ["missile", 4, 0, 15],
    ["missile", 6, 0, 13],
    ["torpedo", 5, 2, 10],
  ])("a tech 5 %s falls to tech %i with flak %i on a %i", (guidance, techLevel, flak, least) => {
    const { shoot } = battle(missiles(10, { guidance, techLevel: 5 }), defended(techLevel, { ship: { flak } }));
    expect(shoot({ intercept: least }).outcome).toEqual(["AllShotDown"]);
    expect(shoot({ intercept: least - 1, location: 6 }).outcome).toEqual(["Damage"]);
  });

  test("each missile of a volley takes a round to shoot at", () => {
    const { shoot, item } = battle(missiles(30, { guidance: "missile" }), defended(0));
    const { line } = shoot({ intercept: [20, 1, 1], location: [6, 6] }, { volley: 3 });
    expect(line).toContain("1 shot down, 2 missiles hit (Main body): 60 M.D.");
    expect(item("Mark", "Gun").ammo.value).toBe(97);
  });

  test("one that is shot down catches nobody in its blast", () => {
    const setting = {
      defenders: [defended(0), person("Near", {}, [suit()])],
      within: sceneOf({ Mark: [0, 0], Near: [5, 0] }),
    };
    const { shoot } = gunfight(missiles(30, { guidance: "missile" }, { blast: 20 }), SHIPS, setting);
    const { blows } = shoot({ intercept: 20 }, {}, { targets: [{ id: "Mark", feet: 100, at: { x: 0, y: 0 } }] });
    expect(blows.map(({ target }) => target)).toEqual(["Mark"]);
  });
});

describe("the card and the edges", () => {
  test("it says what armour and hull took, and when the hull is breached", () => {
    const { shoot } = battle(heavy(40));
    const [first, second] = [shoot({ location: 5 }), shoot({ location: 5 })];
    expect([first.said("HullTakes"), first.said("Emp"), first.outcome]).toEqual([
      [{ location: "Turret", stopped: 10, lost: 30, left: 20 }],
      [],
      ["Damage"],
    ]);
    expect(second.outcome).toContain("HullBreached");
    const plant = shoot({ location: 1 });
    expect([plant.said("ShipArmor").length, plant.outcome]).toEqual([1, ["Damage"]]);
  });

  test("a hull and an ion pulse round down, and armour stops none of the pulse", () => {
    const { shoot, layers } = battle(
      heavy(11, { technology: "ion" }),
      ship({ locations: { ...locations, turret: part("Turret", 101, "weapon") } }),
    );
    expect([shoot({ location: 5 }).said("Emp"), layers("turret")]).toEqual([[{ emp: 5 }], [50, 96]]);
  });

  test("only a breached hull can be patched", () => {
    const { shoot, play, fighter, book } = battle(heavy(11), ship({}, [gun(1)]));
    const offered = (item) => offersFor(book, fighter("Mark"), item).some(({ kind }) => kind === "patchHull");
    expect(offered()).toBe(false);
    expect(() => play({ kind: "patchHull", actor: "Mark" })).toThrow("Refusal.HullWhole");
    shoot({ location: 5 });
    expect([offered(), offered(fighter("Mark").items[0])]).toEqual([true, false]);
    expect(play({ kind: "patchHull", actor: "Mark" }).outcome).toEqual(["HullPatched", "RepairPrice"]);
  });

  test("shock rounds down, a lost location's tenth rounds up, and a ship adrift has no actions", () => {
    const crewed = (crew) => ship({ ship: { armor: 0, crew }, bonuses: { actions: 4 } });
    const lost = (weapon, location, crew) =>
      battle(weapon, crewed(full(crew)), { secondaryBlast: 0 })
        .shoot({ location })
        .line.match(/(\d+) (of the )?crew/)?.[1];
    expect([
      lost(missiles(19), 6, 20),
      lost(missiles(39), 6, 20),
      lost(heavy(150), 5, 11),
      lost(heavy(150), 5, 100),
    ]).toEqual([undefined, "1", "2", "10"]);
    const actions = (value, max) => statOf(battle(heavy(1), crewed({ value, max })).fighter("Mark"), "actions");
    expect([actions(0, 1), actions(0, 0) > 0]).toEqual([0, true]);
  });

  describe("point defence", () => {
    const turret = (name, { pattern, ...system } = {}) => ({
      ...gun(1, { pattern: { pointDefence: true, ...pattern }, ...system }),
      name,
    });
    const incoming = (guns, system) => battle(missiles(10, { guidance: "torpedo", techLevel: 20 }), ship(system, guns));

    test.each([
      ["not set aside for it", { pattern: { pointDefence: false } }],
      ["stowed", { equipped: false }],
      ["jammed", { fault: "jammed" }],
      ["empty", { ammo: { value: 0, max: 10 } }],
      [
        "on a destroyed mount",
        { mount: { location: "turret" } },
        { locations: { turret: { ...locations.turret, value: 0 } } },
      ],
      ["with no crew", {}, { ship: { crew: { value: 0, max: 5 } } }],
    ])("is silent when %s", (_why, system, hull) => {
      expect(incoming([turret("A", system)], hull).shoot({ location: 6 }).outcome[0]).toBe("Damage");
    });

    test("uses its best gun, down to the last round, and a natural 20 always hits", () => {
      const last = { ammo: { value: 1, max: 10 }, pattern: { techLevel: 3 } };
      const { shoot, item } = incoming([
        turret("A", { pattern: { techLevel: 1 } }),
        turret("B", last),
        turret("C", { pattern: { techLevel: 2 } }),
      ]);
      expect([shoot({ intercept: 20 }).outcome, item("Mark", "B").ammo.value]).toEqual([["AllShotDown"], 0]);
    });

    test("wastes nothing on a miss", () => {
      const { shoot } = battle(missiles(10, { guidance: "torpedo" }), ship({}, [turret("A")]));
      expect(shoot({ strike: 1 }).outcome).toEqual(["Miss"]);
    });
  });

  test("a plant's blast rounds down, and throws half at those within 20 ft", () => {
    const places = { Mark: [0, 0], Near: [20, 0], Far: [21, 0] };
    const defenders = [
      ship({ mdc: full(1019), ship: { armor: 0 } }),
      ...["Near", "Far"].map((name) => person(name, {}, [suit()])),
    ];
    const { shoot, losses } = gunfight(
      heavy(100),
      { ...SHIPS, penetration: false },
      { defenders, within: sceneOf(places) },
    );
    const { said } = shoot({ location: 1, plantBlast: 1 });
    expect([said("PlantBlast"), losses("Near"), losses("Far")]).toEqual([
      [{ percent: 10, radius: 20 }],
      { body: 50 },
      {},
    ]);
  });
});
