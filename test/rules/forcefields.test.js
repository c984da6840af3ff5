import { describe, expect, test } from "vitest";
import { detectionZone } from "../../src/rules/protection/forcefields.ts";
import { full } from "../support/actors.ts";
import { armor, coreFight, forcefield, gun, MAX_ROLLS, person, weapon } from "../support/core-fight.ts";
import { bout, holding } from "./bout.js";

function shielded(raised, damage = "24 M.D.", bob = {}) {
  const arms = [gun("Gun", { damage }), weapon("Knife", { damage: "3 M.D.", contact: true }), weapon("Axe")];
  const actors = [
    person("Ann", { attributes: { pp: 14 }, items: arms }),
    person("Bob", { items: [raised, armor(300)], ...bob }),
  ];
  const table = coreFight(actors, { tracked: true });
  const shoot = (script, given = {}) => table.attack({ item: "Gun", given }, { strike: 10, ...script }, MAX_ROLLS);
  const state = () => [table.item("Bob", "Field").capacity.value, table.item("Bob", "Armour").locations.body.value];
  return { ...table, shoot, state };
}

const damaged = (sketch, damage, given = {}, correction = undefined) => {
  const table = coreFight([sketch]);
  const played = table.play({ kind: "damage", given: { damage, ...given } }, {}, { ...MAX_ROLLS, correction });
  return { ...played, ...table.actor(sketch.name) };
};

describe("Aron and Charley", () => {
  test("a low field of 40 is 2 ft thick, and a medium one of 80 is 0.8 ft until it wears down", () => {
    const worn = { value: 20, max: 40 };
    const zones = [
      ["low", full(40)],
      ["medium", full(80)],
      ["low", worn],
      ["medium", worn],
      ["high", full(80)],
    ];
    expect(zones.map(([tech, capacity]) => detectionZone({ tech, capacity }))).toEqual([2, 0.8, 2, 0.2, 0]);
  });

  test.each([
    ["low", [1, 2, 3, 4]],
    ["medium", [1, 2]],
    ["high", []],
  ])("a %s field deflects misses by %j", (tech, margins) => {
    const deflected = (by) =>
      shielded(forcefield(tech, 80))
        .shoot({ strike: 16 - by }, { modifier: -11 })
        .outcome.includes("Deflected");
    expect([1, 2, 3, 4, 5].filter(deflected)).toEqual(margins);
  });

  test("24 points on a medium field of 80 is an 8% chance of failure", () => {
    expect(shielded(forcefield("medium", 80)).shoot({ fieldFailure: 9 }).result).toBe(
      "hit: 24 M.D., the forcefield takes it",
    );
    const { result } = shielded(forcefield("medium", 80)).shoot({ fieldFailure: 8, fieldDown: 2 });
    expect(result).toBe("hit: 24 M.D., the forcefield takes it, then fails for 2 melees");
  });

  test("3 points on a low field of 40 risk nothing, and 5 risk 1%", () => {
    const risk = (damage) =>
      shielded(forcefield("low", 40), damage)
        .shoot()
        .lines.find(({ key }) => key === "Line.ChanceMissed")?.data.percent;
    expect([risk("3 M.D."), risk("4 M.D."), risk("5 M.D.")]).toEqual([undefined, undefined, 1]);
  });
});

describe("a forcefield", () => {
  test("that has failed stops nothing until it comes back", () => {
    const table = shielded(forcefield("low", 100));
    table.shoot({ fieldFailure: 1, fieldDown: 2 });
    table.nextMelee();
    table.shoot();
    expect(table.state()).toEqual([76, 276]);
    expect(table.nextMelee().working).toContain("Field comes back up around Bob.");
    table.shoot();
    expect(table.state()).toEqual([52, 276]);
  });

  test("passes on to the armour what runs past its last point", () => {
    const table = shielded(forcefield("medium", 10));
    expect([table.shoot().result, table.state()]).toEqual(["hit: 24 M.D., forcefield drained", [0, 286]]);
  });

  test("of ordinary strength does not turn mega-damage into ordinary damage", () => {
    const table = shielded(forcefield("high", 200, { scale: "sdc" }));
    table.shoot();
    expect(table.state()).toEqual([0, 278]);
  });

  test("of high tech never fails, and recharges each melee and fully after the fight", () => {
    const table = shielded(forcefield("high", 30, { recharge: 5 }));
    expect(table.shoot().lines.filter(({ data }) => data?.what?.key === "Chance.fieldFailure")).toEqual([]);
    table.nextMelee();
    expect(table.state()[0]).toBe(11);
    table.endFight();
    expect(table.state()[0]).toBe(30);
  });

  test("is no help in a collision, or when switched off", () => {
    const table = shielded(forcefield("high", 30));
    table.play({ kind: "damage", actor: "Bob", given: { damage: "9 M.D.", hazard: "collision" } });
    table.item("Bob", "Field").equipped = false;
    table.shoot();
    expect(table.state()).toEqual([30, 267]);
  });

  test("a field's last point counts, and with imperfect fields off it never fails", () => {
    expect(damaged(person("Ann", holding(forcefield("low", 1))), "1 M.D.").outcome).toEqual(["Damage", "FieldDrained"]);
    const table = bout(holding(forcefield("low", 40)), {}, { fieldFaults: false });
    expect(table.play({ kind: "damage", given: { damage: "9 M.D." } }).outcome).toEqual(["Damage", "FieldHolds"]);
  });
});

describe("a slow strike", () => {
  const slowly = { item: "Knife", given: { slowStrike: true } };

  test("costs an extra action, has +3, and passes the field on a d20 at or under P.P.", () => {
    const table = shielded(forcefield("high", 30));
    expect(table.attack(slowly, { slowStrike: 14, strike: 2, defence: "none" }).bonus).toBe(3);
    expect([table.state(), table.left("Ann")]).toEqual([[30, 297], 2]);
    table.attack(slowly, { slowStrike: 15, strike: 2, defence: "none" });
    expect(table.state()).toEqual([27, 297]);
  });

  test("takes a motionless target, and a weapon that harms by touch or a muzzle held close", () => {
    const asked = (sketch, bob) =>
      shielded(forcefield("high", 30), "1", bob).preview(sketch).ids.includes("slowStrike");
    expect([asked({ item: "Gun", feet: 5 }), asked({ item: "Gun", feet: 10 })]).toEqual([true, false]);
    expect([asked({ item: "Axe" }), asked({}), asked({ item: "Knife" }, { conditions: ["walking"] })]).toEqual([
      false,
      false,
      false,
    ]);
  });

  test("only the one of a pair that harms by touch is eased through a field", () => {
    const pair = holding(weapon("Knife", { contact: true }), weapon("Axe"), weapon("Rod", { contact: true }));
    const eased = (paired) =>
      bout({ traits: ["pairedWeapons"], ...pair }, holding(forcefield("high", 9)))
        .attack({ item: "Knife", given: { paired, slowStrike: true } }, { slowStrike: 1, strike: [1, 1] })
        .blows.map(({ tags }) => tags.includes("bypassField"));
    expect([eased("Axe"), eased("Rod")].flat()).toEqual([true, false, true, true]);
  });
});
