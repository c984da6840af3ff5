import { describe, expect, it } from "vitest";
import { canFinish } from "../../../src/rules/advancement/advance.ts";
import { isBuilt, planBuild } from "../../../src/rules/advancement/build.ts";
import { whyRaceBarsClass } from "../../../src/rules/advancement/eligibility.ts";
import { ppeBase } from "../../../src/rules/advancement/gains.ts";
import { mutationCount, rolledGift } from "../../../src/rules/advancement/nature.ts";
import { makeItem } from "../../../src/rules/shapes/make.ts";
import { allEnglish } from "../../support/english.ts";
import { folk, grunt, newCharacter, problemsOf, recruit, shipped, useEnglish } from "./new-character.js";

useEnglish();

const withClass = (system) => ({ extra: [{ name: "Grunt", type: "class", system }], build: { class: "Grunt" } });
const race = (system) => ({ extra: [{ name: "Folk", type: "race", system }], build: { race: "Folk" } });

describe("attributes", () => {
  it("asks for three columns, and for nothing until there is a race", () => {
    const { table, character } = newCharacter();
    const wanted = () => planBuild(table, character).pendingRolls.filter(({ step }) => step === "attributes");
    expect(wanted()).toHaveLength(24);
    character.system.build.race = "";
    expect(wanted()).toEqual([]);
  });

  it("adds one die to a roll within 4 of the most", () => {
    const faces = { "first.iq": [6, 4, 4], "first.iq.bonus": [6], "first.me": [5, 4, 4] };
    expect(newCharacter({ faces }).plan().scores).toMatchObject({ iq: 20, me: 13, ma: 9 });
  });

  it("measures that against the race's own dice", () => {
    const faces = { "first.ps": [5, 5, 5, 4], "second.ps": [5, 5, 5, 5] };
    const { columns } = newCharacter({ build: { race: "Cairnback" }, faces }).plan();
    expect(columns.map(({ scores }) => scores.ps)).toEqual([23, 24 + 3, 16]);
  });

  it("rolls plain dice, or one more and drops the lowest, in one column", () => {
    const plain = newCharacter({
      options: { attributeDice: "plain", threeColumns: false },
      faces: { "first.iq": [6, 6, 6] },
    });
    expect(plain.plan().columns.map(({ scores }) => scores.iq)).toEqual([18]);
    const four = newCharacter({ options: { attributeDice: "fourDice" }, faces: { "first.iq": [6, 2, 6, 5] } });
    expect(four.plan().scores.iq).toBe(17);
  });

  it("brings high scores past the GM's limit down to the mark", () => {
    const faces = { "first.iq": [6, 6, 5], "first.me": [6, 6, 6], "first.pb": [6, 6, 6], "first.pb.bonus": [6] };
    expect(newCharacter({ options: { highScores: 2 }, faces }).plan().scores).toMatchObject({ iq: 19, me: 21, pb: 24 });
  });

  it("rolls nothing again after a change of race and back", () => {
    const { plan, character } = newCharacter({ faces: { "first.ps": [1, 2, 2] } });
    plan();
    character.system.build.race = "Folk";
    plan();
    character.system.build.race = "Human";
    const rolls = character.system.build.rolls.length;
    expect(plan().scores.ps).toBe(5);
    expect(character.system.build.rolls).toHaveLength(rolls);
  });

  it("can keep the scores on the sheet", () => {
    const built = newCharacter({ system: { attributes: { iq: 17 } }, build: { column: "sheet" } });
    built.finish();
    expect(built.stat("iq")).toBe(17);
    expect(built.character.system.build.rolls.filter(({ key }) => key.startsWith("first"))).toEqual([]);
  });

  it("drops the lowest of all the dice, times their multiplier, and rolls nothing for a flat score", () => {
    const race = { attributes: { iq: "1D6x2", me: "12" } };
    const [{ scores, terms }] = recruit({
      race,
      options: { attributeDice: "fourDice" },
      faces: { "first.iq": [5, 2] },
    }).plan().columns;
    expect([scores.iq, scores.me, terms.iq[0].label.key, terms.me[0].label.key]).toEqual([
      10,
      12,
      "Term.Dice",
      "Term.Flat",
    ]);
  });
});

describe("nature", () => {
  it("reads the mutation and psionics tables", () => {
    expect([1, 8, 9, 15, 16, 100].map(mutationCount)).toEqual([2, 2, 1, 1, 0, 0]);
    expect([9, 10, 25, 26].map(rolledGift)).toEqual(["major", "minor", "minor", "none"]);
  });

  it("rolls two different mutations on the GM's own table", () => {
    const faces = { mutations: [8], "mutation.1": [2], "mutation.2": [2] };
    const options = { mutationTable: ["Gills", "", "Tail", "Horns"] };
    expect(newCharacter({ options, faces }).plan().after.system.mutations).toBe("Tail; Horns");
    expect(newCharacter({ options: { mutations: false }, faces }).plan().mutations).toBeUndefined();
  });

  it("gives psionics only to a player who asks and a race that may", () => {
    const gift = (build) => newCharacter({ build, faces: { psionics: [9] } }).plan();
    expect(gift({}).gift).toBe("none");
    expect(gift({ psionics: true, race: "Cairnback" }).gift).toBe("none");
    const major = gift({ psionics: true });
    expect(major.after.system).toMatchObject({ psychic: "major", isp: { value: 9 + 12 } });
    expect(major.slots.at(-1)).toMatchObject({ kind: "powers", count: 4 });
  });

  it("holds the alignment to the race's", () => {
    const plan = newCharacter({ build: { race: "Vesperkin" }, system: { alignment: "diabolic" } }).plan();
    expect(problemsOf(plan)).toEqual(["Diabolic: closed to the race Vesperkin."]);
  });

  it("numbers our own mutations from 1", () => {
    const { results } = recruit({ faces: { mutations: [1], "mutation.1": [1], "mutation.2": [11] } }).plan().mutations;
    expect(results.map(({ key }) => key)).toEqual(["Mutation.1", "Mutation.12"]);
  });
});

describe("classes", () => {
  it("holds a player to the minimums, which a GM can waive", () => {
    const plan = newCharacter({ build: { class: "Rig Jockey" } }).plan();
    expect(problemsOf(plan)).toEqual(["Rig Jockey: needs P.P. 11."]);
    expect([canFinish(plan, false), canFinish(plan, true)]).toEqual([false, true]);
    expect(canFinish(newCharacter({ build: { class: "" } }).plan(), true)).toBe(false);
  });

  it("asks four points less of a high minimum on the Mercury scale, and nothing of Spd", () => {
    const options = { attributeScale: "mercury", attributeDice: "plain" };
    const plan = newCharacter({ ...withClass({ minimums: { ps: 18, pe: 12, spd: 12 } }), options }).plan();
    expect(problemsOf(plan)).toEqual(["Grunt: needs P.S. 14.", "Grunt: needs P.E. 12."]);
  });

  it("is barred by either side's list", () => {
    expect(problemsOf(newCharacter(withClass({ races: "Cairnback" })).plan())).toEqual([
      "Grunt: closed to the race Human.",
    ]);
    expect(problemsOf(newCharacter(race({ classes: "Rig Jockey" })).plan())).toEqual([
      "Verge Runner: closed to the race Folk.",
    ]);
  });

  it("leaves a race's own hit points in place of P.E. and the usual die", () => {
    const imp = newCharacter(race({ classless: true, ownHitPoints: true, pools: { hp: { start: "12" } } }));
    imp.finish();
    expect(imp.stat("hp")).toBe(12);
  });

  it("is not needed by a race that takes none, whose M.D.C. stands in for H.P.", () => {
    const pools = { mdc: { start: "1D4x100" } };
    const drake = newCharacter(race({ classless: true, pools, strength: "supernatural", horrorFactor: 12 }));
    expect(canFinish(drake.finish(), false)).toBe(true);
    expect(["mdc", "hp", "sdc"].map(drake.stat)).toEqual([300, 0, 0]);
    expect(drake.character.system).toMatchObject({ strength: "supernatural", horrorFactor: 12 });
  });

  it("bars a psychic class to a race with no psionics, and any class to one that takes none", () => {
    const bars = (race, career) =>
      whyRaceBarsClass(makeItem(grunt(career)), makeItem(folk(race))).map(({ key }) => key);
    expect([bars({ psionics: "none" }, { psionics: "minor" }), bars({ classless: true })]).toEqual([
      ["Builder.NoPsionics"],
      ["Builder.ClosedToRace"],
    ]);
    expect([bars({ psionics: "none" }), bars({}, { psionics: "minor" })]).toEqual([[], []]);
  });

  it("adds no equipment that is on the sheet already", () => {
    const career = { equipment: "Patchwork Plate, Long Patience" };
    const { items } = recruit({ career, items: [shipped("Patchwork Plate")] }).plan();
    expect(items.map(({ name }) => name)).toEqual(["Folk", "Grunt", "Long Patience"]);
  });
});

describe("pools", () => {
  it("adds up a soldier: physical skills first, then H.P. from P.E.", () => {
    const guard = newCharacter({ build: { class: "Causeway Guard" }, faces: { "hp.1.": [5], "sdc.1.": [2] } });
    guard.pick("secondary", "Boxing");
    const plan = guard.finish();
    // Running: P.E. +1, Spd 4D4, S.D.C. 1D6. Boxing: P.S. +2, S.D.C. 3D6, one action.
    expect(["pe", "ps", "spd", "actions"].map(guard.stat)).toEqual([10, 11, 21, 3]);
    expect(["hp", "sdc", "ppe"].map(guard.stat)).toEqual([10 + 5, 20 + 3 + 9, 9]);
    expect(guard.character.system).toMatchObject({ hp: { value: 15, max: 0 }, sdc: { value: 32 }, credits: 600 });
    expect(guard.item("Patchwork Plate").type).toBe("armor");
    expect(allEnglish([plan.after.derived, plan.problems, plan.slots])).toContain("Level 1 (1D6)");
  });

  it("adds a mage's P.P.E. to the race's, by age", () => {
    const mage = newCharacter({ build: { class: "Lamp Warden" }, system: { age: 19 } });
    mage.finish();
    expect([mage.stat("ppe"), mage.stat("sdc")]).toEqual([80 + 9 + 12, 12]);
    expect([13, 14, 20].map((age) => ppeBase("human", age))).toEqual(["6D6+6", "4D6", "3D6"]);
  });

  it("leaves alone what was typed or dropped on the sheet", () => {
    const system = { hp: { value: 18, max: 22 }, credits: 5, mutations: "Tail" };
    const built = newCharacter({ system, items: [shipped("Cairnback"), shipped("Streetwise", { total: 70 })] });
    const { items } = built.finish();
    expect(built.character.system).toMatchObject(system);
    expect([built.stat("hp"), built.percent("Streetwise")]).toEqual([22, 70]);
    expect(items.filter(({ type, name }) => type === "race" || name === "Streetwise")).toEqual([]);
  });

  it("are replaced only by a fitted implant that sets that pool, from its level", () => {
    const sdc = (grant, equipped = true) => {
      const grants = { a: { stat: "sdc", amount: 90, sets: true, ...grant }, b: { stat: "strike", amount: 1 } };
      const made = recruit({ items: [{ name: "Shell", type: "implant", system: { equipped, grants } }] });
      return (made.finish(), made.stat("sdc"));
    };
    expect([sdc({}), sdc({}, false), sdc({ sets: false }), sdc({ stat: "ps" }), sdc({ level: 2 })]).toEqual([
      90, 12, 102, 12, 12,
    ]);
  });
});

describe("an unfinished build", () => {
  const gaps = ({ problems }) =>
    problems.flatMap(({ kind, message }) => (kind === "gap" ? message.key.replace("Builder.", "") : []));

  it("lists what is missing, in the order of its steps", () => {
    const blank = newCharacter({ system: { alignment: "none" }, build: { race: "", class: "" } });
    expect(gaps(blank.plan())).toEqual(["Choose.race", "Choose.column", "Choose.alignment", "Choose.class"]);
    const { table, character } = recruit();
    const unrolled = planBuild(table, character);
    expect(gaps(unrolled)).toEqual(["Unrolled.attributes", "Choose.column", "Unrolled.nature", "Unrolled.finish"]);
    expect([unrolled.columns, unrolled.mutations, unrolled.after.system.gains.map(({ amount }) => amount)]).toEqual([
      [],
      undefined,
      [0, 0, 0],
    ]);
  });

  it("has no columns until every die is rolled, and needs no choice among one", () => {
    const { plan, table, character } = recruit();
    plan();
    character.system.build.rolls = character.system.build.rolls.filter(({ key }) => key !== "third.spd");
    expect(planBuild(table, character).columns).toEqual([]);
    const unchosen = (threeColumns) =>
      recruit({ options: { threeColumns }, build: { column: "none" } }).plan().scores?.iq;
    expect([unchosen(true), unchosen(false)]).toEqual([undefined, 9]);
  });

  it("names each die that it wants", () => {
    const { table, character } = recruit({
      race: { pools: { sdc: { start: "1D4" } } },
      career: { pools: { sdc: { start: "1D4" } } },
    });
    const { pendingRolls: wanted } = planBuild(table, character);
    expect(wanted[8]).toMatchObject({
      key: "second.iq",
      label: { key: "Builder.Roll.attribute", data: { column: 2 } },
    });
    const pools = wanted
      .filter(({ key }) => key.startsWith("sdc"))
      .map(({ key, label }) => [key, label.data.source.key]);
    expect(pools).toEqual([
      ["sdc.1.", "Builder.Roll.level"],
      ["sdc.1.race", "Builder.Roll.levelOf"],
      ["sdc.1.class", "Builder.Roll.levelOf"],
    ]);
  });
});

describe("what a race gives", () => {
  const born = { strength: "supernatural", horrorFactor: 12, regeneration: { amount: "1D6" }, psionics: "minor" };

  it("is written on the sheet, and taken back by an undo unless it has been typed over", () => {
    const made = recruit({ race: born });
    expect(isBuilt(made.character)).toBe(false);
    made.finish();
    expect([isBuilt(made.character), made.character.system]).toMatchObject([
      true,
      { regeneration: { amount: "1D6" }, psychic: "minor" },
    ]);
    made.undo();
    const blank = { strength: "ordinary", horrorFactor: 0, regeneration: { amount: "" }, psychic: "none" };
    expect(made.character.system).toMatchObject({ ...blank, build: { column: "first" } });
    made.finish();
    const typed = { strength: "robotic", horrorFactor: 9, regeneration: { amount: "2D6" } };
    Object.assign(made.character.system, structuredClone(typed));
    made.undo();
    expect(made.character.system).toMatchObject(typed);
  });

  it("decides P.P.E., and S.D.C. for a psychic race with no class", () => {
    const dice = (race, pool) =>
      recruit({ race })
        .plan()
        .after.system.gains.find((gain) => gain.pool === pool).dice;
    expect(dice({ ppeBase: "elf" }, "ppe")).toBe("5D6");
    expect(["master", "major"].map((psionics) => dice({ classless: true, psionics }, "sdc"))).toEqual(["3D6", "4D6"]);
  });
});
