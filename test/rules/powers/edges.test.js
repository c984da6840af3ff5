// The edges of powers, saves and recovery: what is refused, what is told, and what happens exactly at a limit.
import { describe, expect, test } from "vitest";
import { STORES } from "../../../packs/powers/stores.ts";
import { statOf } from "../../../src/rules/fighter.ts";
import { progressOf } from "../../../src/rules/powers/concentration.ts";
import { diceAt, powerFacts } from "../../../src/rules/powers/facts.ts";
import { timeOf } from "../../../src/rules/powers/time.ts";
import { full } from "../../support/actors.ts";
import { coreFight, MAX_ROLLS } from "../../support/core-fight.ts";
import { english } from "../../support/english.ts";
import { brute, cast, mage, person, plate } from "./actors.js";

const power = (system) => ({ name: "It", type: "power", system: { cost: 1, range: 50, ...system } });
const study = (system = {}, items = [], { conditions = [], others = [brute()], ...setting } = {}) =>
  coreFight([{ ...mage(system, items), conditions }, ...others], { options: { knockdown: false }, ...setting });
const tracked = { tracked: true };
const draw = (drawMethod, more) => ({ kind: "drawPpe", target: "Brute", given: { drawMethod }, ...more });
const layman = { others: [brute(), person("Cook", { ppe: { value: 0, max: 9 } }, [STORES.drownedBell])] };

// prettier-ignore
test.each([
  [{ kind: "cast", item: "Plate" }, {}, "NoItem"],
  [{ kind: "releasePower" }, {}, "NothingInHand"],
  [{ kind: "abandon" }, {}, "NothingInHand"],
  [{ kind: "declareMagic" }, {}, "NothingToDeclare"],
  [{ kind: "dropWard" }, {}, "NoWard"],
  [{ kind: "horrify" }, {}, "NoHorrorFactor"],
  [draw("consent"), { conditions: ["stunned"] }, "Helpless"],
  [draw("consent", { actor: "Cook" }), layman, "NotAMage"],
  [draw("consent", { target: "Mage" }), {}, "NoSubjects"],
  [draw("covert", { feet: 10 }), {}, undefined],
  [{ kind: "drawStored", item: "Storm Jar" }, { conditions: ["stunned"] }, "Helpless"],
  [{ kind: "drawStored", actor: "Cook", item: "Drowned Bell" }, layman, "NotAMage"],
  [{ kind: "save", given: { save: "coma" } }, { conditions: ["dead"] }, "PastSaving"],
  [{ kind: "askRoll", given: { asked: "skill" } }, {}, "NoSkillsKnown"],
])("%j with %j is refused: %s", (command, setting, cause) => {
  expect(study({}, [plate(), STORES.stormJar], setting).preview(command).cause).toBe(cause);
});

describe("casting", () => {
  test("a power can take the last point, and a free one needs none", () => {
    const cause = (value, cost) => study({ ppe: { value, max: 9 } }, [power({ cost })]).preview(cast("It")).cause;
    expect([cause(5, 5), cause(4, 5), cause(0, 1), cause(-1, 0)]).toEqual([
      undefined,
      "TooLittleEnergy",
      "TooLittleEnergy",
      undefined,
    ]);
  });

  test("the card names it, and tells what it cost, how long it lasts and the save that it allows", () => {
    const { title, steps, outcome, lines } = study().play(cast("Moth's Lantern", "Brute", { silent: true }), {
      save: 1,
    });
    expect([title, steps.join(" ")]).toEqual([
      "Moth's Lantern",
      "Silent Costs SpendsEnergy Lasts AllowsSave Roll.save",
    ]);
    expect([outcome, lines[2].privateTo]).toEqual([["Cast", "FailsSave", "PowerConditionFor"], "Mage"]);
  });

  test("with nobody targeted it names its save; with no effect it only takes hold", () => {
    const outcome = (system, target) => study({}, [power(system)]).play(cast("It", target)).outcome;
    expect([outcome({ save: "negates" }), outcome({}), outcome({}, "Brute")]).toEqual([
      ["Cast", "Saves.WithNumber"],
      ["Cast"],
      ["Cast", "Affected"],
    ]);
    expect([outcome({ condition: "prone" }), outcome({ condition: "lost" })].flat()).toEqual([
      "Cast",
      "PowerCondition",
      "Cast",
      "UnknownCondition",
    ]);
  });

  test("a damaging power gives its condition only when it hits and is not saved against", () => {
    const after = (save, script) => {
      const table = study({}, [power({ effect: "damage", amount: "8", condition: "stressed", save })]);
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

  test("a touch takes the caster's strike bonus; an aimed burst is a blast; several targets share a roll", () => {
    const others = [brute(), brute({}, "Other")];
    const seen = (system, more) =>
      study({ bonuses: { strike: 3 } }, [power({ effect: "damage", ...system })], { others }).preview({
        ...cast("It", "Brute"),
        ...more,
      });
    expect([seen({ range: 0 }).bonus, seen({ range: 1 }, { feet: 1 }).bonus, seen({ radius: 5 }).blow.notes]).toEqual([
      3,
      0,
      { range: 50, blast: 5 },
    ]);
    const table = study({}, [power({ effect: "damage", targets: 0 })], { others, ...tracked });
    table.play({ ...cast("It"), targets: [{ id: "Brute" }, { id: "Other" }] }, { strike: 1 });
    expect(table.left("Mage")).toBe(2);
  });

  test("an area that needs no strike does not penetrate armour", () => {
    const hurt = (radius) => {
      const table = study({}, [power({ effect: "damage", aimed: false, amount: "20", radius })], {
        others: [person("Mark", {}, [plate()])],
      });
      return (table.play(cast("It", "Mark")), table.hurt("Mark"));
    };
    expect([hurt(0), hurt(5)]).toEqual([12, 0]);
  });

  test("an area around the caster includes them only if it helps, and cannot leave sealed armour", () => {
    const around = (system, items = []) =>
      study({}, [power({ selfOnly: true, radius: 10, ...system }), ...items]).preview(cast("It", "Brute"));
    const caught = (system) => around(system).reaches.map(({ target }) => target);
    expect([caught({ effect: "heal" }), caught({ effect: "damage" })]).toEqual([["Mage", "Brute"], ["Brute"]]);
    expect(around({ effect: "heal" }, [plate({ sealed: true })]).cause).toBe("SealedIn");
    expect(around({}, [plate({ sealed: true, locations: { body: { value: 0, max: 1 } } })]).cause).toBeUndefined();
  });

  test("only the centre of an area must be in range, measured from the caster", () => {
    const table = study({}, [power({ radius: 20 })], { others: [brute(), brute({}, "Far")] });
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

  test("a slow spell takes an action to begin, counts down on the card, and can be turned on someone else", () => {
    const table = study({}, [], { ...tracked, others: [brute(), brute({}, "Other")] });
    const progress = () => english(progressOf(table.actor("Mage")) ?? "none");
    expect([progress(), table.play(cast("Sky Anvil", "Brute")).steps, table.left("Mage")]).toEqual([
      "none",
      ["TakesTime", "Costs"],
      2,
    ]);
    const melee = () => [table.nextMelee().steps[0], progress()];
    expect([melee(), melee()].flat()).toEqual([
      "StillCasting",
      "Sky Anvil: 1 melee left",
      "PowerReady",
      "Sky Anvil: ready",
    ]);
    expect(table.play({ kind: "releasePower", target: "Other" }, {}, MAX_ROLLS).blow.target).toBe("Other");
    expect(table.actor("Mage").system.casting).toEqual({ item: "", melees: 0, targets: [] });
  });

  test("its target must still be in range when it is released", () => {
    const table = study({}, [], { ...tracked, within: () => [{ id: "Mage", feet: 0 }, { id: "Brute", feet: 301 }] }); // prettier-ignore
    table.play(cast("Slag Rain", "Brute"));
    table.nextMelee();
    expect(table.preview({ kind: "releasePower", targets: [], origin: { x: 0, y: 0 } }).cause).toBe("PowerRange");
  });

  test("a miss does not trouble a caster, but being stunned or entranced does", () => {
    const casting = () => {
      const table = study({}, [], { ...tracked, others: [brute(), { ...mage(), name: "Rival" }] });
      return (table.play(cast("Slag Rain", "Brute")), table);
    };
    expect(casting().attack({ actor: "Brute", target: "Mage" }, { strike: 1 }).questions).toEqual([]);
    expect(
      casting()
        .play({ ...cast("Moth's Lantern", "Mage"), actor: "Rival" }, { resist: "yield" })
        .outcome.join(" "),
    ).toBe("Cast Yields PowerConditionFor Disrupted");
    const stunned = casting();
    stunned.play({ kind: "condition", given: { condition: "stunned", melees: 2 } });
    expect(stunned.nextMelee().outcome).toContain("Disrupted");
  });

  test("a spell declares a magic melee, psionics a conventional one, and breaking the declaration lifts it", () => {
    const magic = study({}, [], tracked);
    magic.play(cast("Wick Light"));
    expect(magic.preview().cause).toBe("MagicMelee");
    magic.attack({ given: { breakDeclaration: true } }, { strike: 1 });
    const psychic = study({}, [], tracked);
    psychic.play(cast("Headcount"));
    expect([magic.preview().cause, psychic.preview(cast("Wick Light")).cause]).toEqual([
      undefined,
      "ConventionalMelee",
    ]);
  });

  test("an NPC's M.E. counts against disruption, and its listed spell strength stands", () => {
    const npc = (bonuses) => ({ ...mage({ attributes: { me: 26 }, bonuses }), type: "npc" });
    const table = coreFight([npc({ actions: 2, psionics: 9, spellStrength: 4 }), brute()], tracked);
    table.play(cast("Slag Rain", "Brute"));
    expect(table.play({ kind: "damage", given: { damage: "1" } }, { disruption: 99 }).said("Disruption").rate).toBe(3);
    expect(
      [table, coreFight([npc({})]), study({ bonuses: { spellStrength: 1 } })].map(({ fighter }) =>
        statOf(fighter("Mage"), "spellStrength"),
      ),
    ).toEqual([4, 1, 2]);
  });
});

describe("a raised field", () => {
  test("is told as it is raised, holds, is drained or dropped, and is no help in a crash", () => {
    const table = study();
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
    expect(table.actor("Mage")).toMatchObject({ conditions: [], system: { ward: { value: 0, max: 0 } } });
  });
});

test("time is told in the largest unit that divides it", () => {
  expect([3, 4, 6, 480, 5760].map((melees) => english(timeOf(melees)))).toEqual([
    "3 melees",
    "1 minute",
    "6 melees",
    "2 hours",
    "1 day",
  ]);
});

test("a power's summary has its trance, its reach and its duration at the caster's level", () => {
  const facts = (system) => {
    const { book, fighter } = study({}, [power(system)]);
    return powerFacts(book, fighter("Mage").items.at(-1), fighter("Mage")).map(english).slice(1).join(", ");
  };
  expect(facts({ kind: "psionic", level: 9, selfOnly: true, radius: 1 })).toBe("self, 1 ft radius");
  expect(facts({ level: 11, preparation: { amount: "1", unit: "minute" } })).toBe("takes 1 minute, 50 ft");
  expect(facts({ duration: { amount: "2", unit: "minute", perLevel: true } })).toBe("50 ft, lasts 10 minutes");
  expect(diceAt({ system: { amount: "3D6-1D4x2", perLevel: true } }, 2)).toBe("6d6-2d4*2");
});

describe("drawing P.P.E.", () => {
  test("only a sacrifice kills, even someone in a coma, and what does not fit is shown to the mage alone", () => {
    const drawn = (method) => {
      const table = study({}, [], { others: [{ ...brute({ ppe: full(10) }), conditions: ["coma"] }] });
      return { ...table.play(draw(method), { draw: "yes" }), conditions: table.conditions("Brute") };
    };
    expect(drawn("consent")).toMatchObject({
      conditions: ["coma"],
      lines: [{ key: "Line.Surplus", privateTo: "Mage" }],
    });
    expect(drawn("sacrifice")).toMatchObject({
      conditions: ["dead"],
      outcome: ["Drawn", "Dead"],
      title: expect.stringMatching(/sacrifice/i),
    });
  });

  test("outside a fight an NPC can be drawn on unnoticed, up to the limit set, and what is over lasts one spell", () => {
    const table = study({}, [], { others: [brute({ ppe: full(40) })] });
    const { questions } = table.play(
      { ...draw("covert"), given: { drawMethod: "covert", drawLimit: 5 } },
      { draw: "yes", save: 1 },
    );
    expect([questions[0].fallback, table.actor("Mage").system.surplus]).toEqual(["yes", 5]);
    expect([table.play(cast("Wick Light")).said("SurplusFades").lost, table.actor("Mage").system.surplus]).toEqual([
      4, 0,
    ]);
  });

  test("an emptied artifact is spent", () => {
    const table = study({}, [STORES.drownedBell]);
    const { title } = table.play({ kind: "drawStored", item: "Drowned Bell", given: { drawAmount: 120 } });
    expect([title, table.item("Mage", "Drowned Bell").battery.kind]).toEqual(["Drowned Bell", "spent"]);
  });
});

describe("saves", () => {
  const mark = (system, items) =>
    coreFight([person("Mark", system, items), { ...person("Late"), conditions: ["dead"] }]);
  const save = (given, script) => mark().play({ kind: "save", given }, script);

  test("spell strength and the situation move the number", () => {
    const given = { save: "magic", spellStrength: 2, saveModifier: 1 };
    expect([13, 12].map((roll) => save(given, { save: roll }).outcome[0])).toEqual(["Saves", "FailsSave"]);
    expect(
      [save(given, { save: 1 }).title, save({ save: "perception" }, { save: 1 }).title].map((title) =>
        /save/i.test(title),
      ),
    ).toEqual([true, false]);
  });

  test("a save against coma by someone awake is only made or failed", () => {
    expect([15, 16].map((roll) => save({ save: "coma" }, { coma: [roll, roll] }).outcome[0])).toEqual([
      "ComaSaved",
      "ComaFailed",
    ]);
  });

  test("a roll that is asked for shows its chance, cannot be declined, and is not made by the dead", () => {
    const ask = (table, given, target = "Mark") => table.play({ kind: "askRoll", target, given }, {}, MAX_ROLLS);
    const chances = (bonus) => ask(mark({ bonuses: { poison: bonus } }), { asked: "poison" }).questions[0].choices;
    expect(
      [-9, -1, 0, 19].map((bonus) =>
        chances(bonus)
          .map(({ chance, hint }) => `${hint.data.bonus} ${chance}`)
          .join(),
      ),
    ).toEqual(["-9 0", "-1 30", "+0 35", "+19 100"]);
    expect(ask(mark(), { asked: "poison" }, "Late")).toMatchObject({
      outcome: ["Dead"],
      title: expect.stringContaining("14"),
    });

    const doctor = mark({}, [{ name: "Doctor", type: "skill", system: { base: 60, secondBase: 50 } }, { name: "Cook", type: "skill" }]); // prettier-ignore
    const chance = (given) =>
      ask(doctor, { asked: "skill", askedSkill: "Doctor", ...given }).questions[0].choices[0].chance;
    expect(
      [{}, { secondRating: true, percentModifier: 5 }, { percentModifier: 90 }, { percentModifier: -90 }].map(chance),
    ).toEqual([60, 55, 100, 0]);
    expect(
      doctor.preview({ kind: "askRoll", target: "Mark", given: { asked: "skill", askedSkill: "Cook" } }).ids,
    ).not.toContain("secondRating");
  });

  test("horror names its number, cannot be declined, and cancels any bonus to initiative", () => {
    const table = coreFight([brute({ horrorFactor: 13 }), person("Mark", { bonuses: { initiative: 4 } })]);
    const { outcome, offered } = table.play({ kind: "horrify", target: "Mark" }, { resist: "roll", save: 1 });
    expect([outcome, offered, statOf(table.fighter("Mark"), "initiative")]).toEqual([
      ["Saves.WithNumber", "FailsSave", "Horrified"],
      ["roll"],
      -20,
    ]);
    expect(table.attack({}, { strike: 1 }).steps).toContain("Frozen");
  });
});

describe("recovery", () => {
  const hurt = { hp: { value: 1, max: 40 }, sdc: { value: 0, max: 40 }, ppe: { value: 0, max: 999 } };
  const mark = (system, conditions = [], setting = {}) =>
    coreFight([{ ...person("Mark", { ...hurt, ...system }), conditions }], setting);
  const days = (count, care = "firstAid") => ({ kind: "recuperate", given: { days: count, care } });

  test("an hour's meditation is an hour's sleep to a mage and two to a psychic, and nobody meditates in a coma", () => {
    const rested = (...setup) => mark(...setup).play({ kind: "rest", given: { manner: "meditate", hours: 3 } });
    const hours = (system) => rested(system).said("Meditates")?.count;
    expect([{ traits: ["mage"] }, { psychic: "minor" }, { isp: full(1) }, {}].map(hours)).toEqual([3, 6, 6, undefined]);
    expect(rested({ traits: ["mage"] }, ["coma"])).toMatchObject({
      steps: ["Sleeps"],
      title: "Meditation: 3 hours",
      result: "+15 P.P.E.",
    });
  });

  test("rest ends exertion, a trance and drawn P.P.E., and says when nothing is regained", () => {
    const table = coreFight([{ ...person("Mark", { exertion: 3, surplus: 4 }), conditions: ["trance"] }]);
    expect(table.play({ kind: "rest" }).outcome).toEqual(["RegainsNothing"]);
    expect(table.actor("Mark")).toMatchObject({ conditions: [], system: { exertion: 0, surplus: 0 } });
  });

  test("a day has eight hours' sleep and runs timers down, but heals nobody in a coma", () => {
    const table = mark({ hp: { value: 0, max: 40 }, timers: [{ condition: "invisible", melees: 11_521 }] }, [
      "coma",
      "invisible",
    ]);
    expect(table.play(days(2)).steps).toEqual(["NoHealingInComa"]);
    expect(table.actor("Mark").system).toMatchObject({ hp: { value: 0 }, ppe: { value: 80 }, timers: [{ melees: 1 }] });
  });

  test("a doctor's days are counted only while their patient is hurt and in their care", () => {
    const counted = (system, care) => {
      const table = mark({ daysInCare: 5, ...system });
      return [table.play(days(1, care)).said("Recuperates").life, table.actor("Mark").system.daysInCare].join();
    };
    expect([
      counted({}, "doctor"),
      counted({}, "firstAid"),
      counted({ hp: full(9) }, "doctor"),
      counted({ hp: full(9), sdc: full(9) }, "doctor"),
    ]).toEqual(["4,6", "2,0", "4,6", "4,0"]);
  });

  test("regeneration ends a coma once there is a point of life, and does nothing for the dead or the whole", () => {
    const melee = (system, conditions) =>
      mark({ regeneration: { amount: "1D4" }, ...system }, conditions, tracked).nextMelee();
    const at = (value) => melee({ hp: { value, max: 9 } }, ["coma"]).outcome.includes("ComesRound");
    expect([at(-2), at(-1)]).toEqual([false, true]);
    const steps = [melee({}), melee({}, ["dead"]), melee({ hp: full(9), sdc: full(9) })].map(
      ({ said }) => said("Regenerates")?.points,
    );
    expect(steps).toEqual([2, undefined, undefined]);
  });

  test("it counts whole periods, and rounds their average down", () => {
    const table = mark({ regeneration: { amount: "1D4", unit: "hour" } });
    expect(table.play({ kind: "wait", given: { minutes: 239 } }).said("Regenerates").points).toBe(7);
  });

  test("healing does nothing for the dead", () => {
    const table = study({}, [], { others: [{ ...person("Mark", hurt), conditions: ["dead"] }] });
    expect(table.play(cast("Red Thread", "Mark"), {}, MAX_ROLLS).outcome).toEqual(["Cast", "RegainsNothing"]);
  });

  test("a repair can take the last credit, costs 10 for an S.D.C., and is free with a skill that fits", () => {
    const skills = [{ category: "mechanical" }, { category: "domestic" }, { category: "military", base: 0 }];
    const items = [
      plate({ scale: "sdc", locations: { body: { value: 7, max: 9 } } }),
      ...skills.map((system) => ({ name: system.category, type: "skill", system })),
    ];
    const table = () => coreFight([person("Mark", { credits: 20 }, items)]);
    const repair = { kind: "repairItem", item: "Plate" };
    expect(table().preview(repair).open("repairer")).toEqual(["", "mechanical"]);
    expect(table().play(repair)).toMatchObject({
      outcome: ["PointsRepaired", "RepairPrice"],
      title: expect.stringContaining("Plate"),
      result: expect.stringContaining("20"),
    });
    expect(table().play({ ...repair, given: { repairer: "mechanical" } }, { repair: 1 }).outcome).toEqual([
      "PointsRepaired",
    ]);
  });
});
