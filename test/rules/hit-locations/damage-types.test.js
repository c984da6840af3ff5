import { describe, expect, test } from "vitest";
import { stressBonus } from "../../../src/rules/house-rules/hit-locations/type-damage.ts";
import { full } from "../../support/actors.ts";
import { bonus, gun, gunfight, part, PATTERNS, person, suit, TRAITS } from "./gunfight.js";

const typed = (damageType, damage = 40, { pattern, ...system } = {}) =>
  gun(damage, { pattern: { damageType, ...pattern }, ...system });
const modes = (weapon) =>
  gunfight(weapon, TRAITS)
    .field("mode")
    .choices.map(({ id }) => id);
const robot = {
  name: "Mark",
  type: "machine",
  system: { kind: "vehicle", mdc: full(500), autoDefend: false, locations: { pod: part("Pod", 100, "weapon") } },
};

test.each([
  ["projectile", undefined, 40, 100, 99],
  ["ion", 1, 30, 100, 99],
  ["laser", 2, 30, 100, 99],
  ["hiLaser", 2, 30, 100, 98],
  ["particle", undefined, 40, 100, 98],
  ["magnetic", -1, 40, 100, 99],
  ["sonic", undefined, 40, 50, 99],
])("%s: %s to strike, %i of 40 damage, %i of 100 ft, %i charges left", (type, strike, damage, feet, left) => {
  const { shoot, losses, item } = gunfight(typed(type, 40, { range: 100 }), TRAITS);
  const result = shoot();
  expect([bonus(result, `DamageType.${type}`), losses(), result.blows[0].notes.range]).toEqual([
    strike,
    { body: damage },
    feet,
  ]);
  expect(item("Shooter", "Gun").ammo.value).toBe(left);
});

test("a type stacks with a pattern", () => {
  const { shoot, losses } = gunfight(typed("hiLaser"), { ...TRAITS, ...PATTERNS });
  shoot({ location: 7 });
  expect(losses()).toEqual({ leftLeg: 15, rightLeg: 15 });
});

test("a gun's technology gives its usual type, and firing in pulses does not make it a pulse weapon", () => {
  const pulseRifle = gun(40, { technology: "laser", profile: { rounds: 3, perBurst: true } });
  const { shoot, losses } = gunfight(pulseRifle, TRAITS);
  shoot();
  expect(losses()).toEqual({ body: 30 });
});

test("a pulse does 1 to armour and half as much again to flesh, and knocks down", () => {
  const armoured = gunfight(typed("pulse"), { ...TRAITS, knockdown: true });
  expect(armoured.shoot().outcome).toContain("KnockedDown");
  expect(armoured.losses()).toEqual({ body: 1 });
  const bare = gunfight(typed("pulse", "10 S.D.C."), TRAITS, { defenders: [person("Mark")] });
  bare.shoot();
  expect(bare.actor("Mark").system.sdc.value).toBe(485);
});

test("an ion shot does double to a machine, or to an electronic being", () => {
  expect(gunfight(typed("ion"), TRAITS, { defenders: [robot] }).shoot().line).toBe("hit: 60 M.D.");
  const defenders = [person("Mark", { traits: ["electronic"] }, [suit()])];
  expect(gunfight(typed("ion"), TRAITS, { defenders }).shoot().line).toBe("hit: 60 M.D.");
});

describe("plasma", () => {
  test("a range of 10 becomes 6; it is inaccurate and heavy, and burns for two melees", () => {
    const { shoot, losses, nextMelee, actor } = gunfight(typed("plasma", 40, { range: 10 }), TRAITS, { tracked: true });
    const result = shoot({}, {}, { feet: 5 });
    expect([result.blows[0].notes.range, bonus(result, "DamageType.plasma"), losses()]).toEqual([6, -1, { body: 50 }]);
    for (const burn of [6, 2]) nextMelee({ burn });
    nextMelee();
    expect([losses(), actor("Mark").conditions]).toEqual([{ body: 58 }, []]);
  });

  test("outside a fight it burns out at once, and a field keeps it off", () => {
    const open = gunfight(typed("plasma"), TRAITS);
    open.shoot({ burn: [1, 2] });
    expect(open.losses()).toEqual({ body: 53 });
    const field = { name: "Field", type: "forcefield", system: { tech: "high", capacity: full(100) } };
    const { shoot } = gunfight(typed("plasma"), TRAITS, { defenders: [person("Mark", {}, [field])] });
    expect(shoot().outcome).toEqual(["Damage", "FieldHolds"]);
  });

  test("it fires three rounds at most, unless it is a mini-gun or built for more", () => {
    expect(modes(typed("plasma"))).toEqual(["snap", "aimed", "three", "wild"]);
    for (const pattern of [{ spread: "miniGun" }, { keepsModes: true }]) {
      expect(modes(typed("plasma", 40, { pattern }))).toContain("long");
    }
  });
});

describe("particle beams", () => {
  test("they have no automatic fire", () => {
    expect(modes(typed("particle"))).toEqual(["snap", "aimed", "wild"]);
  });

  test("their knockback is unreliable", () => {
    const fired = (knockback) =>
      gunfight(typed("particle", 5), { ...TRAITS, knockdown: true }).shoot({ knockback }).outcome;
    expect([fired(50), fired(51)]).toEqual([["Damage", "KnockedDown"], ["Damage"]]);
  });

  test("within 10 ft the shooter takes a quarter", () => {
    const { shoot, losses } = gunfight(typed("particle"), TRAITS, { kit: [suit()] });
    shoot({}, {}, { feet: 11 });
    expect(losses("Shooter")).toEqual({});
    shoot({}, {}, { feet: 10 });
    expect(losses("Shooter")).toEqual({ body: 10 });
  });

  test("a hit on a machine's weapon may set off a second blast", () => {
    const { shoot, actor } = gunfight(typed("particle"), TRAITS, { defenders: [robot] });
    shoot({ secondaryBlast: 25 }, { mode: "aimed", location: "pod" });
    expect(actor("Mark").system).toMatchObject({ mdc: { value: 460 }, locations: { pod: { value: 60 } } });
  });

  test("Halve halves the hit and its second blast, once each", () => {
    const { shoot, actor } = gunfight(typed("particle"), TRAITS, { defenders: [robot] });
    shoot({ secondaryBlast: 25 }, { mode: "aimed", location: "pod" }, { correction: { times: 0.5 } });
    expect(actor("Mark").system).toMatchObject({ mdc: { value: 480 }, locations: { pod: { value: 80 } } });
  });
});

test.each([
  ["laser", 15],
  ["particle", 20],
  ["projectile", 40],
])("smoke leaves a %s %i of 40, and counts against the strike once", (type, damage) => {
  const { shoot, losses } = gunfight(typed(type), TRAITS, { surroundings: { smoke: "smoke" } });
  const { terms } = shoot().blows[0];
  expect([losses(), terms.filter(({ value }) => value < 0).length]).toEqual([{ body: damage }, 1]);
});

test("a laser is silent on the card", () => {
  expect(gunfight(typed("laser"), TRAITS).shoot().opening.report.flavour.key).toBe("TypeFlavour.laser");
});

describe("magnetic guns", () => {
  const defenders = [person("Mark", {}, [suit(200)])];

  test("they pierce: more penetration, or half the resistance", () => {
    const piercing = gunfight(typed("magnetic"), { ...TRAITS, penetration: true }, { defenders });
    piercing.shoot();
    // 125% of 40, less a stopping power of 20.
    expect(piercing.actor("Mark").system.sdc.value).toBe(470);
    const resisted = gunfight(typed("magnetic"), { ...TRAITS, resistance: true }, { defenders });
    resisted.shoot();
    expect(resisted.losses()).toEqual({ body: 30 });
  });

  test("in a vacuum they have no range limit, and their recoil floors the untrained", () => {
    const { shoot, actor } = gunfight(typed("magnetic"), TRAITS, { surroundings: { medium: "vacuum" } });
    expect(shoot().blows[0].notes.range).toBe(0);
    expect(actor("Shooter").conditions).toEqual(["prone"]);
  });
});

describe("sonic weapons", () => {
  const run = (damage, options) => {
    const { shoot } = gunfight(typed("sonic", damage), { ...TRAITS, ...options });
    return [0, 1, 2].map(() => Number(shoot().line.match(/\d+/)));
  };

  test("each hit in a row adds a quarter of the first", () => {
    expect([run(8), run(20)]).toEqual([
      [8, 10, 12],
      [20, 25, 30],
    ]);
  });

  test("or, compounding, a quarter of the last", () => {
    expect([1, 2].map((earlier) => 8 + stressBonus(8, earlier, true))).toEqual([10, 12.5]);
    expect(run(16, { compoundStress: true })).toEqual([16, 20, 25]);
  });

  test("a miss or a new target starts the run again", () => {
    const defenders = ["Mark", "Other"].map((name) => person(name, {}, [suit()]));
    const { shoot } = gunfight(typed("sonic", 8), TRAITS, { defenders });
    shoot();
    shoot({ strike: 2 });
    expect([shoot().line, shoot({}, {}, { target: "Other" }).line, shoot().line]).toEqual(Array(3).fill("hit: 8 M.D."));
  });

  test("they need air, whatever the shooter's training", () => {
    const setting = { surroundings: { medium: "vacuum" }, shooter: { traits: ["vacuumTraining"] } };
    expect(() => gunfight(typed("sonic"), TRAITS, setting).shoot()).toThrow("Refusal.NoAir");
  });
});

describe("the card and the edges", () => {
  test("a type's share rounds down to no less than 1, and is shown only when it changes something", () => {
    const fired = (type, damage) => gunfight(typed(type, damage), TRAITS).shoot();
    expect([fired("laser", 1).line, fired("laser", 5).line]).toEqual(["hit: 1 M.D.", "hit: 3 M.D."]);
    expect([fired("laser", 40).said("TypeShare"), fired("magnetic", 40).said("TypeShare")]).toMatchObject([
      [{ percent: 75 }],
      [],
    ]);
  });

  test("a type's range rounds up", () => {
    expect(gunfight(typed("sonic", 4, { range: 1001 }), TRAITS).shoot().blows[0].notes.range).toBe(501);
  });

  test("a hungry gun wastes what it has, unless its charges are not counted or it is a launcher", () => {
    const wasted = (system) =>
      gunfight(typed("hiLaser", 4, system), TRAITS)
        .shoot()
        .said("PowerHungry");
    expect(wasted({ ammo: full(2) })).toEqual([{ count: 1, left: 0 }]);
    expect([wasted({ ammo: full(1) }), wasted({ ammo: full(0) }), wasted({ frame: "launcher" })]).toEqual([[], [], []]);
  });

  test("stress rounds down, and is shown from the second hit", () => {
    const { shoot } = gunfight(typed("sonic", 7), TRAITS);
    expect([shoot().said("Stress"), shoot().said("Stress")]).toMatchObject([[], [{ hits: 2, bonus: 1 }]]);
  });

  test("a pulse finds flesh through a gap in S.D.C. armour, and never in a machine", () => {
    const step = (defenders, strike) =>
      gunfight(typed("pulse", "10 S.D.C."), { ...TRAITS, armorRating: true }, { defenders })
        .shoot({ strike })
        .lines.find(({ key }) => key.includes("PulseOn")).key;
    const vest = (system) => [person("Mark", {}, [suit(100, { scale: "sdc", rating: 14, ...system })])];
    expect([step(vest(), 14), step(vest(), 15)]).toEqual(["Line.PulseOnArmor", "Line.PulseOnFlesh"]);
    expect([step(vest({ rating: 0 }), 15), step(vest({ scale: "md" }), 15), step([robot], 15)]).toEqual(
      Array(3).fill("Line.PulseOnArmor"),
    );
  });

  test("recoil floors nobody in air, nor the trained, nor with another type; the scene's vacuum counts without modifiers", () => {
    const floored = (type, options, setting) =>
      gunfight(typed(type), { ...TRAITS, ...options }, setting)
        .shoot()
        .said("RecoilInVacuum").length;
    const [vacuum, plain] = [{ surroundings: { medium: "vacuum" } }, { situationModifiers: false }];
    expect([floored("magnetic", {}, vacuum), floored("magnetic", plain, vacuum)]).toEqual([1, 1]);
    const trained = { ...vacuum, shooter: { traits: ["vacuumTraining"] } };
    expect([
      floored("magnetic"),
      floored("magnetic", plain),
      floored("laser", {}, vacuum),
      floored("magnetic", {}, trained),
    ]).toEqual([0, 0, 0, 0]);
  });

  test("plasma says that it ignites, counts its melees on the sheet, and can be set not to burn", () => {
    const { shoot, actor, book, fighter } = gunfight(typed("plasma"), TRAITS, { tracked: true });
    const detail = () => book.conditions.find(({ id }) => id === "burning").detail(fighter("Mark"));
    expect(detail()).toBeUndefined();
    expect([shoot().outcome, detail().data, actor("Mark").conditions]).toEqual([
      ["Damage", "Ignites"],
      { count: 2 },
      ["burning"],
    ]);
    expect(gunfight(typed("plasma"), { ...TRAITS, burnMelees: 0 }, { tracked: true }).shoot().outcome).toEqual([
      "Damage",
    ]);
  });
});
