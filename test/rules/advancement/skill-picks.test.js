import { describe, expect, it } from "vitest";
import { canFinish } from "../../../src/rules/advancement/advance.ts";
import { identityOf } from "../../../src/rules/advancement/catalogue.ts";
import { entryId } from "../../../src/rules/advancement/learned-items.ts";
import { english } from "../../support/english.ts";
import { newCharacter, problemsOf, recruit, shipped, useEnglish } from "./new-character.js";

useEnglish();

const withClass = (system) => ({ extra: [{ name: "Grunt", type: "class", system }], build: { class: "Grunt" } });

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

  it("keeps a skill's bonus that is already a figure", () => {
    const drill = {
      name: "Drill",
      type: "skill",
      system: { category: "physical", grants: { a: { stat: "ps", dice: "1D4", amount: 7 } } },
    };
    const made = recruit({ career: { skills: { a: { names: "Drill" } } }, extra: [drill] });
    made.finish();
    expect(made.stat("ps")).toBe(16);
  });
});

describe("slots and lessons", () => {
  const cook = (bonus) => ({ skills: { a: { names: "Cook", bonus } } });

  it("counts the picks that are left", () => {
    const made = recruit({ career: { secondary: 3 } });
    made.pick("secondary", "Cook");
    expect(made.plan().problems).toMatchObject([
      { kind: "note", message: { key: "Builder.Unspent", data: { count: 2 } } },
    ]);
  });

  it("keeps the better start of a skill taught twice, whichever gave it", () => {
    const percent = (race, career) => {
      const made = recruit({ race: cook(race), career: cook(career) });
      return (made.finish(), made.percent("Cook"));
    };
    expect([percent(20, 5), percent(5, 6), percent(5, 5)]).toEqual([65, 51, 50]);
  });

  it("names a slot by its one category, or lists its choices", () => {
    const among = (names) => recruit({ career: { skills: { a: { names } } } }).plan().slots[0].among;
    expect([english(among("Pilot")), among("Pilot, Cook"), among("Cook, Sing")]).toEqual([
      "Pilot",
      "Pilot / Cook",
      "Cook / Sing",
    ]);
    expect(recruit({ career: { skills: { a: { names: "" } } } }).plan().slots).toEqual([]);
  });

  it("gives a skill in two open categories the better bonus", () => {
    const categories = { a: { category: "physical", bonus: 5 }, b: { category: "rogue", bonus: 15 } };
    expect(
      recruit({ career: { related: 1, categories } })
        .plan()
        .slots[0].bonusFor(shipped("Prowl")),
    ).toBe(15);
  });

  it("offers a class's powers at each level, and a gift's only at the first", () => {
    const counts = (kind) => {
      const made = recruit({
        race: { psionics: "minor" },
        career: { powers: { kind, start: 5, perLevel: 1 } },
        system: { level: 2 },
      });
      return made.plan().slots.map(({ id, count }) => `${id} ${count}`);
    };
    expect(["spell", "psionic", "none"].map(counts)).toEqual([
      ["spell.1 5", "psionic.1 2", "spell.2 1"],
      ["psionic.1 5", "psionic.2 1"],
      ["psionic.1 2"],
    ]);
  });

  it("tells a skill by its key and subject, and remembers when a proficiency was learned", () => {
    expect(identityOf({ ...shipped("Cook"), name: "Chef" })).toBe(identityOf(shipped("Cook")));
    const made = recruit({ career: { laterPicks: { a: { level: 2, count: 2 } } }, system: { level: 2 } });
    made.pick("later.2", "W.P. Heavy");
    made.pick("later.2", "Language", "Cant");
    made.finish();
    const cant = made.item("Language: Cant");
    expect([made.item("W.P. Heavy").system.learnedAt, cant.id, entryId(cant)]).toEqual([
      2,
      "Language#Cant",
      "Language",
    ]);
  });
});
