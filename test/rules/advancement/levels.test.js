import { describe, expect, it } from "vitest";
import { planBuild } from "../../../src/rules/advancement/build.ts";
import { nextLevelAt } from "../../../src/rules/advancement/experience.ts";
import { sheetChanges, planLevelUp, planUndo } from "../../../src/rules/advancement/level-up.ts";
import { english, resultLine } from "../../support/english.ts";
import { fight } from "../../support/fight.ts";
import { newCharacter, problemsOf, recruit, shipped, useEnglish } from "./new-character.js";

useEnglish();

describe("a level-up", () => {
  const built = (setup) => {
    const made = newCharacter(setup);
    made.finish();
    return made;
  };

  it("shows what will change", () => {
    const runner = built({ faces: { "hp.2.": [6] } });
    const rows = sheetChanges(runner.table.book, runner.nextLevel());
    const shown = rows.map(({ label, from, to }) => `${english(label)} ${from} ${to}`);
    expect(shown).toEqual(expect.arrayContaining(["H.P. 12 18", "Parry 1 3", "Land Navigation 51 55"]));
    expect(shown.filter((row) => /^(S\.D\.C|Strike)/.test(row))).toEqual([]);
    expect(runner.character.system.level).toBe(1);
  });

  it("offers the class's picks from any category, at their base", () => {
    const runner = built();
    expect(runner.levelUp().slots).toEqual([]);
    runner.pick("later.3", "Pathology");
    runner.levelUp();
    expect(runner.item("Pathology").system).toMatchObject({ origin: "other", learnedAt: 3, bonus: 0 });
    expect(runner.percent("Pathology")).toBe(40);
  });

  it("offers a mage spells within reach", () => {
    const mage = built({ build: { class: "Lamp Warden" } });
    const [slot] = mage.nextLevel().slots;
    const offered = (level, kind = "spell") => slot.bonusFor({ type: "power", system: { kind, level } }) === 0;
    expect([offered(4), offered(5), offered(1, "psionic")]).toEqual([true, false, false]);
  });

  it("is undone exactly, and made again with the same dice and picks", () => {
    const runner = built();
    runner.levelUp();
    runner.pick("later.3", "Wrestling");
    runner.nextLevel();
    const second = structuredClone(runner.character);
    runner.levelUp();
    const third = structuredClone(runner.character);
    expect(runner.stat("hp")).toBe(9 + 1 + 3 * 3);
    runner.undo();
    expect(runner.character).toEqual(second);
    expect(planLevelUp(runner.table, runner.character).pendingRolls).toEqual([]);
    runner.levelUp();
    expect(runner.character).toEqual(third);
  });

  it("can be undone back into the builder", () => {
    const guard = built({ build: { class: "Causeway Guard" } });
    guard.undo();
    expect(guard.character.items).toEqual([]);
    expect(guard.character.system).toMatchObject({ level: 1, credits: 0, hp: { value: 0 }, gains: [], advances: [] });
    expect(planBuild(guard.table, guard.character).pendingRolls).toEqual([]);
  });

  it("keeps an attribute and credits that were typed between two builds", () => {
    const runner = built();
    runner.character.system.attributes.iq = 15;
    runner.character.system.credits = 77;
    runner.undo();
    runner.finish();
    expect([runner.stat("iq"), runner.character.system.credits]).toEqual([15, 77]);
  });

  it("adds to a sheet filled in by hand, and keeps its wounds", () => {
    const system = { level: 4, hp: { value: 2, max: 30 } };
    const typed = newCharacter({ system, items: [shipped("Cook", { total: 61 })], faces: { "hp.5.": [4] } });
    typed.levelUp();
    expect([typed.stat("hp"), typed.character.system.hp, typed.percent("Cook")]).toEqual([
      34,
      { value: 6, max: 30 },
      66,
    ]);
    typed.character.system.hp.value = 2;
    typed.undo();
    expect(typed.character.system).toMatchObject({ level: 4, hp: { value: 1, max: 30 } });
  });

  it("is not undone once the level has been typed over", () => {
    const runner = built();
    runner.levelUp();
    runner.character.system.level = 7;
    expect(planUndo(runner.table.book, runner.character)).toBeUndefined();
  });

  it("notes missing experience, by the class's table or the usual one", () => {
    expect(problemsOf(built().nextLevel(), "note")).toEqual(["This level takes 1600 experience, and the sheet has 0."]);
    expect([1, 15].map((level) => nextLevelAt(newCharacter({ system: { level } }).character, {}))).toEqual([
      2000,
      undefined,
    ]);
  });
});

describe("awarding experience", () => {
  const names = ["Wren", "Odo", "Pike"];
  const award = (given, present = names) => {
    const party = names.map((name) => ({ name, type: "character", system: { experience: name === "Odo" ? 1500 : 0 } }));
    const game = fight([...party, { name: "Mule", type: "npc" }]);
    const result = game.play({ kind: "experience", targets: [...present, "Mule"].map((id) => ({ id })), given });
    return { ...result, totals: () => names.map((name) => game.actor(name).system.experience) };
  };

  it("gives each character the points, names who has earned a level, and can be undone", () => {
    const { opening, totals, undo } = award({ experience: 500 });
    expect(resultLine(opening.report)).toBe("500 experience each, Odo has earned level 2");
    expect(totals()).toEqual([500, 2000, 500]);
    undo();
    expect(totals()).toEqual([0, 1500, 0]);
  });

  it("divides them among those who were there", () => {
    expect(award({ experience: 501, shareExperience: true }, ["Wren", "Pike"]).totals()).toEqual([250, 1500, 250]);
    expect(() => award({}, [])).toThrow("nobody to award");
  });

  it("give one earner's award a title and a total, which stops at 0", () => {
    const game = fight([{ name: "Wren", type: "character", system: { experience: 50 } }]);
    const { opening, outcome, lines } = game.play({
      kind: "experience",
      actor: "Wren",
      given: { experience: -80, experienceFor: "Theft" },
    });
    expect([opening.report.title, outcome, lines[0].data.total]).toEqual(["Theft", ["Experience"], 0]);
  });
});

describe("later levels", () => {
  it("stop at 100, and give a mega-damage being no hit points", () => {
    const plan = (system) => recruit({ system }).nextLevel();
    expect(() => plan({ level: 100 })).toThrow("100");
    expect([
      plan({ level: 99 }).after.system.gains.length,
      plan({ mdc: { value: 1, max: 1 } }).after.system.gains,
    ]).toEqual([1, []]);
  });

  it("note nothing once the level is earned, or past the table's end", () => {
    expect(
      [{ experience: 2000 }, { level: 20 }].flatMap((system) => problemsOf(recruit({ system }).nextLevel(), "note")),
    ).toEqual([]);
  });

  it("show a proficiency's next step and a style's new move", () => {
    const ladders = { strike: { start: 0, levels: [2] } };
    const unlocks = { a: { trait: "armHold", level: 1 }, b: { trait: "autoDodge", level: 5 } };
    const items = [
      { name: "Sword", type: "proficiency", system: { learnedAt: 4, ladders } },
      { name: "Way", type: "style", system: { unlocks } },
    ];
    const { table, character } = recruit({ system: { level: 4 }, items });
    const rows = sheetChanges(table.book, planLevelUp(table, character)).filter(({ kind }) => kind !== "figure");
    expect(rows).toMatchObject([
      { kind: "proficiency", from: 0, to: 1 },
      { kind: "gained", label: { key: "Trait.autoDodge" } },
    ]);
  });
});
