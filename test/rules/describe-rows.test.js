import { expect, test } from "vitest";
import { describeActive } from "../../src/rules/effects/describe-active.ts";
import { describeRow, describeRows } from "../../src/rules/effects/describe.ts";
import { ROW } from "../../src/rules/effects/fields.ts";
import { whatIsMissing } from "../../src/rules/effects/missing.ts";
import { makeRow } from "../../src/rules/effects/rows.ts";
import { english } from "../support/english.ts";
import { fight } from "../support/fight.ts";
import { person } from "./powers/actors.js";

const { book } = fight([person("Ada")]);
const stat = (stat, more) => ({ kind: "stat", stat, ...more });
const say = (row, level) => english(describeRow(book, makeRow(row), level));
const listOf = (...rows) => Object.fromEntries(rows.map((row, index) => [`r${index}`, makeRow(row)]));

test.each([
  ["+2 to strike with swords", stat("strike", { amount: 2, only: "weapon", onlyWith: "swords" })],
  ["−1 attack per melee", stat("actions", { amount: -1 })],
  ["+2 attacks per melee", stat("actions", { amount: 2 })],
  ["P.S. becomes 30", stat("ps", { how: "set", amount: 30 })],
  ["Bonus to dodge becomes +5", stat("dodge", { how: "set", amount: 5 })],
  ["Spd halved", stat("spd", { how: "multiply", times: 0.5 })],
  ["Spd × 3 while Airborne", stat("spd", { how: "multiply", times: 3, only: "condition", onlyWith: "airborne" })],
  ["+3D6 S.D.C.", stat("sdc", { dice: "3d6" })],
  ["+11 S.D.C. (rolled on 3D6)", stat("sdc", { dice: "3d6", amount: 11 })],
  ["Its target: +1D4+2 P.S.", stat("ps", { dice: "1d4", amount: 2, when: "target" })],
  ["+10% to Prowl", stat("skill", { subject: "Prowl", amount: 10 })],
  ["+5% to all skills", stat("skill", { amount: 5 })],
  ["+20% to save against coma", stat("coma", { amount: 20 })],
  ["+2 to save against gas", stat("save", { subject: "gas", amount: 2 })],
  ["+2 on a save against non-lethal poison", stat("save", { subject: "nonLethalPoison", amount: 2 })],
  ["+4 to save against horror", stat("save", { amount: 4, only: "against", onlyWith: "horror" })],
  ["+1 to all saves", stat("save", { amount: 1 })],
  [
    "+3 to automatic dodge when “Braced” is ticked",
    stat("autoDodge", { amount: 3, only: "ticked", onlyWith: "Braced" }),
  ],
  ["Critical strike on a natural 18 or more, from level 6", stat("critical", { amount: 18, level: 6 })],
  ["Death blow on a natural 20", stat("deathBlow", { amount: 20 })],
  ["Flying in a changed form", { kind: "trait", trait: "flying", only: "otherForm" }],
  ["fromAModule", { kind: "trait", trait: "fromAModule" }],
  ["Whoever it hits: Dazed", { kind: "condition", condition: "dazed", when: "hit" }],
  ["Half damage from fire", { kind: "damage", kinds: "fire" }],
  ["Harmed only by silver, wood and magic", { kind: "damage", taken: "only", kinds: " silver,wood , ,magic," }],
  ["Immune to …", { kind: "damage", taken: "immune" }],
  ["M.D. counts as H.P.", { kind: "damage", taken: "asHitPoints" }],
  [
    "Armour of 40 S.D.C. under any suit (Head only)",
    { kind: "layer", place: "under", location: "head", scale: "sdc", amount: 40 },
  ],
  ["Left arm has 25 M.D.C.", { kind: "layer", place: "body", location: "leftArm", amount: 25 }],
  [
    "Attacks with Breath for 4D6 M.D. (fire), range 60 ft, +2 to strike, 2 actions",
    { kind: "attack", name: "Breath", dice: "4D6", kinds: "fire", range: 60, strike: 2, actions: 2 },
  ],
  ["Regenerates 1D4×10 an hour", { kind: "regenerate", dice: "1d4x10", unit: "hour" }],
  [
    "While switched on: Changes form to Wyrm, 3 squares across",
    { kind: "form", name: "Wyrm", size: 3, when: "switch" },
  ],
])("%s", (sentence, row) => expect(say(row)).toBe(sentence));

test.each([
  ["+10 S.D.C. a level", "+40 S.D.C.", stat("sdc", { perLevel: "10" })],
  ["+1 to parry per level, from level 3", "+2 to parry", stat("parry", { perLevel: "1", level: 3 })],
  ["+1 to parry, from level 5", "+1 to parry, from level 5", stat("parry", { amount: 1, level: 5 })],
  // Four levels of an average 3.5 make 14.
  ["+20 P.P.E., plus 1D6 a level", "+34 P.P.E.", stat("ppe", { amount: 20, perLevel: "1D6" })],
  [
    "Its target: Field of 1D6 M.D.C. a level",
    "Its target: Field of 4D6 M.D.C.",
    { kind: "layer", perLevel: "1D6", when: "target" },
  ],
  ["An attack for 1D6 M.D., plus 2 a level", "An attack for 1D6+8 M.D.", { kind: "attack", perLevel: "2" }],
  [
    "An attack for 1D6 M.D., plus 900D6 a level",
    "An attack for 1D6 M.D., plus 900D6 a level",
    { kind: "attack", perLevel: "900D6" },
  ],
])("%s, and at level 4", (plain, atFour, row) => expect([say(row), say(row, 4)]).toEqual([plain, atFour]));

test("every choice of every kind has words, even with the worst that could be stored beside it", () => {
  const junk = { dice: "lots", perLevel: "1000D1000×9", amount: -1e9, times: NaN, level: "x", kinds: 7, name: null };
  for (const [kind, fields] of Object.entries(ROW.variants)) {
    const picks = Object.entries(fields).flatMap(([name, { choices = [] }]) => choices.map((id) => ({ [name]: id })));
    for (const rest of [
      {},
      { how: "set" },
      { how: "multiply" },
      junk,
      { dice: "1000D1000×10", amount: 1e9, when: "hit" },
    ]) {
      for (const pick of picks) {
        for (const level of [undefined, 100])
          expect(english(describeRow(book, { kind, ...rest, ...pick }, level))).toMatch(/^[^{}]+$/);
      }
    }
  }
});

test.each([
  ["Needs an amount", stat("strike")],
  ["Needs a roll from 1 to 20", stat("critical", { amount: 21 })],
  ["Name the weapon", stat("strike", { amount: 1, only: "weapon" })],
  ["Choose a trait", { kind: "trait" }],
  ["Its rule is switched off", { kind: "trait", trait: "vitalPoints" }],
  ["Name a kind of damage", { kind: "damage", kinds: " , " }],
  ["Needs points", { kind: "layer" }],
  [undefined, stat("spd", { how: "set" })],
  [undefined, { kind: "damage", taken: "asHitPoints" }],
])("what a row lacks: %s", (lack, row) => {
  const missing = whatIsMissing(book, makeRow(row));
  expect(missing && english(missing)).toBe(lack);
});

test("a list leaves out rows that do nothing, and says when they apply only if they differ", () => {
  const dazed = { kind: "condition", condition: "dazed", when: "target" };
  const said = (...rows) => describeRows(book, listOf(...rows)).map(english);
  expect(said(dazed, { kind: "trait" })).toEqual(["Dazed"]);
  expect(said(dazed, stat("ma", { amount: 1 }))).toEqual(["Its target: Dazed", "+1 M.A."]);
});

test("what applies now is summed by stat, with the lowest natural roll, and without later levels", () => {
  const effects = listOf(
    stat("strike", { amount: 1 }),
    stat("critical", { amount: 19 }),
    stat("strike", { amount: 2, level: 2 }),
    stat("strike", { amount: 4, only: "weapon", onlyWith: "axes" }),
    stat("critical", { amount: 17, level: 3 }),
    stat("strike", { amount: 8, level: 4 }),
  );
  const { fighter } = fight([person("Ada", { level: 3 }, [{ name: "Ring", type: "gear", system: { effects } }])]);
  const rows = fighter("Ada").derived.rows.filter(({ label }) => label === "Ring");
  expect(describeActive(book, rows).map(english)).toEqual([
    "+3 to strike",
    "Critical strike on a natural 17 or more",
    "+4 to strike with axes",
  ]);
});
