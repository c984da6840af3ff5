import { describe, expect, test } from "vitest";
import { safeRounds } from "../../src/rules/shooting/heat.ts";
import { full } from "../support/actors.ts";
import { coreFight, gun, person, skill } from "../support/core-fight.ts";
import { bout, holding, ONE_ROUND_LEFT } from "./bout.js";

function armed(arm, ann = {}) {
  const items = [gun("Gun", { ammo: full(1000), ...arm }), ...(ann.items ?? [])];
  const table = coreFight([person("Ann", { ...ann, items }), person("Bob")], { tracked: true });
  return {
    ...table,
    gun: table.item("Ann", "Gun"),
    fire: (script, given = {}) => table.attack({ item: "Gun", given }, { strike: 1, ...script }),
    use: (kind, script, given = {}) => table.play({ kind, item: "Gun", given }, script).result,
    refused: (kind = "attack") => table.preview({ kind, item: "Gun" }).refused,
  };
}
const burstOf = (rounds, technology, rest) => armed({ technology, profile: { rounds }, ...rest });

describe("mishandling", () => {
  test.each([
    ["ballistic", 10],
    ["laser", 20],
    ["ion", 3],
    ["particle", 3],
  ])("jams a %s gun %i times in 100", (technology, percent) => {
    const table = armed({ technology });
    expect(table.use("mishandle", { mishandle: percent + 1 })).toBe("Gun is none the worse");
    expect(table.use("mishandle", { mishandle: percent })).toBe("Gun is jammed");
    expect(table.refused()).toBe("Gun cannot fire: it is jammed.");
  });

  test("includes using it as a club, which works empty or ruined", () => {
    const table = armed({ ammo: { value: 0, max: 20 }, proficiency: "energyRifle" }, { attributes: { ps: 17 } });
    const club = (script) =>
      table.play(
        { kind: "club", item: "Gun", target: "Bob" },
        { strike: 5, defence: "none", damage: [1, 2], ...script },
      );
    expect(club({ mishandle: 20 }).result).toBe("Gun is jammed, hit: 5 S.D.C.");
    table.gun.fault = "ruined";
    expect([club().result, table.gun.fault, table.left("Ann")]).toEqual(["hit: 5 S.D.C.", "ruined", 2]);
  });
});

describe("field repair", () => {
  const jammed = (technology, ann) => armed({ technology, fault: "jammed" }, ann);
  const engineer = { level: 1, items: [skill("weaponsEngineer", 45)] };

  test("anyone can try a ballistic gun at 4% a level, or an engineer at the skill", () => {
    const table = jammed("ballistic", { level: 5 });
    expect([table.use("repair", { repair: 21 }), table.use("repair", { repair: 20 })]).toEqual([
      "Gun is still faulty",
      "Gun works again",
    ]);
    expect(jammed("ballistic", engineer).use("repair", { repair: 45 })).toBe("Gun works again");
  });

  test("a laser takes an engineer, and an ion gun a workshop", () => {
    expect(jammed("laser").refused("repair")).toMatch(/takes the Weapons Engineer skill/);
    expect(jammed("laser", engineer).use("repair", { repair: 45 })).toBe("Gun works again");
    expect(jammed("ion", engineer).refused("repair")).toMatch(/needs a workshop/);
    expect(jammed("ion").use("repair", {}, { workshop: true })).toBe("Gun works again");
  });

  test("a repair clears the fault and the heat, with either rule of failure in play", () => {
    const table = bout(
      holding(gun("Gun", { fault: "jammed", faultFor: 3, heat: 2, overheatedFor: 1 })),
      {},
      { mishandling: false },
    );
    expect(table.play({ kind: "repair", item: "Gun", given: { workshop: true } }).steps).toEqual(["Field.workshop"]);
    expect(table.item("Ann", "Gun")).toMatchObject({ fault: "none", faultFor: 0, heat: 0, overheatedFor: 0 });
  });
});

describe("a ballistic gun", () => {
  test("past its safe figure for the melee, cooks off on 1 to 5, which costs an action", () => {
    const table = burstOf(5, "ballistic", { frame: "shotgun" });
    expect(table.fire().result).toBe("miss");
    expect(table.fire({ cookOff: 6 }).result).toBe("miss");
    expect([table.fire({ cookOff: 5 }).result, table.left("Ann")]).toEqual(["a round cooks off, miss", 0]);
  });

  test("is safe for one round fewer after each melee of fire, and one more after each of rest", () => {
    const table = burstOf(1, "ballistic");
    const after = (fires) => {
      if (fires) table.fire();
      table.nextMelee();
      return safeRounds(table.gun);
    };
    expect([true, true, true, false, true, false, false, false, false].map(after)).toEqual([
      34, 33, 32, 33, 32, 33, 34, 35, 35,
    ]);
  });

  test("a revolver never overheats", () => {
    expect(burstOf(900, "ballistic", { frame: "revolver" }).fire().result).toBe("miss");
  });

  test("each gun has its own heat, and a cook-off is rolled for each action past the safe figure", () => {
    const slow = (name) => gun(name, { technology: "ballistic", safeRounds: 4, roundsPerMinute: 64 });
    const table = bout({ ...holding(slow("One"), slow("Two")), bonuses: { actions: 6 } });
    // Two rounds an action: four are safe, and of the next ten, ten are over.
    for (const item of ["One", "Two"]) table.attack({ item, given: { mode: "short" } }, { strike: 1 });
    table.nextMelee();
    expect(
      table.attack({ item: "One", given: { mode: "long" } }, { strike: 1, cookOff: [6, 6, 6, 6] }).said("Overheats")
        .safe,
    ).toBe(3);
  });
});

describe("a laser", () => {
  test("drifts by ten shots a melee, and is cold again once the fight is over", () => {
    const table = burstOf(1, "laser", { safeRounds: 300 });
    table.fire();
    expect(table.nextMelee().working).toContain(
      "Gun, carried by Ann, warms up: it is now safe for 290 rounds a melee.",
    );
    table.fire();
    table.endFight();
    expect(safeRounds(table.gun)).toBe(300);
  });

  test("risks burning out once a melee, at 10% and 5% more for each melee in a row", () => {
    const table = burstOf(160, "laser");
    table.fire({ burnout: 11 });
    table.fire();
    table.nextMelee();
    table.fire({ burnout: 16 });
    table.nextMelee();
    expect(table.fire({ burnout: 20 }).result).toBe("Gun is burnt out, miss");
    expect(table.gun.faultFor).toBe(3 * 60 * 4);
    expect(table.refused("repair")).toMatch(/three hours to cool/);
    expect(table.use("repair", {}, { cooled: true })).toBe("Gun works again");
  });
});

describe("an ion gun", () => {
  function overheated(ionFault, rest) {
    const table = burstOf(41, "ion", rest);
    table.fire({ ionFault });
    return table;
  }

  test("bears 40 shots in every melee, however many came before", () => {
    const table = burstOf(40, "ion");
    table.fire();
    table.nextMelee();
    expect([table.fire().result, safeRounds(table.gun)]).toEqual(["miss", 40]);
  });

  // prettier-ignore
  test.each([
    [1, "overload"], [2, "runaway"], [34, "runaway"], [35, "stalled"], [60, "stalled"], [61, "ruined"], [90, "ruined"],
    [91, "stutter"], [100, "stutter"],
  ])("past that, a roll of %i leaves it %s", (roll, fault) => expect(overheated(roll).gun.fault).toBe(fault));

  test("overloaded, it explodes after a minute for each charge, for S.D.C. damage", () => {
    const table = overheated(1, { ammo: full(43), scale: "md" });
    for (let melee = 1; melee < 8; melee++) table.nextMelee();
    expect(table.hurt("Ann")).toBe(0);
    table.nextMelee({ overload: 4 });
    expect([table.hurt("Ann"), table.gun.fault, table.gun.ammo.value]).toEqual([8, "ruined", 0]);
  });

  test("run away, it fires a long burst whatever was meant", () => {
    const table = armed({ technology: "ion", fault: "runaway", ammo: full(20) });
    expect(table.fire({}, { mode: "aimed" })).toMatchObject({ bonus: 1, blow: { mode: "long", rounds: 10, needs: 5 } });
  });

  test("stalled or stuttering, it recovers with the melee", () => {
    const [stalled, stuttering] = [overheated(35), overheated(91)];
    expect(stalled.refused()).toBe("Gun cannot fire: it is stalled for this melee.");
    stuttering.fire({ ionFault: 91 });
    expect(stuttering.left("Ann")).toBe(1);
    for (const table of [stalled, stuttering]) table.nextMelee();
    expect([stalled.gun.fault, stuttering.gun.fault]).toEqual(["none", "none"]);
  });

  test("undo takes back the heat and the fault", () => {
    const table = burstOf(41, "ion");
    const before = structuredClone(table.actor("Ann"));
    table.fire({ ionFault: 70 }).undo();
    expect(table.actor("Ann")).toEqual(before);
  });

  test("an overloaded gun that has been dropped hurts nobody, and one that is empty is only ruined", () => {
    const table = bout(holding(gun("Gun", { fault: "overload", faultFor: 1, dropped: true })));
    expect([table.nextMelee({ overload: 2 }).said("Explodes").amount, table.hurt("Ann")]).toEqual([40, 0]);
    const emptied = bout(holding(gun("Gun", { technology: "ion", safeRounds: 0, ...ONE_ROUND_LEFT })));
    emptied.attack({ item: "Gun" }, { strike: 1, ionFault: 1 });
    expect(emptied.item("Ann", "Gun")).toMatchObject({ fault: "ruined", faultFor: 0 });
  });
});

// prettier-ignore
test.each([
  ["repair", holding(gun("It")), "NoFault"],
])("%s by %j is refused: %s", (kind, ann, cause) => {
  expect(bout(ann).preview({ kind, item: ann.items ? "It" : "" }).cause).toBe(cause);
});
