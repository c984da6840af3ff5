import { describe, expect, test } from "vitest";
import { statOf } from "../../../src/rules/fighter.ts";
import { diceAt, powerFacts } from "../../../src/rules/powers/facts.ts";
import { allPresets } from "../../../src/rules/registry.ts";
import { english } from "../../support/english.ts";
import { fight } from "../../support/fight.ts";
import { brute, cast, mage, person, plate, refusal } from "./actors.js";

test("spell strength rises at levels 3, 7, 10 and 13, for mages alone", () => {
  const at = (level) => statOf(fight([mage({ level })]).fighter("Mage"), "spellStrength");
  expect([2, 3, 6, 7, 9, 10, 12, 13].map(at)).toEqual([0, 1, 1, 2, 2, 3, 3, 4]);
  expect(statOf(fight([person("Cook", { level: 9 })]).fighter("Cook"), "spellStrength")).toBe(0);
});

describe("saves against powers", () => {
  function lantern(script) {
    const table = fight([mage({ level: 6 }), person("Mark")], { tracked: true });
    return { ...table, ...table.play(cast("Moth's Lantern", "Mark"), script), mark: table.actor("Mark") };
  }

  test("a level 6 caster's spell needs 13, and the target's owner rolls", () => {
    const { mark, questions } = lantern({ resist: "roll", save: 13 });
    expect(mark.conditions).toEqual([]);
    expect(questions).toMatchObject([{ by: "Mark", choices: [{ chance: 40 }, { id: "yield" }] }]);
    expect(lantern({ resist: "yield" }).mark.conditions).toEqual(["entranced"]);
  });

  test("on 12 the condition comes, and lasts its two melees", () => {
    const { mark, nextMelee } = lantern({ resist: "roll", save: 12 });
    nextMelee();
    expect(mark.conditions).toEqual(["entranced"]);
    nextMelee();
    expect(mark.conditions).toEqual([]);
  });

  test("psionics ignore spell strength", () => {
    const { play } = fight([mage({ level: 13 }), brute({ psychic: "minor" })]);
    expect(play(cast("White Noise", "Brute"), { duration: 3, save: 12 }).outcome).toEqual(["PowerUsed", "Saves"]);
  });

  test("an area shares one damage roll, which a save halves", () => {
    const within = (_at, feet) => (feet === 15 ? [{ id: "Brute" }, { id: "Other" }] : []);
    const { play, actor } = fight([mage(), brute(), brute({}, "Other")], { within });
    const command = { ...cast("Slag Rain", undefined, { spot: { x: 100, y: 0 } }), origin: { x: 0, y: 0 } };
    const { opening } = play(command, { damage: [5, 5, 5, 5, 5], save: [12, 13] });
    expect([actor("Brute").system.mdc.value, actor("Other").system.mdc.value]).toEqual([175, 188]);
    expect(opening.report.areas).toEqual([{ at: { x: 100, y: 0 }, radius: 15 }]);
    expect(refusal(() => play({ ...command, given: { spot: { x: 301, y: 0 } } }))).toBe("PowerRange");
  });

  test("a ritual around the caster spares them, and needs 16 and the spell strength", () => {
    const within = () => [{ id: "Mage" }, { id: "Brute" }];
    const { play, actor } = fight([mage(), brute()], { within });
    play({ ...cast("Salt Circle"), origin: { x: 0, y: 0 } }, { save: 16 });
    expect([actor("Mage").conditions, actor("Brute").conditions]).toEqual([[], ["terrified"]]);
  });
});

describe("aimed powers", () => {
  test("go through the attack pipeline: range numbers, dodges, armour", () => {
    const { play, item, actor } = fight([mage(), person("Mark", {}, [plate()])]);
    const dart = { ...cast("Cinder Dart", "Mark"), feet: 100 };
    expect(play(dart, { strike: 5 }).outcome).toEqual(["Miss"]);
    expect(play(dart, { strike: 6, defence: "dodgeShot", dodge: 17 }).outcome).toEqual(["Dodged"]);
    play(dart, { strike: 6, defence: "none", damage: [4, 6] });
    expect([item("Mark", "Plate").locations.body.value, actor("Mark").system.sdc.value]).toEqual([70, 18]);
    expect(actor("Mage").system.ppe.value).toBe(185);
  });

  test("keep to their range and number of targets, and show each input once", () => {
    const { play, preview } = fight([mage(), brute(), person("Mark")], { tracked: true });
    expect(refusal(() => play({ ...cast("Cinder Dart", "Brute"), feet: 121 }))).toBe("PowerRange");
    expect(refusal(() => play({ ...cast("Red Thread", "Mark"), feet: 10 }))).toBe("PowerRange");
    const both = { ...cast("Cinder Dart"), targets: [{ id: "Brute" }, { id: "Mark" }] };
    expect(refusal(() => play(both))).toBe("TooManyTargets");
    const inputs = preview(cast("Knuckle of Will", "Brute")).fields.map(({ id }) => id);
    expect(inputs).toEqual([...new Set(inputs)]);
  });
});

test.each([
  ["1D6", "3d6"],
  ["1D4x10+2", "3d4*10+6"],
  ["8", "24"],
  ["2D6-1", "6d6-3"],
])("%s a level is %s at level 3", (amount, formula) => {
  expect(diceAt({ system: { amount, perLevel: true } }, 3)).toBe(formula);
});

describe("a raised field", () => {
  test("takes damage before armour, and passes on only what it cannot hold", () => {
    const { play, actor, item } = fight([mage({}, [plate()])], { options: { knockdown: false } });
    const hit = (damage) => play({ kind: "damage", actor: "Mage", given: { damage } });
    play(cast("Glass Mantle"));
    expect(actor("Mage").system.timers).toEqual([{ condition: "warded", melees: 15 }]);
    hit("30 MD");
    expect([actor("Mage").system.ward.value, item("Mage", "Plate").locations.body.value]).toEqual([10, 80]);
    hit("15 MD");
    expect([actor("Mage").conditions, item("Mage", "Plate").locations.body.value]).toEqual([[], 75]);
  });

  test("can be put on someone else, or on oneself while another is targeted", () => {
    const { play, actor } = fight([mage(), person("Mark")]);
    play(cast("Glass Mantle", "Mark", { onSelf: true }));
    expect([actor("Mage").system.ward.value, actor("Mark").system.ward.value]).toEqual([40, 0]);
    play(cast("Glass Mantle", "Mark"));
    expect(actor("Mark").system.ward.value).toBe(40);
  });
});

test("healing fills hit points first, and ends a coma", () => {
  const hurt = { ...person("Mark", { hp: { value: -2, max: 10 }, sdc: { value: 0, max: 20 } }), conditions: ["coma"] };
  const { play, actor } = fight([mage(), hurt]);
  play(cast("Red Thread", "Mark"), { power: [5, 5, 5] });
  expect(actor("Mark")).toMatchObject({ conditions: [], system: { hp: { value: 10 }, sdc: { value: 3 } } });
});

test("sealed armour holds in all but powers on oneself, until it is opened; it stops nothing from outside", () => {
  const suited = [mage({}, [plate({ sealed: true })]), person("Mark", { autoDefend: true }, [plate({ sealed: true })])];
  const { play, actor } = fight(suited);
  expect(refusal(() => play(cast("White Noise", "Mark")))).toBe("SealedIn");
  expect(refusal(() => play(cast("Wick Light")))).toBe("SealedIn");
  expect(refusal(() => play(cast("Glass Mantle")))).toBe("none");
  play(cast("Moth's Lantern", "Mark", { unsealed: true }), { save: 2 });
  expect(actor("Mark").conditions).toEqual(["entranced"]);
  expect(refusal(() => fight(suited, { options: { sealedArmor: false } }).play(cast("Wick Light")))).toBe("none");
});

describe("ley lines", () => {
  const near = (leyLines, options) => fight([mage(), brute()], { surroundings: { leyLines }, options });

  test.each([
    ["", 80, 6, 25, 8],
    ["leyLine", 120, 6, 25, 12],
    ["nexus", 160, 12, 50, 16],
  ])("at '%s' psionics reach %i ft, deal %i, and raise %i points for %i melees", (site, feet, dealt, field, melees) => {
    const { play, actor } = near(site);
    const knuckle = cast("Knuckle of Will", "Brute");
    play({ ...knuckle, feet }, { strike: 15, damage: [1, 2, 3] });
    expect(actor("Brute").system.mdc.value).toBe(200 - dealt);
    expect(refusal(() => play({ ...knuckle, feet: feet + 1 }))).toBe("PowerRange");
    play(cast("Stubborn Air"));
    expect(actor("Mage").system).toMatchObject({ ward: { value: field }, timers: [{ melees }] });
    expect(refusal(() => play(cast("Headcount")))).toBe(site ? "SenseScrambled" : "none");
  });

  test("spells gain only by option", () => {
    const mantle = (options) => {
      const { play, actor } = near("nexus", options);
      play(cast("Glass Mantle"));
      return actor("Mage").system.ward.value;
    };
    expect([mantle({}), mantle({ leyLinesForMagic: true })]).toEqual([40, 80]);
  });
});

test("a closed hull holds powers in, but they reach the others aboard", () => {
  const aboard = { aboard: { machine: "Crawler" } };
  const crew = [{ actor: "Mage" }, { actor: "Mark" }];
  const crawler = { name: "Crawler", type: "machine", system: { kind: "vehicle", crew } };
  const { play, actor } = fight([mage(aboard), person("Mark", aboard), person("Walker"), crawler]);
  expect(refusal(() => play(cast("Glass Mantle", "Walker")))).toBe("SealedIn");
  expect(refusal(() => play(cast("Glass Mantle", "Mark")))).toBe("none");
  actor("Crawler").system.enclosed = false;
  expect(refusal(() => play(cast("Glass Mantle", "Walker")))).toBe("none");
});

test("a power is summed up at its caster's level, or by the level when it has no caster", () => {
  const { book, fighter } = fight([mage()]);
  const caster = fighter("Mage");
  const facts = (name, who) =>
    powerFacts(
      book,
      caster.items.find((item) => item.name === name),
      who,
    ).map(english);
  expect(facts("Slag Rain", caster)).toEqual([
    "30 P.P.E.",
    "5D6 M.D.",
    "takes 1 melee",
    "300 ft",
    "15 ft radius",
    "save (13+)",
  ]);
  expect(facts("Glass Mantle")).toEqual(["9 P.P.E.", "field of 8 M.D.C. a level", "touch", "lasts 3 melees a level"]);
  expect(facts("White Noise", caster)).toEqual(["8 I.S.P.", "Dazed", "40 ft", "save", "lasts 1D4 melees"]);
});

test("a power of more dice than can be rolled is still summed up", () => {
  const flood = { name: "Flood", type: "power", system: { effect: "damage", amount: "900D6", perLevel: true } };
  const { book, fighter } = fight([person("Mark", { level: 2 }, [flood])]);
  expect(powerFacts(book, fighter("Mark").items[0], fighter("Mark")).map(english)).toContain("900D6 M.D. a level");
});

test.each(allPresets())("under the preset $id, damaging powers hit with and without a strike roll", ({ options }) => {
  const unscripted = (ask) => ask.fallback ?? (ask.sides === 100 ? 30 : Math.ceil(ask.sides * 0.75));
  for (const name of ["Slag Rain", "Cinder Dart"]) {
    const { play, actor } = fight([mage(), brute()], { options });
    play({ ...cast(name, "Brute"), feet: 10 }, {}, { unscripted });
    expect(actor("Brute").system.mdc.value, name).toBeLessThan(200);
  }
});
