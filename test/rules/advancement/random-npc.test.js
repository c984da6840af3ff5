import { describe, expect, it } from "vitest";
import { deriveCharacter } from "../../../src/rules/advancement/advance.ts";
import { planBuild } from "../../../src/rules/advancement/build.ts";
import { unmetPrerequisites } from "../../../src/rules/advancement/catalogue.ts";
import { rollWith } from "../../../src/rules/advancement/saved-rolls.ts";
import { toNpc, randomCharacter, randomNpc } from "../../../src/rules/advancement/random-npc.ts";
import { randomPicks } from "../../../src/rules/advancement/random-picks.ts";
import { derive } from "../../../src/rules/engine/derive.ts";
import { statOf } from "../../../src/rules/fighter.ts";
import { allPresets } from "../../../src/rules/registry.ts";
import { makeActor, makeItem } from "../../../src/rules/shapes/make.ts";
import { STATS } from "../../../src/rules/stats.ts";
import { seededRandom } from "../../support/random.ts";
import { folk, grunt, newCharacter, problemsOf, recruit, shipped, SHIPPED, useEnglish } from "./new-character.js";

useEnglish();

const entry = (name, system) =>
  makeItem({ name, type: "skill", system: { category: "domestic", base: 30, ...system } });

describe("a random NPC", () => {
  const classes = SHIPPED.filter(({ type }) => type === "class");
  const { table } = newCharacter();

  it.each(classes.map((career) => [career.name, career]))("is a lawful %s with the same totals", (_name, career) => {
    for (const [seed, level] of [1, 4, 9, 15].entries()) {
      const character = randomCharacter(table, { career, level }, seededRandom(seed + 7777).next);
      const replayed = planBuild(table, { ...character, items: [] });
      expect(problemsOf(replayed)).toEqual([]);
      const skillsDue = replayed.slots
        .filter(({ kind }) => kind !== "powers")
        .reduce((sum, { count }) => sum + count, 0);
      expect(replayed.learnedItems.filter(({ slot }) => slot.kind !== "powers")).toHaveLength(skillsDue);
      const [person, npc] = [deriveCharacter(table.book, character), derive(table.book, toNpc(table.book, character))];
      expect(STATS.map((stat) => statOf(npc, stat))).toEqual(STATS.map((stat) => statOf(person, stat)));
      expect(npc.system.hp.value).toBe(statOf(npc, "hp"));
      expect(character.items.flatMap((item) => unmetPrerequisites(item, person))).toEqual([]);
      expect(() => makeActor(npc)).not.toThrow();
    }
  });

  it.each(allPresets().map(({ id, options }) => [id, options]))(
    "keeps its totals under the %s preset",
    (_id, options) => {
      const { table } = newCharacter({ options });
      for (const career of classes) {
        const character = randomCharacter(table, { career, level: 8 }, seededRandom(31337).next);
        const [person, npc] = [
          deriveCharacter(table.book, character),
          derive(table.book, toNpc(table.book, character)),
        ];
        const totals = (fighter) => Object.fromEntries(STATS.map((stat) => [stat, statOf(fighter, stat)]));
        expect(totals(npc)).toEqual(totals(person));
      }
    },
  );

  it("refuses a level that is none, and a class that no race can take", () => {
    const [career] = classes;
    expect(() => randomNpc(table, { career, level: 0 }, seededRandom(1).next)).toThrow(/1.*100/);
    const closed = shipped(career.name, { races: "Nobody" });
    expect(() => randomNpc(table, { career: closed, level: 1 }, seededRandom(1).next)).toThrow("No race can take");
  });

  it("reads a generator's range evenly", () => {
    expect([0, 0.49, 0.5, 0.99].map((value) => rollWith(() => value, { key: "a", dice: "1D6" }).total)).toEqual([
      1, 3, 4, 6,
    ]);
  });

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
