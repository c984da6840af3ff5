import { expect, test } from "vitest";
import guns from "../../packs/armory/guns.ts";
import protection from "../../packs/armory/protection.ts";
import weapons from "../../packs/armory/weapons.ts";
import people from "../../packs/samples/people.ts";
import proficiencies from "../../packs/training/proficiencies.ts";
import { makeItem } from "../../src/rules/shapes/make.ts";
import { FRAMES, RATES_OF_FIRE, TECHNOLOGIES, WARHEADS } from "../../src/rules/shooting/fields.ts";
import { coreFight, MAX_ROLLS, person } from "../support/core-fight.ts";

const systemsOf = (entries) => entries.map((entry) => makeItem(entry).system);
const valuesOf = (systems, name) => [...new Set(systems.flatMap((system) => system[name] ?? []))].sort();

test("the armoury has one of every kind that the rules tell apart", () => {
  const [ranged, close, worn] = [guns, weapons, protection].map(systemsOf);
  const profiles = ranged.flatMap((system) => Object.values(system.profiles));
  expect(valuesOf(ranged, "frame")).toEqual(FRAMES.toSorted());
  expect(valuesOf(ranged, "technology")).toEqual(TECHNOLOGIES.toSorted());
  expect(valuesOf(ranged, "rateOfFire")).toEqual(RATES_OF_FIRE.toSorted());
  expect(valuesOf(profiles, "warhead")).toEqual(WARHEADS.toSorted());
  expect(valuesOf(close, "kind")).toEqual(["held", "natural", "shield"]);
  expect(valuesOf(worn, "tech")).toEqual(["high", "low", "medium"]);
  const flags = [
    "edged",
    "soft",
    "contact",
    "weightless",
    "range",
    "needsBrace",
    "perBurst",
    "blast",
    "rating",
    "sealed",
  ];
  expect(flags.filter((flag) => ![...ranged, ...close, ...worn, ...profiles].some((system) => system[flag]))).toEqual(
    [],
  );
});

test.each([...guns, ...weapons])("$name has a proficiency that exists, and can hurt someone", (entry) => {
  expect(["", ...proficiencies.map(({ system }) => system.key)]).toContain(makeItem(entry).system.proficiency);
  const table = coreFight([person("Ann", { items: [entry, ...proficiencies] }), person("Bob")], { tracked: true });
  table.attack({ item: entry.name }, { strike: 19 }, MAX_ROLLS);
  expect(table.hurt("Bob")).toBeGreaterThan(0);
});

test.each(people)("$name can use every weapon carried", (actor) => {
  const table = coreFight([actor, person("Bob")], { tracked: true });
  for (const { name } of actor.items.filter(({ type }) => type === "gun" || type === "weapon")) {
    expect(table.preview({ item: name })).toMatchObject({
      refused: undefined,
      blow: { mode: expect.not.stringMatching("wild") },
    });
  }
});
