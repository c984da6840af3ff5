import { describe, expect, test } from "vitest";
import { categoriesOf } from "../../../src/rules/advancement/catalogue.ts";
import { nameNotes } from "../../../src/rules/advancement/name-notes.ts";
import { isCalled } from "../../../src/rules/advancement/names.ts";
import { derive } from "../../../src/rules/engine/derive.ts";
import { total } from "../../../src/rules/message.ts";
import { rulebook } from "../../../src/rules/registry.ts";
import { makeActor, makeItem } from "../../../src/rules/shapes/make.ts";
import { FIREARM_BONUSES, isProficient, proficiencyTerms } from "../../../src/rules/skills/proficiency.ts";
import { skillOf } from "../../../src/rules/skills/rating.ts";
import { english } from "../../support/english.ts";
import { problemsOf, recruit, SHIPPED, shipped, useEnglish } from "./new-character.js";

useEnglish();

const fighterWith = (items, type = "character") => derive(rulebook({}), makeActor({ name: "Ann", type, items }));

describe("a weapon's proficiency", () => {
  const byHand = (name) => ({ name, type: "proficiency", system: { ladders: FIREARM_BONUSES } });
  const aiming = (proficiency, known, type) => {
    const gun = makeItem({ name: "Gun", type: "gun", system: { proficiency } });
    const fighter = fighterWith(known, type);
    return [isProficient(fighter, gun), total(proficiencyTerms(fighter, gun, "aimed"))];
  };

  test.each(["Energy Rifle", "energy rifles", "W.P. Energy Rifle", "WP E-Rifle", "energyRifle"])(
    "may be %j",
    (typed) => {
      for (const known of [shipped("W.P. Energy Rifle"), byHand("W.P. Energy Rifle"), byHand("Energy Rifle")])
        expect(aiming(typed, [known])).toEqual([true, 3]);
      expect(aiming(typed, [shipped("W.P. Energy Pistol"), shipped("W.P. Heavy Energy Weapons")])).toEqual([false, 0]);
    },
  );

  test("each shipped key finds a hand-made proficiency of the shipped name, and no other", () => {
    const all = SHIPPED.filter(({ type }) => type === "proficiency");
    for (const { name, system } of all)
      expect(all.map((each) => each.name).filter((each) => isCalled(makeItem(byHand(each)), system.key))).toEqual([
        name,
      ]);
  });

  test("left blank, it costs nothing, and helps only an NPC or someone with the usual one", () => {
    expect(aiming("", [])).toEqual([true, 0]);
    expect(aiming("", [shipped("W.P. Revolver")])).toEqual([true, 0]);
    expect(aiming("", [shipped("W.P. Energy Rifle")])).toEqual([true, 3]);
    expect(aiming("", [], "npc")).toEqual([true, 3]);
  });

  test("a typing error is pointed out, with what was probably meant", () => {
    const gun = makeItem({ name: "Gun", type: "gun", system: { proficiency: "Enrgy Rifle" } });
    expect(nameNotes(gun, SHIPPED).map(english)).toEqual([
      "No proficiency is called “Enrgy Rifle”. Did you mean W.P. Energy Rifle?",
    ]);
  });
});

test("no two shipped skills answer to one name, and the shipped races and classes name nothing in vain", () => {
  const learned = SHIPPED.filter((item) => categoriesOf(item).length);
  for (const { name } of learned)
    expect(learned.filter((item) => isCalled(item, name)).map((item) => item.name)).toEqual([name]);
  expect(SHIPPED.flatMap((item) => nameNotes(item, SHIPPED))).toEqual([]);
});

test("the rules find a hand-made skill by its name", () => {
  const fighter = fighterWith(["Detect Concealment", "Pilot: Hovercraft"].map((name) => ({ name, type: "skill" })));
  expect(["detectConcealment", "hoverCraft", "sniper"].map((key) => skillOf(fighter, key)?.name)).toEqual([
    "Detect Concealment",
    "Pilot: Hovercraft",
    undefined,
  ]);
});

describe("a class's skills as books print them", () => {
  const taught = (names) => recruit({ career: { skills: { one: { names } } } });
  const learnedIn = (plan) => plan.items.filter((item) => categoriesOf(item).length);

  test.each([
    ["Language: Dragonese", "Language: Dragonese", 0],
    ["Literacy (Euro)", "Literacy: Euro", 0],
    ["Basic Math", "Mathematics: Basic", 0],
    ["Math: Advanced (+15%)", "Mathematics: Advanced", 15],
    ["Pilot Hover Craft", "Hover Craft", 0],
    ["Pilot: Hovercraft +10%", "Hover Craft", 10],
    ["Lore: Demon and Monster", "Lore: Demons & Monsters", 0],
    ["WP Energy Rifle", "W.P. Energy Rifle", undefined],
    ["W.P. Paired Weapons", "Paired Weapons", 0],
    ["Hand to Hand Expert", "Hand to Hand: Expert", undefined],
  ])("%s", (printed, name, bonus) => {
    const plan = taught(printed).plan();
    expect(learnedIn(plan).map((item) => [item.name, item.system.bonus])).toEqual([[name, bonus]]);
    expect(plan.notes).toEqual([]);
  });

  test("a printed percentage is the base, and 'two of choice' is two picks", () => {
    expect(learnedIn(taught("Language: Native at 98%").plan())[0].system).toMatchObject({
      subject: "Native",
      base: 98,
    });
    for (const [printed, entry] of [
      ["W.P.: two of choice", "W.P. Sword"],
      ["Language: two of choice (+10%)", "Language"],
    ]) {
      const [slot] = taught(printed).plan().slots;
      expect([slot.count, slot.bonusFor(shipped(entry)) !== undefined]).toEqual([2, true]);
    }
  });

  test("a guess and a miss are each reported once", () => {
    expect(problemsOf(taught("Wilderness Survivel").plan(), "note")).toEqual([
      "“Wilderness Survivel” is taken to mean Wilderness Survival.",
    ]);
    expect(taught("Yodelling").plan().notes.map(english)).toEqual([
      "Nothing in the world or its compendia matches “Yodelling”, so it is left out.",
    ]);
  });
});

describe("a class's kit", () => {
  const KNIFE = { name: "Knife", type: "weapon" };
  const packed = (equipment, extra = [KNIFE]) => recruit({ career: { equipment }, extra });
  const carried = (wren) =>
    wren.plan().items.flatMap(({ name, system }) => (system.quantity ? `${system.quantity} ${name}` : []));

  test.each([
    ["2 knives", ["2 Knife"]],
    ["Two knives, and a knife.", ["3 Knife"]],
    ["knife x4; Levy Rifle (2)", ["4 Knife", "2 Levy Rifle"]],
    ["1D4 Thistle Grenades", ["3 Thistle Grenades"]],
    ["Shim Knives", ["6 Shim Knives"]],
    ["Levy Rifle or Rattler", ["1 Levy Rifle"]],
    ["3 canteens, 50 ft rope, rifle sling", ["3 Canteens", "1 50 ft rope", "1 Rifle sling"]],
  ])("%s", (equipment, expected) => expect(carried(packed(equipment))).toEqual(expected));

  test("the player chooses among alternatives", () => {
    const wren = packed("Levy Rifle or 2 knives");
    const [{ id, options }] = wren.plan().kit;
    wren.pick(id, options[1].id);
    expect(carried(wren)).toEqual(["2 Knife"]);
  });

  test("a kind of weapon offers each of that kind", () => {
    const wren = packed("2 knives, energy pistol of choice", []);
    expect(wren.plan().kit.map(({ options }) => options.map(({ item }) => item.name))).toEqual([
      ["Shim Knives", "Heirloom Carver", "Hummer Knife"],
      ["Glowworm Laser Pistol", "Thunderpup Ion Pistol"],
    ]);
    expect(carried(wren)).toEqual(["2 Shim Knives", "1 Glowworm Laser Pistol"]);
  });
});
