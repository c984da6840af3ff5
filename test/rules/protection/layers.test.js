import { describe, expect, test } from "vitest";
import { presetOptions } from "../../../src/rules/presets.ts";
import { full } from "../../support/actors.ts";
import { armor, gun, MAX_ROLLS, weapon } from "../../support/core-fight.ts";
import { carrier, duel, keyed, layer } from "./rows.js";

const MESH = carrier("implant", "Mesh", layer("under", 30));
const running = (name, melees, ...rows) => ({ running: [{ id: name, name, melees, effects: keyed(rows) }] });
const WORN_OUT = armor(0, { locations: { body: { value: 3, max: 50 } } });

describe("a knight", () => {
  test("lives through 14 M.D. on a suit with 3 left", () => {
    const table = duel({ items: [WORN_OUT, MESH] }, [], { penetration: true });
    table.deal("14 M.D.");
    // The mesh takes 11, and 11 less its stopping power of 3 penetrates.
    expect([table.suit(), table.lost("Mesh"), table.pools()]).toEqual([0, 11, [30, 92, 0]]);
  });

  test("is met from the outside in, whatever the order of the items", () => {
    const items = [
      MESH,
      armor(10),
      carrier("gear", "Cape", layer("over", 5)),
      carrier("gear", "Belt", layer("over", 2)),
    ];
    for (const order of [items, items.toReversed()]) {
      const table = duel({ items: order, conditions: ["warded"], ...running("Glow", 0, layer("field", 4)) });
      const { lines, undo } = table.deal("25 M.D.");
      const losses = lines.flatMap(({ data }) => (data?.lost ? `${data.name} ${data.lost}` : []));
      expect(losses).toEqual(["Glow 4", "Belt 2", "Cape 5", "Armour 10", "Mesh 4"]);
      expect(table.conditions("Bob")).toEqual([]);
      undo();
      expect([table.lost("Mesh"), table.suit(), table.conditions("Bob")]).toEqual([0, 10, ["warded"]]);
    }
  });

  test("has what penetrates the suit caught by the mesh, at half", () => {
    const table = duel({ items: [armor(80), MESH] }, [], { penetration: true });
    const { outcome } = table.deal("14 M.D.");
    expect([table.suit(), table.lost("Mesh"), table.hurt("Bob"), outcome]).toEqual([66, 3, 0, ["Damage"]]);
  });

  test("is unharmed by S.D.C., unless it comes from inside", () => {
    const table = duel({ items: [MESH] }, [], { knockdown: true });
    expect(table.deal("70 S.D.C.").outcome).toEqual(["Damage", "Harmless"]);
    table.deal("7 S.D.C.", { hazard: "internal" });
    expect([table.lost("Mesh"), table.hurt("Bob")]).toEqual([0, 7]);
  });

  test("has the hit stop at the layer that it destroys, by that option", () => {
    const table = duel({ items: [carrier("gear", "Cape", layer("over", 5)), armor(10)] }, [], {
      "lf-armorStops": true,
    });
    table.deal("25 M.D.");
    expect([table.lost("Cape"), table.suit()]).toEqual([5, 10]);
  });

  test("under Mercury resists with each layer, and is bruised only by the last", () => {
    const table = duel({ items: [armor(20), MESH] }, [], { resistance: true });
    table.deal("45 M.D.");
    // The suit resists 2 and loses 20. The mesh resists 3, loses 20, and passes on a tenth of that.
    expect([table.suit(), table.lost("Mesh"), table.hurt("Bob")]).toEqual([0, 20, 2]);
  });
});

describe("a second suit", () => {
  const vest = (rest) => ({
    ...armor(20, { effects: keyed([{ kind: "stat", stat: "dodge", amount: -2 }]), ...rest }),
    name: "Vest",
  });

  test("counts for nothing, and the card says so", () => {
    const table = duel({ mdc: full(50), items: [WORN_OUT, vest()] });
    expect(table.deal("14 M.D.").steps).toContain("Caution.SpareSuit");
    expect([table.suit("body", "Vest"), table.fighter("Bob").derived.stats.dodge]).toEqual([20, []]);
  });

  test("counts when it is worn underneath, even if it is listed first", () => {
    const table = duel({ items: [vest({ underneath: true }), WORN_OUT] });
    table.deal("14 M.D.");
    expect([table.suit(), table.suit("body", "Vest"), table.hurt("Bob")]).toEqual([0, 9, 0]);
  });
});

describe("a cyborg", () => {
  const limbs = [layer("body", 20, { location: "leftArm" }), layer("body", 30, { location: "head" })];
  const cyborg = (...items) => ({ mdc: full(100), items: [carrier("implant", "Frame", ...limbs), ...items] });

  test.each(["core", "calledShots"])("loses a limb to a called strike under %s", (preset) => {
    const table = duel(cyborg(), [weapon("Axe", { damage: "12", scale: "md" })], {
      ...presetOptions(preset),
      penetration: false,
    });
    table.hit("Axe", { location: "leftArm" }, { strike: 19 });
    expect([table.lost("Frame"), table.pools()[2]]).toEqual([12, 100]);
    expect(table.deal("12 M.D.", { location: "leftArm" }).result).toContain("Left arm destroyed");
    expect([table.lost("Frame"), table.lost("Frame", "r1"), table.pools()[2]]).toEqual([20, 0, 96]);
  });

  test("has what penetrates heavy armour cost the limb", () => {
    const table = duel(cyborg(armor(100)), [], { penetration: true });
    table.deal("30 M.D.", { location: "leftArm" });
    expect([table.suit(), table.lost("Frame"), table.pools()[2]]).toEqual([70, 10, 100]);
  });

  test("takes a blast on each limb, but only once on the body and on a suit of one pool", () => {
    const shell = gun("Gun", { damage: "15", scale: "md", pattern: { spread: "highExplosive" } });
    const table = duel(cyborg(armor(5)), [shell], {
      ...presetOptions("core", "hitLocations"),
      penetration: false,
      damageTraits: false,
    });
    const { result } = table.hit("Gun");
    expect([table.suit(), table.lost("Frame"), table.lost("Frame", "r1"), table.pools()[2]]).toEqual([0, 10, 10, 90]);
    expect(result).toContain("35 M.D.");
  });
});

test("a layer by location doesn't make shot that repeats on the main body cost one pool more than the hit", () => {
  const shotgun = gun("Gun", { damage: "42", scale: "md", pattern: { spread: "shot" } });
  const layers = carrier("implant", "Mesh", layer("under", 43), layer("under", 9, { location: "head" }));
  const table = duel({ items: [layers] }, [shotgun], {
    ...presetOptions("core", "hitLocations"),
    penetration: false,
    damageTraits: false,
  });
  table.hit("Gun", {}, { location: 6 });
  expect([table.lost("Mesh"), table.hurt("Bob")]).toEqual([42, 0]);
});

describe("mending", () => {
  const hurt = (type, ...rows) => carrier(type, "Hide", layer("under", 30, { lost: 20 }), ...rows);
  const regrows = (dice, unit = "melee") => ({ kind: "regenerate", dice, unit });
  const resting = (bob) => {
    const table = duel(bob);
    table.endFight();
    return table;
  };

  test("an implant's layer is repaired, and does not heal", () => {
    const table = resting({ credits: 5000, items: [hurt("implant")] });
    table.play({ kind: "recuperate", actor: "Bob", given: { days: 2 } });
    table.play({ kind: "repairItem", actor: "Bob", item: "Hide", given: { repairPoints: 8 } });
    expect([table.lost("Hide"), table.actor("Bob").system.credits]).toEqual([12, 1000]);
  });

  test("a race's layer heals, and is not repaired", () => {
    const table = resting({ items: [hurt("race")] });
    expect(table.buttons("Bob", "Hide")).not.toContain("repairItem");
    table.play({ kind: "recuperate", actor: "Bob", given: { days: 2 } });
    expect(table.lost("Hide")).toBe(12);
  });

  test("regeneration heals the body and then its own item's layers, beside the stored field", () => {
    const table = duel({
      hp: { value: 25, max: 30 },
      regeneration: { amount: "1" },
      items: [hurt("implant", regrows("2D6"))],
    });
    table.nextMelee({ regeneration: [3, 4] });
    expect([table.pools()[0], table.lost("Hide")]).toEqual([30, 17]);
  });

  test("a row by the minute waits for the fourth melee", () => {
    const table = duel({ hp: { value: 1, max: 30 }, items: [carrier("race", "Blood", regrows("5", "minute"))] });
    expect([1, 2, 3, 4].map(() => (table.nextMelee(), table.pools()[0]))).toEqual([1, 1, 1, 6]);
  });

  test("a running effect regenerates for just as long as it lasts, in a fight or out of one", () => {
    const bob = { hp: { value: 1, max: 30 }, conditions: ["altered"], ...running("Knit", 3, regrows("2")) };
    const fighting = duel(bob);
    for (let melee = 0; melee < 5; melee++) fighting.nextMelee();
    const waiting = duel(bob);
    delete waiting.actor("Bob").melee;
    waiting.play({ kind: "wait", actor: "Bob" }, {}, MAX_ROLLS);
    expect([fighting.pools()[0], waiting.pools()[0]]).toEqual([7, 7]);
  });
});
