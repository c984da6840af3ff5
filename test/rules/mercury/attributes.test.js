import { describe, expect, test } from "vitest";
import training from "../../../packs/training/mind-and-manner.ts";
import { doublings } from "../../../src/rules/house-rules/mercury/scale.ts";
import { knockdownTableFor } from "../../../src/rules/protection/knockdown.ts";
import { makeItem } from "../../../src/rules/shapes/make.ts";
import { fieldOf, foe, hero, presetFight, skill } from "./actors.js";

const mercury = (sketch, options) => presetFight("mercury", [sketch], { options });
const boost = (name, type, stat, amount, more) => ({
  name,
  type,
  system: { grants: { a: { stat, amount, ...more } } },
});

describe("the attribute table", () => {
  test.each([
    [1, -9],
    [2, -9],
    [3, -9],
    [9, -3],
    [10, 0],
    [11, 0],
    [12, 1],
    [20, 9],
  ])("P.S. %i gives %i to damage", (ps, bonus) => {
    expect(mercury(hero({ attributes: { ps } })).stat("Hero", "damage")).toBe(bonus);
  });

  test("a new 20 has the bonuses of an old 24", () => {
    const scores = (score) =>
      hero({ attributes: { iq: score, me: score, ma: score, pp: score, pe: score, pb: score } });
    const [now, before] = [mercury(scores(20)), presetFight("core", [scores(24)])];
    const bonuses = ["skills", "psionics", "trust", "strike", "magic", "coma", "charm"];
    expect(bonuses.map((id) => now.stat("Hero", id))).toEqual([10, 5, 80, 5, 5, 18, 70]);
    expect(bonuses.map((id) => before.stat("Hero", id))).toEqual([10, 5, 80, 5, 5, 18, 70]);
  });

  test("the rules for scores over 30 do not apply", () => {
    const { stat } = mercury(hero({ attributes: { ps: 45, pp: 39 } }), { humanCap: 50, initiativeRule: "standard" });
    expect([stat("Hero", "damage"), stat("Hero", "initiative")]).toEqual([15, 0]);
  });
});

describe("the scale", () => {
  test("is linear to 50, doubles with each point after, and ends at 100", () => {
    expect([40, 50, 51, 53].map(doublings)).toEqual([0, 0, 1, 3]);
    expect(mercury(foe({ attributes: { ps: 140 } })).stat("Foe", "ps")).toBe(100);
  });

  test("training stops at the human maximum, and an implant goes past it", () => {
    const trained = [boost("Weights", "skill", "ps", 2), boost("Boxing", "skill", "ps", 2)];
    const strong = (items) => hero({ attributes: { ps: 19 } }, items);
    expect(mercury(strong(trained)).stat("Hero", "ps")).toBe(20);
    expect(mercury(strong([...trained, boost("Arm", "implant", "ps", 6)])).stat("Hero", "ps")).toBe(26);
    expect(mercury(strong(trained), { trainingAugments: true }).stat("Hero", "ps")).toBe(23);
    expect(mercury(strong(trained), { humanCap: 25 }).stat("Hero", "ps")).toBe(23);
  });

  test("another race has its own maximum, which the sheet can overrule", () => {
    const race = { name: "Burrower", type: "race", system: { attributes: { ps: "3D6+4" } } };
    expect(mercury(hero({ attributes: { ps: 30 } }, [race])).stat("Hero", "ps")).toBe(24);
    expect(mercury(hero({ attributes: { ps: 30 }, naturalCaps: { ps: 28 } }, [race])).stat("Hero", "ps")).toBe(28);
  });

  test("mental training takes an I.Q. of 17 to 19", () => {
    const { name, type, system } = makeItem(training.find((each) => each.name === "Strategy Games"));
    expect(mercury(hero({ attributes: { iq: 17 } }, [{ name, type, system }])).stat("Hero", "iq")).toBe(19);
  });

  test("Speed is the mean of P.S., P.E. and P.P., unless an implant sets it", () => {
    const attributes = { ps: 14, pe: 12, pp: 15, spd: 30 };
    const runner = skill("Running", 0, { grants: { a: { stat: "spd", amount: 9 } } });
    expect(mercury(hero({ attributes }, [runner])).stat("Hero", "spd")).toBe(14);
    const legs = boost("Legs", "implant", "spd", 88, { sets: true });
    expect(mercury(hero({ attributes }, [legs])).stat("Hero", "spd")).toBe(88);
  });

  test("switching to it rewrites no score", () => {
    const { actor, stat } = mercury(hero({ attributes: { ps: 26, spd: 30 } }));
    expect(stat("Hero", "ps")).toBe(20);
    expect(actor("Hero").system.attributes).toMatchObject({ ps: 26, spd: 30 });
  });
});

describe("one kind of strength", () => {
  const punch = (system) => mercury(foe(system)).preview({ kind: "attack", actor: "Foe" }).reaches[0].data;

  test("the score alone decides whether a blow does mega-damage", () => {
    expect(punch({ strength: "supernatural", attributes: { ps: 20 } })).toMatchObject({ dice: "1D4", scale: "sdc" });
    expect(punch({ attributes: { ps: 45 } })).toMatchObject({ dice: "2D6", scale: "md" });
  });

  test("the heavy knockdown table starts four points sooner", () => {
    const table = (ps) => knockdownTableFor(mercury(foe({ attributes: { ps } })).fighter("Foe"));
    expect([table(25), table(26)]).toEqual(["light", "heavy"]);
  });

  test("converting suggests scores, takes the GM's own, and can be undone", () => {
    const { play, preview, actor } = mercury(foe({ strength: "supernatural", attributes: { ps: 30, pp: 24, iq: 15 } }));
    const command = { kind: "convertScores", actor: "Foe" };
    expect(["ps", "pp", "iq"].map((id) => fieldOf(preview(command), id).value)).toEqual([45, 20, 15]);
    const { undo } = play({ ...command, given: { pp: 21 } });
    expect(actor("Foe").system.attributes).toMatchObject({ ps: 45, pp: 21, iq: 15 });
    undo();
    expect(actor("Foe").system.attributes).toMatchObject({ ps: 30, pp: 24 });
  });
});

describe("strength at its edges", () => {
  test("mega-damage starts at 30 and drops the bonus to damage; a weapon keeps its own dice", () => {
    const knife = { name: "Knife", type: "weapon", system: { damage: "1D6" } };
    const blow = (ps, item = "") =>
      mercury(foe({ attributes: { ps }, bonuses: { damage: 15 } }, [knife])).preview({
        kind: "attack",
        actor: "Foe",
        item,
      }).reaches[0].data;
    expect([blow(29), blow(30), blow(30, "Knife")]).toMatchObject([
      { scale: "sdc", damageTerms: [{ value: 15 }] },
      { scale: "md", damageTerms: [] },
      { scale: "sdc", dice: "1D6" },
    ]);
  });

  test("converting starts at 16, and lists only what changed", () => {
    const { lines, opening } = mercury(foe({ attributes: { iq: 16, me: 15, pp: 20 } })).play({
      kind: "convertScores",
      actor: "Foe",
    });
    expect(lines).toMatchObject([{ data: { from: 16, to: 12 } }, { data: { from: 20, to: 16 } }]);
    expect(opening.report.outcome).toEqual([{ key: "Outcome.ScoresConverted", data: { count: 2 } }]);
  });
});
