import { describe, expect, it } from "vitest";
import { isBuilt, planBuild } from "../../../src/rules/advancement/build.ts";
import { identityOf } from "../../../src/rules/advancement/catalogue.ts";
import { racialBars } from "../../../src/rules/advancement/eligibility.ts";
import { rollWith } from "../../../src/rules/advancement/ledger.ts";
import { entryId } from "../../../src/rules/advancement/lessons.ts";
import { differencesIn, planLevelUp } from "../../../src/rules/advancement/level-up.ts";
import { randomCharacter } from "../../../src/rules/advancement/random-npc.ts";
import { randomPicks } from "../../../src/rules/advancement/random-picks.ts";
import { makeItem } from "../../../src/rules/shapes/make.ts";
import { english } from "../../support/english.ts";
import { fight } from "../../support/fight.ts";
import { seededRandom } from "../../support/random.ts";
import { newCharacter, problemsOf, shipped, useEnglish } from "./new-character.js";

useEnglish();

const folk = (system) => ({ name: "Folk", type: "race", system });
const grunt = (system) => ({ name: "Grunt", type: "class", system: { related: 0, secondary: 0, ...system } });

/** A Grunt of the Folk. */
const recruit = ({ race, career, extra = [], build, ...rest } = {}) =>
  newCharacter({
    extra: [folk(race), grunt(career), ...extra],
    build: { race: "Folk", class: "Grunt", ...build },
    ...rest,
  });

const gaps = ({ problems }) =>
  problems.flatMap(({ kind, message }) => (kind === "gap" ? message.key.replace("Builder.", "") : []));

describe("an unfinished build", () => {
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
    const { wanted } = planBuild(table, character);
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

  it("counts the picks that are left", () => {
    const made = recruit({ career: { secondary: 3 } });
    made.pick("secondary", "Cook");
    expect(made.plan().problems).toMatchObject([
      { kind: "note", message: { key: "Builder.Unspent", data: { count: 2 } } },
    ]);
  });
});

describe("dice", () => {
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

  it("reads a generator's range evenly", () => {
    expect([0, 0.49, 0.5, 0.99].map((value) => rollWith(() => value, { key: "a", dice: "1D6" }).total)).toEqual([
      1, 3, 4, 6,
    ]);
  });

  it("numbers our own mutations from 1", () => {
    const { results } = recruit({ faces: { mutations: [1], "mutation.1": [1], "mutation.2": [11] } }).plan().mutations;
    expect(results.map(({ key }) => key)).toEqual(["Mutation.1", "Mutation.12"]);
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

  it("bars a psychic class to a race with no psionics, and any class to one that takes none", () => {
    const bars = (race, career) => racialBars(makeItem(grunt(career)), makeItem(folk(race))).map(({ key }) => key);
    expect([bars({ psionics: "none" }, { psionics: "minor" }), bars({ classless: true })]).toEqual([
      ["Builder.NoPsionics"],
      ["Builder.ClosedToRace"],
    ]);
    expect([bars({ psionics: "none" }), bars({}, { psionics: "minor" })]).toEqual([[], []]);
  });
});

describe("slots and lessons", () => {
  const cook = (bonus) => ({ skills: { a: { names: "Cook", bonus } } });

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

  it("adds no equipment that is on the sheet already", () => {
    const career = { equipment: "Patchwork Plate, Long Patience" };
    const { items } = recruit({ career, items: [shipped("Patchwork Plate")] }).plan();
    expect(items.map(({ name }) => name)).toEqual(["Folk", "Grunt", "Long Patience"]);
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
    const rows = differencesIn(table.book, planLevelUp(table, character)).filter(({ kind }) => kind !== "figure");
    expect(rows).toMatchObject([
      { kind: "proficiency", from: 0, to: 1 },
      { kind: "gained", label: { key: "Trait.autoDodge" } },
    ]);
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

describe("chance", () => {
  const entry = (name, system) =>
    makeItem({ name, type: "skill", system: { category: "domestic", base: 30, ...system } });

  it("fills what a category is owed, then plain skills, and names a subject only as a last resort", () => {
    const categories = { a: { category: "domestic" }, b: { category: "rogue", least: 1 } };
    const catalogue = [
      entry("Tongue", { bySubject: true }),
      entry("Bake"),
      entry("Lie", { category: "rogue" }),
      entry("Steal", { category: "rogue" }),
    ];
    const { character, table } = recruit({ career: { related: 5, categories } });
    const plan = planBuild({ ...table, catalogue: [...table.catalogue.slice(0, 2), ...catalogue] }, character);
    const picks = randomPicks(plan, catalogue, () => 0);
    expect(picks.map(({ id, subject }) => id + subject.replace(/\D/g, ""))).toEqual([
      "Lie",
      "Bake",
      "Steal",
      "Tongue4",
      "Tongue5",
    ]);
  });

  it("prefers a race that is open to players, and takes whole levels up to 100", () => {
    const career = makeItem(grunt());
    const make = (races, level = 1) =>
      randomCharacter(
        { book: newCharacter().table.book, catalogue: [...races.map(makeItem), career] },
        { career, level },
        seededRandom(1).next,
      );
    const rare = { ...folk({ restricted: true }), name: "Rare" };
    expect([make([rare, folk()]), make([rare])].map(({ system }) => system.build.race)).toEqual(["Folk", "Rare"]);
    expect(make([folk()], 100).system.level).toBe(100);
    for (const level of [101, 1.5]) expect(() => make([folk()], level)).toThrow(/1.*100/);
  });
});
