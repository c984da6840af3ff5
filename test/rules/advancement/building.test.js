import { describe, expect, it } from "vitest";
import { canFinish } from "../../../src/rules/advancement/advance.ts";
import { planBuild } from "../../../src/rules/advancement/build.ts";
import { ppeBase } from "../../../src/rules/advancement/gains.ts";
import { mutationCount, rolledGift } from "../../../src/rules/advancement/nature.ts";
import { allEnglish } from "../../support/english.ts";
import { newCharacter, problemsOf, shipped, useEnglish } from "./new-character.js";

useEnglish();

const withClass = (system) => ({ extra: [{ name: "Grunt", type: "class", system }], build: { class: "Grunt" } });
const race = (system) => ({ extra: [{ name: "Folk", type: "race", system }], build: { race: "Folk" } });

describe("attributes", () => {
  it("asks for three columns, and for nothing until there is a race", () => {
    const { table, character } = newCharacter();
    const wanted = () => planBuild(table, character).wanted.filter(({ step }) => step === "attributes");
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
});

describe("skills", () => {
  it("starts Radio: Basic with +10 at 55%", () => {
    const grunt = newCharacter(withClass({ skills: { a: { names: "Radio: Basic", bonus: 10 } } }));
    grunt.finish();
    expect(grunt.percent("Radio: Basic")).toBe(55);
    expect(grunt.item("Radio: Basic").system.origin).toBe("class");
  });

  it("adds 10 to the higher of a skill that race and class both give", () => {
    const runner = newCharacter({ build: { race: "Vesperkin" } });
    runner.finish();
    expect(runner.percent("Land Navigation")).toBe(36 + 15 + 10);
    expect(runner.character.items.filter(({ name }) => name === "Land Navigation")).toHaveLength(1);
  });

  it("holds related skills to the class's categories, with their bonuses", () => {
    const guard = newCharacter({ build: { class: "Causeway Guard" } });
    for (const name of ["Tracking", "Forgery", "Cook", "Running"]) guard.pick("related.Causeway Guard", name);
    expect(problemsOf(guard.finish())).toEqual([
      "Forgery: not open to this pick.",
      "Cook: not open to this pick.",
      "Running: already known.",
      "Pick at least 1 from Military.",
    ]);
    expect(guard.percent("Tracking")).toBe(30);
  });

  it("holds secondary skills to their list and their number", () => {
    const grunt = newCharacter(withClass({ secondary: 4 }));
    const names = ["Demolitions", "W.P. Heavy", "Lore: Faerie", "Language", "Cook"];
    for (const name of names) grunt.pick("secondary", name);
    expect(problemsOf(grunt.finish())).toEqual([
      "Demolitions: not open to this pick.",
      "W.P. Heavy: not open to this pick.",
      "Language: needs a subject.",
      "Cook: one pick too many.",
    ]);
    expect(grunt.percent("Lore: Faerie")).toBe(12);
  });

  it("learns a language once for each subject", () => {
    const runner = newCharacter();
    for (const subject of ["Cant", "Trade", " cant"]) runner.pick("secondary", "Language", subject);
    expect(problemsOf(runner.finish())).toEqual(["Language: cant: already known."]);
    expect([runner.percent("Language: Native"), runner.percent("Language: Trade")]).toEqual([85, 50]);
  });

  it("counts a prerequisite picked in any order", () => {
    const scholar = newCharacter({
      build: { class: "Midden Reader", column: "sheet" },
      system: { attributes: { iq: 12 } },
    });
    for (const name of ["Artificial Intelligence", "Mathematics: Advanced", "Botany"]) {
      scholar.pick("related.Midden Reader", name);
    }
    expect(problemsOf(scholar.plan())).toEqual(["Artificial Intelligence: needs Computer Programming."]);
    scholar.pick("secondary", "Computer Programming");
    expect(problemsOf(scholar.plan())).toEqual([]);
  });

  it("lets a picked style replace the class's, but not a second one", () => {
    const runner = newCharacter();
    runner.pick("related.Verge Runner", "Hand to Hand: Expert");
    runner.pick("secondary", "Hand to Hand: Assassin");
    expect(problemsOf(runner.finish())).toEqual(["Hand to Hand: Assassin: already trained in Hand to Hand: Expert."]);
    const styles = runner.character.items.filter(({ type }) => type === "style");
    expect(styles.map(({ name }) => name)).toEqual(["Hand to Hand: Expert"]);
  });

  it("gives everyone five skills under that option, keeping the higher start", () => {
    const options = { everymanSkills: true };
    const scholar = newCharacter({ options, system: { level: 2 }, build: { class: "Midden Reader" } });
    scholar.pick("everyman.Automobile or Hover Craft", "Automobile");
    scholar.finish();
    const names = ["Language: Native", "Literacy: Native", "Computer Operations", "Mathematics: Basic", "Automobile"];
    expect(names.map((name) => scholar.percent(name))).toEqual([91, 82, 65, 75, 63]);
  });

  it("says when a class names something that the table lacks", () => {
    const plan = newCharacter(
      withClass({ related: 0, secondary: 0, skills: { a: { names: "Yodel" } }, equipment: "Horn" }),
    ).plan();
    expect(problemsOf(plan, "note").map((note) => /“(.*)”/.exec(note)[1])).toEqual(["Yodel", "Horn"]);
    expect(canFinish(plan, false)).toBe(true);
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
});
