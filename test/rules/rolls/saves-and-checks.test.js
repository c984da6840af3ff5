import { describe, expect, test } from "vitest";
import { capacityOf, paceOf } from "../../../src/rules/checks/measures.ts";
import { total } from "../../../src/rules/message.ts";
import { allPresets } from "../../../src/rules/registry.ts";
import { saveNamed, savesOf, termsToSave } from "../../../src/rules/saves/saves.ts";
import { coreFight, person } from "../../support/core-fight.ts";
import { against, charm, ticked } from "./rows.js";

const alone = (system, options) => coreFight([person("Ann", system)], { options });
const MERCURY = allPresets().find(({ id }) => id === "mercury").options;

test.each([
  ["mindControl", { save: "mindControl" }],
  [" MIND control ", { save: "mindControl" }],
  ["Spell", { save: "magic" }],
  ["Lethal poison", { save: "poison" }],
  ["non-lethal poison", { save: "nonLethalPoison" }],
  ["Save vs. Horror Factor 13", { save: "horror", needs: 13 }],
  ["Radiation (16+)", { save: "Radiation", needs: 16 }],
  ["Virus X9", { save: "Virus X9" }],
  ["constructor", { save: "constructor" }],
  ["", { save: "magic" }],
  ["15", { save: "magic", needs: 15 }],
])("the save named “%s”", (text, expected) => expect(saveNamed(text)).toEqual(expected));

test.each([
  [{ save: "mindControl" }, {}, 15],
  [{ save: "mindControl" }, { psychic: "master", attributes: { me: 18 }, bonuses: { mindControl: 3 } }, 5],
  [{ save: "possession" }, { bonuses: { possession: 2, psionics: 5 } }, 13],
  [{ save: "disease" }, { attributes: { pe: 22 } }, 10],
  [{ save: "pain" }, { items: [charm(["save", 4, { subject: "Pain" }])] }, 10],
  [{ save: "lf-other", saveName: "radiation" }, {}, 14],
  [{ save: "lf-other", saveName: "radiation 17" }, { items: [charm(["save", 2, { subject: "Radiation" }])] }, 15],
  [{ save: "Radiation", saveNumber: 10 }, { items: [charm(["save", 2, { subject: "Radiation" }])] }, 8],
  [{ save: "lf-other", saveName: "Ritual" }, {}, 16],
  [{ save: "magic", "tick-holyground": true }, { items: [charm(["magic", 5, ticked("Holy ground")])] }, 7],
])("the save %j, by %j, needs a die of %i", (given, system, die) => {
  const { play } = alone(system);
  const outcomes = [die, die - 1].flatMap((save) => play({ kind: "save", given }, { save }).outcome);
  expect(outcomes).toEqual(["Saves", "FailsSave"]);
});

test("a save with no name is refused", () => {
  expect(alone().preview({ kind: "save", given: { save: "lf-other", saveName: " " } }).cause).toBe("NoSaveName");
});

describe("the sheet's saves", () => {
  function bonuses(...rows) {
    const table = alone({ items: [charm(...rows)] });
    const lines = savesOf(table, table.fighter("Ann")).map(({ id, terms }) => [id, total(terms)]);
    return Object.fromEntries(lines.filter(([, bonus]) => bonus));
  }

  test.each([
    [[["save", 2, { subject: "magic" }]], { magic: 2, ritual: 2 }],
    [[["save", 2, { subject: "spell, lethal poison" }]], { magic: 2, poison: 2 }],
    [[["save", 4, against("horror")]], { horror: 4 }],
    [[["poison", 4, against("drugs")]], { drugs: 4 }],
    [
      [
        ["save", 1, against("fire")],
        ["save", 2, { subject: "FIRE" }],
      ],
      { fire: 3 },
    ],
    [
      [
        ["horror", 3],
        ["save", 0, { subject: "horror", how: "multiply", times: 2 }],
      ],
      { horror: 6 },
    ],
    [
      [
        ["horror", 3],
        ["save", 9, { subject: "horror", how: "set" }],
      ],
      { horror: 9 },
    ],
  ])("%j", (rows, expected) => {
    expect(bonuses(...rows)).toEqual(expected);
    expect(bonuses(...rows.toReversed())).toEqual(expected);
  });

  test("a row with no subject leaves out coma and perception", () => {
    const all = bonuses(["save", 1]);
    expect([Object.keys(all).length, all.coma, all.perception]).toEqual([12, undefined, undefined]);
  });
});

test("a save counts rows against the kinds of what calls for it", () => {
  const table = alone({ items: [charm(["magic", 3, against("fire")])] });
  const bonus = (kinds) => total(termsToSave(table, table.fighter("Ann"), { save: "magic", kinds }));
  expect([bonus("fire, cold"), bonus("cold")]).toEqual([3, 0]);
});

test("the GM asks for a save of their own, and a tick-box is a further choice", () => {
  const table = alone({ items: [charm(["save", 3, { subject: "Gas", ...ticked("Masked") }])] });
  const ask = { kind: "askRoll", actor: "", target: "Ann", given: { asked: "Gas", saveNumber: 16 } };
  const played = table.play(ask, { resist: "roll+tick-masked", save: 13 });
  expect(played.title).toContain("a save against Gas (16+)");
  expect([played.questions[0].choices.map(({ chance }) => chance), played.outcome]).toEqual([[25, 40], ["Saves"]]);
});

describe("checks", () => {
  const ANN = { attributes: { ps: 14, ma: 18, pb: 16 }, bonuses: { dodge: 3, roll: 2 } };

  test.each([
    [{ check: "ps" }, 14, 15],
    [{ check: "ps", checkModifier: -4 }, 10, 11],
    [{ check: "trust" }, 50, 51],
    [{ check: "intimidate", percentModifier: 10 }, 60, 61],
    [{ check: "charm" }, 30, 31],
    [{ check: "impress" }, 30, 31],
    [{ check: "dodge" }, 11, 10],
    [{ check: "roll", checkNumber: 10 }, 8, 7],
  ])("%j passes on %i and fails on %i, and changes nothing", (given, pass, fail) => {
    const [passed, failed] = [pass, fail].map((check) => alone(ANN).play({ kind: "lf-check", given }, { check }));
    expect([passed.result, failed.result]).toEqual([
      expect.stringMatching(/success/i),
      expect.stringMatching(/failure/i),
    ]);
    expect(passed.changes).toEqual([]);
  });

  test("under Mercury, M.A. 14 wins trust as 18 does", () => {
    const played = alone({ attributes: { ma: 14 } }, MERCURY).play(
      { kind: "lf-check", given: { check: "trust" } },
      { check: 1 },
    );
    expect(played.said("SkillPassed").percent).toBe(50);
  });

  test("the helpless make none", () => {
    expect(alone({ conditions: ["coma"] }).preview({ kind: "lf-check" }).cause).toBe("Helpless");
  });

  test("the GM asks for one", () => {
    const table = alone({ ...ANN, items: [charm(["ps", 4, ticked("Surging")])] });
    const ask = { kind: "askRoll", actor: "", target: "Ann", given: { asked: "lf-ps" } };
    const played = table.play(ask, { answer: "roll+tick-surging", check: 18 });
    expect([played.questions[0].choices.map(({ chance }) => chance), played.outcome]).toEqual([
      [70, 90],
      ["UnderScore"],
    ]);
  });
});

test("Spd 22 with four actions is 330 feet a melee, 82 an action and 15 mph", () => {
  expect(paceOf(alone({ attributes: { spd: 22 } }).fighter("Ann"))).toEqual({ melee: 330, action: 82, mph: 15 });
});

test.each([
  [16, "ordinary", {}, 160],
  [17, "ordinary", {}, 340],
  [24, "augmented", {}, 600],
  [30, "robotic", {}, 900],
  [30, "supernatural", {}, 1500],
  [13, "supernatural", MERCURY, 260],
])("P.S. %i, %s", (ps, strength, options, carry) => {
  const table = alone({ attributes: { ps }, strength }, options);
  expect(capacityOf(table.book, table.fighter("Ann"))).toEqual({ carry, lift: carry * 2 });
});
