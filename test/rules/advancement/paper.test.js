import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { reversibleValue, valueUnder } from "../../../src/rules/character/maxima.ts";
import { POOLS } from "../../../src/rules/stats.ts";
import { full } from "../../support/actors.ts";
import { newCharacter, recruit, useEnglish } from "./new-character.js";

useEnglish();

const PAPER = { level: 6, attributes: { ps: 20 }, hp: full(40), sdc: full(60) };
const stat = (name, amount, more) => ({ kind: "stat", stat: name, amount, ...more });

describe("totals that already count an item", () => {
  const drill = (countedTo) => ({
    name: "Drill",
    type: "skill",
    system: {
      countedTo,
      effects: {
        ps: stat("ps", 2),
        later: stat("ps", 1, { level: 7 }),
        sdc: stat("sdc", 5, { perLevel: "10" }),
        ppe: stat("ppe", 4),
        parry: stat("parry", 2),
      },
    },
  });
  const figures = (wren) => ["ps", "sdc", "ppe", "parry"].map(wren.stat);

  test("stay as typed, while its bonuses, its later levels and a pool that was not typed still count", () => {
    expect(figures(newCharacter({ system: PAPER, items: [drill(0)] }))).toEqual([22, 125, 4, 2]);
    const wren = newCharacter({ system: PAPER, items: [drill(6)] });
    expect(figures(wren)).toEqual([20, 60, 4, 2]);
    wren.levelUp();
    expect(figures(wren)).toEqual([21, 70, 4, 2]);
    expect(wren.character.system.sdc.value).toBe(70);
  });

  test("are kept by the builder when it is told so", () => {
    const built = (counted) => {
      const career = { skills: { one: { names: "Boxing" } } };
      const wren = recruit({ system: PAPER, career, build: { column: "sheet", counted } });
      wren.finish();
      return [wren.stat("ps"), wren.stat("sdc"), wren.character.system.sdc.value];
    };
    expect(built(true)).toEqual([20, 60, 60]);
    // Boxing gives 2 P.S. and 3D6 S.D.C.
    expect(built(false)).toEqual([22, 69, 69]);
  });
});

test("a typed percentage rises by its step at each level, up to 98, and goes back with the level", () => {
  const typed = (name, total) => ({ name, type: "skill", system: { total, perLevel: 5 } });
  const wren = newCharacter({ system: PAPER, items: [typed("A", 65), typed("B", 96), typed("C", 110)] });
  const percents = () => ["A", "B", "C"].map((name) => wren.percent(name));
  wren.levelUp();
  wren.levelUp();
  expect(percents()).toEqual([75, 98, 110]);
  wren.undo();
  expect(percents()).toEqual([70, 98, 110]);
  wren.undo();
  expect(percents()).toEqual([65, 96, 110]);
});

test("the builder does not add a skill that was made by hand under another spelling", () => {
  const items = [{ name: "Basic Math", type: "skill" }];
  const wren = recruit({ items, career: { skills: { one: { names: "Mathematics: Basic" } } } });
  expect(wren.plan().items.filter(({ type }) => type === "skill")).toEqual([]);
});

test("a style or a pilot's training that is learned late counts from then", () => {
  const effects = { first: stat("strike", 1), second: stat("strike", 2, { level: 2 }) };
  const extra = [{ name: "Late", type: "style", system: { effects } }];
  const wren = recruit({ extra, career: { laterPicks: { third: { level: 3, count: 2 } } } });
  wren.finish();
  wren.pick("later.3", "Late");
  wren.pick("later.3", "Elite Training: Walkers");
  const strikes = [2, 3, 4].map(() => wren.levelUp() && wren.stat("strike"));
  expect(strikes).toEqual([0, 1, 3]);
  expect(wren.item("Elite Training: Walkers").system.learnedAt).toBe(3);
});

test("a race's P.P.E. may replace the base", () => {
  const ppe = (ppeBase) =>
    recruit({ race: { ppeBase, pools: { ppe: { start: "2D6" } } } }).plan().after.system.ppe.value;
  expect([ppe("other"), ppe("none")]).toEqual([15, 6]);
});

describe("going back", () => {
  const values = ({ character }) => POOLS.map((pool) => character.system[pool].value);
  const worn = (hp) => {
    const wren = recruit({ career: { pools: { ppe: { start: "20", perLevel: "6" } } } });
    wren.finish();
    wren.levelUp();
    for (const [pool, value] of Object.entries({ hp, sdc: 3, ppe: 2 })) wren.character.system[pool].value = value;
    return wren;
  };

  test.each([9, 2, 0, -3])("a level or to the builder, and on again, neither heals nor mints, at %i H.P.", (hp) => {
    const wren = worn(hp);
    const before = values(wren);
    wren.undo();
    expect(wren.character.system.ppe.value).toBe(0);
    wren.levelUp();
    expect(values(wren)).toEqual(before);
    wren.undo();
    wren.undo();
    wren.finish();
    wren.levelUp();
    expect(values(wren)).toEqual(before);
  });

  test.each([
    ["major", "none", "major"],
    ["minor", "master", "minor"],
    ["master", "master", "master"],
    ["none", "master", "none"],
  ])("keeps a typed rank of %s under a class that gives %s", (psychic, psionics, expected) => {
    const wren = recruit({ system: { psychic, horrorFactor: 9 }, race: { horrorFactor: 9 }, career: { psionics } });
    wren.finish();
    wren.undo();
    expect(wren.character.system).toMatchObject({ psychic: expected, horrorFactor: 9 });
  });

  test("keeps a rank that was typed after the build", () => {
    const wren = recruit();
    wren.finish();
    wren.character.system.psychic = "minor";
    wren.undo();
    expect(wren.character.system.psychic).toBe("minor");
  });
});

test("points that were typed ahead of their maximum are not added to", () => {
  expect([valueUnder("sdc", 45, 0, 60), valueUnder("ppe", 60, 0, 60), valueUnder("hp", 60, 12, 60)]).toEqual([
    45, 60, 60,
  ]);
});

test("however a maximum wanders, the points are as they were when it returns", () => {
  const maximum = fc.integer({ min: 0, max: 60 });
  const wander = (pool, start, lost, stops) => {
    const first = pool === "hp" ? start - lost : Math.max(0, start - lost);
    let [state, before] = [{ value: first, owed: [] }, start];
    for (const after of [...stops, start]) {
      if (after !== before) state = reversibleValue(pool, state.value, before, after, state.owed[0]);
      expect(state.value).toBeLessThanOrEqual(after);
      before = after;
    }
    // A fall fells no one, so someone in a coma keeps what a rise gave, and owes it.
    const owing = pool === "hp" && first <= 0 ? (state.owed[0]?.points ?? 0) : 0;
    expect(state.value - owing).toBe(first);
  };
  const cases = [fc.constantFrom("hp", "sdc", "ppe"), fc.integer({ min: 1, max: 60 }), maximum, fc.array(maximum)];
  fc.assert(fc.property(...cases, wander), { seed: 16, numRuns: 500 });
});
