import { describe, expect, test } from "vitest";
import { STORES } from "../../packs/powers/stores.ts";
import { statOf } from "../../src/rules/fighter.ts";
import { coreFight, MAX_ROLLS } from "../support/core-fight.ts";
import { fight } from "../support/fight.ts";
import { brute, mageFight, person, plate, refusal } from "./powers/actors.js";

const save = (id, given) => ({ kind: "save", actor: "Mark", given: { save: id, ...given } });

const markAndCorpse = (system, items) =>
  coreFight([person("Mark", system, items), { ...person("Late"), conditions: ["dead"] }]);
const rollSave = (given, script) => markAndCorpse().play({ kind: "save", given }, script);

test.each([
  ["poison", {}, 14],
  ["nonLethalPoison", {}, 16],
  ["drugs", {}, 15],
  ["insanity", {}, 12],
  ["magic", {}, 12],
  ["ritual", {}, 16],
  ["psionics", {}, 15],
  ["psionics", { psychic: "minor" }, 12],
  ["psionics", { psychic: "major" }, 12],
  ["psionics", { psychic: "master" }, 10],
  ["magic", { attributes: { pe: 22 } }, 8],
  ["drugs", { attributes: { pe: 22 } }, 11],
  ["insanity", { attributes: { me: 26 } }, 6],
])("a save against %s by %j needs a die of %i", (id, system, die) => {
  const { play } = fight([person("Mark", system)]);
  expect(play(save(id), { save: die }).outcome).toEqual(["Saves"]);
  expect(play(save(id), { save: die - 1 }).outcome).toEqual(["FailsSave"]);
});

test("perception is rolled against the GM's number", () => {
  const { play } = fight([person("Mark", { bonuses: { perception: 2 } })]);
  const look = (die) => play(save("perception", { perceptionNumber: 14 }), { save: die }).outcome;
  expect([...look(12), ...look(11)]).toEqual(["Notices", "NoticesNothing"]);
});

describe("horror", () => {
  const scare = { kind: "horrify", actor: "Brute", target: "Mark" };
  const scene = () => fight([person("Mark"), brute({ horrorFactor: 13 })], { tracked: true });

  test("failing costs the initiative, an action and the defence against one attack", () => {
    const { play, actor } = scene();
    actor("Mark").melee.initiative = 17;
    expect(play(scare, { resist: "roll", save: 13 }).outcome).not.toContain("Horrified");
    play(scare, { resist: "roll", save: 12 });
    expect(actor("Mark").melee).toMatchObject({ initiative: 0, now: { lost: 1 } });
    const blow = () => play({ kind: "attack", actor: "Brute", target: "Mark" }, { strike: 10 }, { unscripted: first });
    const first = (ask) => (ask.choices ? "none" : Math.min(ask.sides, 50));
    expect([blow().questions.length, blow().questions.length]).toEqual([0, 1]);
  });

  test("failing before the fight takes effect in its first melee only", () => {
    const { play, actor, nextMelee } = scene();
    actor("Mark").conditions.push("horrified");
    play({ kind: "newMelee", targets: [{ id: "Mark" }, { id: "Brute" }] }, { initiative: [20, 1] });
    expect(actor("Mark").melee).toMatchObject({ initiative: 0, now: { lost: 1 } });
    nextMelee({ initiative: [20, 1] });
    expect(actor("Mark").melee).toMatchObject({ initiative: 20, now: { lost: 0 } });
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

test("two rolls in three, by care and P.E., end a coma", () => {
  const patient = { ...person("Mark", { hp: { value: -4, max: 20 }, attributes: { pe: 20 } }), conditions: ["coma"] };
  const { play, actor } = fight([patient]);
  const treat = (coma) => play(save("coma", { care: "doctor" }), { coma }).outcome;
  expect([...treat([61, 61]), ...treat([60, 61, 61])]).toEqual(["StaysInComa", "StaysInComa"]);
  expect(treat([61, 60, 60])).toEqual(["ComesRound"]);
  expect(actor("Mark")).toMatchObject({ conditions: [], system: { hp: { value: 1 } } });
});

describe("the GM asks for a roll", () => {
  const climb = { name: "Climb", type: "skill", system: { base: 40 } };
  const { play } = fight([person("A", {}, [climb]), person("B")]);
  const ask = (given) => ({ kind: "askRoll", targets: [{ id: "A" }, { id: "B" }], given });

  test("each owner answers for a save", () => {
    const { outcome, questions } = play(ask({ asked: "poison" }), { resist: ["roll", "roll"], save: [14, 13] });
    expect(outcome).toEqual(["Saves", "FailsSave"]);
    expect(questions.map(({ by }) => by)).toEqual(["A", "B"]);
  });

  test("a skill is rolled by those who have it", () => {
    const command = ask({ asked: "skill", askedSkill: "Climb", percentModifier: -10 });
    expect(play(command, { answer: "roll", skill: 30 }).outcome).toEqual(["SkillPassed", "SkillUnknown"]);
    expect(play(command, { answer: "roll", skill: 31 }).outcome).toEqual(["SkillFailed", "SkillUnknown"]);
  });

  test("somebody must be chosen", () => {
    expect(refusal(() => play({ kind: "askRoll" }))).toBe("NobodyChosen");
  });

  test("a roll that is asked for shows its chance, cannot be declined, and is not made by the dead", () => {
    const ask = (table, given, target = "Mark") => table.play({ kind: "askRoll", target, given }, {}, MAX_ROLLS);
    const chances = (bonus) =>
      ask(markAndCorpse({ bonuses: { poison: bonus } }), { asked: "poison" }).questions[0].choices;
    expect(
      [-9, -1, 0, 19].map((bonus) =>
        chances(bonus)
          .map(({ chance, hint }) => `${hint.data.bonus} ${chance}`)
          .join(),
      ),
    ).toEqual(["-9 0", "-1 30", "+0 35", "+19 100"]);
    expect(ask(markAndCorpse(), { asked: "poison" }, "Late")).toMatchObject({
      outcome: ["Dead"],
      title: expect.stringContaining("14"),
    });

    const doctor = markAndCorpse({}, [{ name: "Doctor", type: "skill", system: { base: 60, secondBase: 50 } }, { name: "Cook", type: "skill" }]); // prettier-ignore
    const chance = (given) =>
      ask(doctor, { asked: "skill", askedSkill: "Doctor", ...given }).questions[0].choices[0].chance;
    expect(
      [{}, { secondRating: true, percentModifier: 5 }, { percentModifier: 90 }, { percentModifier: -90 }].map(chance),
    ).toEqual([60, 55, 100, 0]);
    expect(
      doctor.preview({ kind: "askRoll", target: "Mark", given: { asked: "skill", askedSkill: "Cook" } }).ids,
    ).not.toContain("secondRating");
  });
});

// prettier-ignore
test.each([
  [{ kind: "horrify" }, {}, "NoHorrorFactor"],
  [{ kind: "save", given: { save: "coma" } }, { conditions: ["dead"] }, "PastSaving"],
  [{ kind: "askRoll", given: { asked: "skill" } }, {}, "NoSkillsKnown"],
])("%j with %j is refused: %s", (command, setting, cause) => {
  expect(mageFight({}, [plate(), STORES.stormJar], setting).preview(command).cause).toBe(cause);
});

test("spell strength and the situation move the number", () => {
  const given = { save: "magic", spellStrength: 2, saveModifier: 1 };
  expect([13, 12].map((roll) => rollSave(given, { save: roll }).outcome[0])).toEqual(["Saves", "FailsSave"]);
  expect(
    [rollSave(given, { save: 1 }).title, rollSave({ save: "perception" }, { save: 1 }).title].map((title) =>
      /save/i.test(title),
    ),
  ).toEqual([true, false]);
});

test("a save against coma by someone awake is only made or failed", () => {
  expect([15, 16].map((roll) => rollSave({ save: "coma" }, { coma: [roll, roll] }).outcome[0])).toEqual([
    "ComaSaved",
    "ComaFailed",
  ]);
});
