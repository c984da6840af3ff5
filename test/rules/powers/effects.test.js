import { describe, expect, test } from "vitest";
import { STORES } from "../../../packs/powers/stores.ts";
import { statOf } from "../../../src/rules/fighter.ts";
import { diceAt } from "../../../src/rules/powers/figures.ts";
import { allPresets } from "../../../src/rules/registry.ts";
import { MAX_ROLLS } from "../../support/core-fight.ts";
import { fight } from "../../support/fight.ts";
import { brute, cast, mage, mageFight, person, plate, power, refusal, TRACKED } from "./actors.js";

const WOUNDS = { hp: { value: 1, max: 40 }, sdc: { value: 0, max: 40 }, ppe: { value: 0, max: 999 } };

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

  test("with nobody targeted it names its save; with no effect it only takes hold", () => {
    const outcome = (system, target) => mageFight({}, [power(system)]).play(cast("It", target)).outcome;
    expect([outcome({ save: "negates" }), outcome({}), outcome({}, "Brute")]).toEqual([
      ["Cast", "Saves.WithNumber"],
      ["Cast"],
      ["Cast", "Affected"],
    ]);
    expect([outcome({ condition: "prone" }, "Brute"), outcome({ condition: "lost" })].flat()).toEqual([
      "Cast",
      "PowerCondition",
      "Cast",
      "UnknownCondition",
    ]);
  });

  test("a damaging power gives its condition only when it hits and is not saved against", () => {
    const after = (save, script) => {
      const table = mageFight({}, [power({ effect: "damage", amount: "8", condition: "stressed", save })]);
      table.play(cast("It", "Brute"), script);
      return [table.hurt("Brute"), ...table.conditions("Brute")].join();
    };
    const saved = { strike: 15, save: 20 };
    expect([
      after("none", { strike: 15 }),
      after("none", { strike: 1 }),
      after("halves", saved),
      after("negates", saved),
    ]).toEqual(["8,stressed", "0", "4", "0"]);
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

  test("a touch takes the caster's strike bonus; an aimed burst is a blast; several targets share a roll", () => {
    const others = [brute(), brute({}, "Other")];
    const seen = (system, more) =>
      mageFight({ bonuses: { strike: 3 } }, [power({ effect: "damage", ...system })], { others }).preview({
        ...cast("It", "Brute"),
        ...more,
      });
    expect([seen({ range: 0 }).bonus, seen({ range: 1 }, { feet: 1 }).bonus, seen({ radius: 5 }).blow.notes]).toEqual([
      3,
      0,
      { range: 50, blast: 5 },
    ]);
    const table = mageFight({}, [power({ effect: "damage", targets: 0 })], { others, ...TRACKED });
    table.play({ ...cast("It"), targets: [{ id: "Brute" }, { id: "Other" }] }, { strike: 1 });
    expect(table.left("Mage")).toBe(2);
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

const fieldOn = ({ system }) =>
  system.running.reduce((sum, { effects: { field } }) => sum + field.amount - field.lost, 0);

describe("a raised field", () => {
  test("takes damage before armour, and passes on only what it cannot hold", () => {
    const { play, actor, item } = fight([mage({}, [plate()])], { options: { knockdown: false } });
    const hit = (damage) => play({ kind: "damage", actor: "Mage", given: { damage } });
    play(cast("Glass Mantle"));
    expect(actor("Mage").system.running).toMatchObject([{ name: "Glass Mantle", melees: 15 }]);
    hit("30 MD");
    expect([fieldOn(actor("Mage")), item("Mage", "Plate").locations.body.value]).toEqual([10, 80]);
    hit("15 MD");
    expect([actor("Mage").conditions, item("Mage", "Plate").locations.body.value]).toEqual([[], 75]);
  });

  test("can be put on someone else, or on oneself while another is targeted", () => {
    const { play, actor } = fight([mage(), person("Mark")]);
    play(cast("Glass Mantle", "Mark", { onSelf: true }));
    expect([fieldOn(actor("Mage")), fieldOn(actor("Mark"))]).toEqual([40, 0]);
    play(cast("Glass Mantle", "Mark"));
    expect(fieldOn(actor("Mark"))).toBe(40);
  });

  test("is told as it is raised, holds, is drained or dropped, and is no help in a crash", () => {
    const table = mageFight();
    const hit = (damage, hazard = "hit") => table.play({ kind: "damage", given: { damage, hazard } });
    const raised = table.play(cast("Stubborn Air"));
    expect([raised.outcome, raised.said("PowerPoints")]).toEqual([["PowerUsed", "Warded"], { amount: 25 }]);
    const held = hit("24 M.D.");
    expect([held.outcome, held.said("FieldTakes").left, (hit("3", "collision"), table.hurt("Mage"))]).toEqual([
      ["Damage", "FieldHolds"],
      1,
      3,
    ]);
    expect(hit("1 M.D.").outcome).toEqual(["Damage", "FieldDrained"]);
    table.play(cast("Stubborn Air"));
    expect(table.play({ kind: "dropWard" }).result).toContain("Stubborn Air");
    expect(table.actor("Mage")).toMatchObject({ conditions: [], system: { running: [] } });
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
    expect(actor("Mage").system).toMatchObject({ running: [{ melees, effects: { field: { amount: field } } }] });
    expect(refusal(() => play(cast("Headcount")))).toBe(site ? "SenseScrambled" : "none");
  });

  test("spells gain only by option", () => {
    const mantle = (options) => {
      const { play, actor } = near("nexus", options);
      play(cast("Glass Mantle"));
      return fieldOn(actor("Mage"));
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

test.each(allPresets())("under the preset $id, damaging powers hit with and without a strike roll", ({ options }) => {
  const unscripted = (ask) => ask.fallback ?? (ask.sides === 100 ? 30 : Math.ceil(ask.sides * 0.75));
  for (const name of ["Slag Rain", "Cinder Dart"]) {
    const { play, actor } = fight([mage(), brute()], { options });
    play({ ...cast(name, "Brute"), feet: 10 }, {}, { unscripted });
    expect(actor("Brute").system.mdc.value, name).toBeLessThan(200);
  }
});

// prettier-ignore
test.each([
  [{ kind: "dropWard" }, {}, "NoWard"],
])("%j with %j is refused: %s", (command, setting, cause) => {
  expect(mageFight({}, [plate(), STORES.stormJar], setting).preview(command).cause).toBe(cause);
});

test("healing does nothing for the dead", () => {
  const table = mageFight({}, [], { others: [{ ...person("Mark", WOUNDS), conditions: ["dead"] }] });
  expect(table.play(cast("Red Thread", "Mark"), {}, MAX_ROLLS).outcome).toEqual(["Cast", "RegainsNothing"]);
});

describe("areas", () => {
  test("an area that needs no strike does not penetrate armour", () => {
    const hurt = (radius) => {
      const table = mageFight({}, [power({ effect: "damage", aimed: false, amount: "20", radius })], {
        others: [person("Mark", {}, [plate()])],
      });
      return (table.play(cast("It", "Mark")), table.hurt("Mark"));
    };
    expect([hurt(0), hurt(5)]).toEqual([12, 0]);
  });

  test("an area around the caster includes them only if it helps, and cannot leave sealed armour", () => {
    const around = (system, items = []) =>
      mageFight({}, [power({ selfOnly: true, radius: 10, ...system }), ...items]).preview(cast("It", "Brute"));
    const caught = (system) => around(system).reaches.map(({ target }) => target);
    expect([caught({ effect: "heal" }), caught({ effect: "damage" })]).toEqual([["Mage", "Brute"], ["Brute"]]);
    expect(around({ effect: "heal" }, [plate({ sealed: true })]).cause).toBe("SealedIn");
    expect(around({}, [plate({ sealed: true, locations: { body: { value: 0, max: 1 } } })]).cause).toBeUndefined();
  });

  test("only the centre of an area must be in range, measured from the caster", () => {
    const table = mageFight({}, [power({ radius: 20 })], { others: [brute(), brute({}, "Far")] });
    const targets = [{ id: "Brute", feet: 50.9 }, { id: "Far", feet: 70 }]; // prettier-ignore
    expect(table.preview({ ...cast("It"), targets }).cause).toBeUndefined();
    const atSpot = (x) =>
      table.preview({
        kind: "cast",
        item: "It",
        targets: [],
        origin: { x: 100, y: 100 },
        given: { spot: { x, y: 140 } },
      }).cause;
    expect([atSpot(130), atSpot(132)]).toEqual([undefined, "PowerRange"]);
  });
});
