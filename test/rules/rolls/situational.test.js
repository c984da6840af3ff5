import { describe, expect, test } from "vitest";
import { SOLDIER } from "../../../packs/samples/boosted.ts";
import { statOf } from "../../../src/rules/fighter.ts";
import { total } from "../../../src/rules/message.ts";
import { allPresets } from "../../../src/rules/registry.ts";
import { coreFight, gun, MAX_ROLLS, person, skill, weapon } from "../../support/core-fight.ts";
import { english } from "../../support/english.ts";
import { bout, HIT, holding } from "../bout.js";
import { against, charm, ticked, using } from "./rows.js";

const MERCURY = allPresets().find(({ id }) => id === "mercury").options;
const SWORD = weapon("Sabre", { damage: "5", proficiency: "sword" });
const CLUB = weapon("Club", { damage: "5", proficiency: "blunt" });
const LASER = gun("Laser", { damage: "5", technology: "laser" });
const SLUGS = gun("Slugs", { damage: "5", technology: "ballistic" });

/** The defences that Bob is offered, each as its hint. */
function hints(table, command = {}) {
  const { questions } = table.attack(command, { strike: 15, defence: "none" }, MAX_ROLLS);
  return Object.fromEntries(questions[0].choices.flatMap(({ id, hint }) => (hint ? [[id, english(hint)]] : [])));
}
const dodges = (bob, command, ann) =>
  Object.fromEntries(Object.entries(hints(bout(ann, bob), command)).filter(([id]) => id.startsWith("dodge")));

describe("automatic dodge", () => {
  const nimble = { attributes: { pp: 18 }, bonuses: { dodge: 4 } };

  test("the trait alone makes the ordinary dodge free", () => {
    expect(dodges({ ...nimble, traits: ["autoDodge"] })).toEqual({ dodge: "+6, free" });
  });

  test("its own bonus counts P.P. and no other bonus, and the better ordinary dodge is offered too", () => {
    const bob = { ...nimble, items: [charm(["autoDodge", 1])] };
    expect(dodges(bob)).toEqual({ dodge: "+3, free", "dodge+paid": "+6, 1 action" });
    const table = bout({}, bob);
    expect(table.attack({}, { strike: 15, defence: "dodge", dodge: 12 }).outcome).toEqual(["Dodged"]);
    expect(table.left("Bob")).toBe(4);
    expect(table.attack({}, { strike: 15, defence: "dodge+paid", dodge: 9 }).outcome).toEqual(["Dodged"]);
    expect(table.left("Bob")).toBe(3);
  });

  test.each([
    ["a better one stands alone", [["autoDodge", 5]], { dodge: "+7, free" }],
    [
      "penalties count",
      [
        ["autoDodge", 5],
        ["dodge", -3],
      ],
      { dodge: "+4, free" },
    ],
    ["set", [["autoDodge", 9, { how: "set" }]], { dodge: "+9, free" }],
    [
      "multiply",
      [
        ["autoDodge", 2],
        ["autoDodge", 0, { how: "multiply", times: 2 }],
      ],
      { dodge: "+8, free" },
    ],
    ["a penalty grants none", [["autoDodge", -1]], { dodge: "+6, 1 action" }],
    ["one against lasers is no use against a fist", [["autoDodge", 5, against("laser")]], { dodge: "+6, 1 action" }],
  ])("%s", (_name, rows, expected) => expect(dodges({ ...nimble, items: [charm(...rows)] })).toEqual(expected));

  test("the dazed have no bonus", () => {
    expect(dodges({ ...nimble, conditions: ["dazed"], items: [charm(["autoDodge", 5])] })).toEqual({
      dodge: "+0, free",
    });
  });

  test("a passing bonus adds to the trait's dodge", () => {
    const bob = { ...nimble, traits: ["autoDodge"], items: [charm(["autoDodge", 1, against("melee")])] };
    expect(dodges(bob)).toEqual({ dodge: "+7, free" });
  });
});

describe("defences", () => {
  test("a row against a kind of strike counts only against it", () => {
    const [ann, bob] = [holding(LASER, SLUGS), holding(charm(["dodge", 3, against("Lasers")]))];
    expect(dodges(bob, { item: "Laser", feet: 20 }, ann)).toEqual({ dodgeShot: "-5, 1 action" });
    expect(dodges(bob, { item: "Slugs", feet: 20 }, ann)).toEqual({ dodgeShot: "-8, 1 action" });
  });

  test("a kind takes in those that belong to it", () => {
    const [ann, bob] = [holding(LASER, SLUGS), holding(charm(["dodge", 3, against("energy weapons")]))];
    const offered = ["Laser", "Slugs"].map((item) => dodges(bob, { item, feet: 20 }, ann).dodgeShot);
    expect(offered).toEqual(["-5, 1 action", "-8, 1 action"]);
  });

  test("a parry counts only the weapon that makes it", () => {
    const offered = hints(bout({}, holding(SWORD, CLUB, charm(["parry", 2, using("W.P. Sword")]))));
    expect(offered).toMatchObject({ "parry:Sabre": "+2, free", "parry:Club": "+0, free", parry: "+0, free" });
  });

  test("tick-boxes are further choices, for the defences that they change", () => {
    const bob = holding(charm(["dodge", 2, ticked("In water")], ["dodge", 1, ticked("Lucky")], ["iq", 1, ticked("X")]));
    expect(hints(bout({}, bob))).toEqual({
      parry: "+0, free",
      roll: "+0, 1 action",
      simultaneous: "1 action",
      dodge: "+0, 1 action",
      "dodge+tick-inwater": "+2, 1 action",
      "dodge+tick-lucky": "+1, 1 action",
      "dodge+tick-inwater+tick-lucky": "+3, 1 action",
    });
    const { lines, outcome } = bout({}, bob).attack({}, { strike: 15, defence: "dodge+tick-inwater", dodge: 13 });
    expect(outcome).toEqual(["Dodged"]);
    expect(lines.at(-1).terms).toContainEqual({ label: "Charm", value: 2 });
  });

  test("an automatic defender ticks nothing", () => {
    const table = bout({}, { autoDefend: true, ...holding(charm(["parry", 10, ticked("Lucky")])) });
    expect(table.attack({}, { strike: 12, parry: 11 }, MAX_ROLLS).outcome).not.toContain("Parried");
  });

  test("Mercury's Defense counts them, and a tick-box there is free", () => {
    const bob = holding(charm(["dodge", 2, against("laser")], ["dodge", 4, ticked("Lucky")]));
    const table = bout(holding(LASER, SLUGS), bob, MERCURY);
    const chance = (item) => table.preview({ item, feet: 20 }).blow.notes.chance;
    expect(chance("Slugs") - chance("Laser")).toBe(10);
    const script = { strike: chance("Laser") - 1, defence: "dodge+tick-lucky" };
    expect(table.attack({ item: "Laser", feet: 20 }, script).outcome).toEqual(["Dodged"]);
    expect(table.left("Bob")).toBe(4);
  });
});

describe("attacks", () => {
  test.each(["Sabre", "swords", "W.P. Sword", "knives, sword"])(
    "a row with %s counts for that weapon alone",
    (name) => {
      const table = bout(holding(SWORD, CLUB, charm(["strike", 2, using(name)])));
      expect(["Sabre", "Club", ""].map((item) => table.preview({ item }).bonus)).toEqual([2, 0, 0]);
      expect(statOf(table.fighter("Ann"), "strike")).toBe(0);
    },
  );

  test("a row that names a gun counts for its shots and its damage", () => {
    const table = bout(holding(LASER, SLUGS, charm(["strike", 2, using("Laser")], ["damage", 3, using("Laser")])));
    const [laser, slugs] = ["Laser", "Slugs"].map((item) => table.preview({ item, feet: 20 }));
    expect([laser.bonus - slugs.bonus, total(laser.blow.damageTerms), total(slugs.blow.damageTerms)]).toEqual([
      2, 3, 0,
    ]);
  });

  test("each of two paired weapons has its own", () => {
    const table = bout({ traits: ["pairedWeapons"], ...holding(SWORD, CLUB, charm(["strike", 2, using("blunt")])) });
    const { reaches } = table.preview({ item: "Sabre", given: { paired: "Club" } });
    expect(reaches.map(({ data }) => total(data.terms))).toEqual([0, 2]);
  });

  test("a ticked attribute brings its bonus, and the box appears only where it matters", () => {
    const table = bout(holding(SWORD, LASER, charm(["ps", 10, ticked("Raging")])));
    expect(table.preview({ item: "Sabre" }).field("tick-raging")).toMatchObject({ label: "Raging", value: false });
    expect(table.preview({ item: "Laser", feet: 20 }).ids).not.toContain("tick-raging");
    table.attack({ item: "Sabre", given: { "tick-raging": true } }, HIT, MAX_ROLLS);
    expect(table.hurt("Bob")).toBe(5 + 5);
  });

  test("set and multiply", () => {
    const bonus = (row) =>
      bout({ bonuses: { strike: 3 }, ...holding(SWORD, charm(row)) }).preview({ item: "Sabre" }).bonus;
    expect(bonus(["strike", 7, { how: "set", ...using("sword") }])).toBe(7);
    expect(bonus(["strike", 0, { how: "multiply", times: 2, ...using("sword") }])).toBe(6);
  });

  test("a critical with one weapon", () => {
    const table = bout(holding(SWORD, CLUB, charm(["critical", 18, using("sword")])));
    for (const item of ["Sabre", "Club"]) table.attack({ item }, { strike: 18, defence: "none" }, MAX_ROLLS);
    expect(table.hurt("Bob")).toBe(10 + 5);
  });

  test("a row against a race counts at such a target", () => {
    const table = bout(holding(charm(["strike", 2, against("ghouls")])), holding({ name: "Ghoul", type: "race" }));
    expect(["Bob", "Cat"].map((target) => table.preview({ target }).bonus)).toEqual([2, 0]);
  });

  test("a pilot's row counts in the machine, under its own name", () => {
    const pilot = person("Ann", {
      aboard: { machine: "Suit", seat: "pilot" },
      ...holding(charm(["shoot", 2, ticked("Calm")])),
    });
    const system = { crew: [{ actor: "Ann", seat: "pilot" }], mdc: { value: 90, max: 90 } };
    const table = coreFight([{ name: "Suit", type: "machine", system, items: [LASER] }, person("Bob"), pilot]);
    const shot = (on) => table.preview({ item: "Laser", feet: 20, given: { "tick-calm": on } });
    expect(shot(true).bonus - shot(false).bonus).toBe(2);
    expect(shot(true).blow.terms).toContainEqual({ label: "Charm", value: 2 });
  });
});

test("initiative counts a ready weapon, and the tick-boxes that were set beforehand", () => {
  const table = bout(holding(SWORD, charm(["initiative", 1, using("sword")], ["initiative", 3, ticked("Surging")])));
  const rolled = () => (table.nextMelee({ initiative: [10, 2, 1] }), table.actor("Ann").melee.initiative);
  expect([table.buttons("Ann"), table.buttons("Bob")].map((kinds) => kinds.includes("lf-tickInitiative"))).toEqual([
    true,
    false,
  ]);
  expect(rolled()).toBe(11);
  const set = table.play({ kind: "lf-tickInitiative", given: { "tick-surging": true } });
  expect(rolled()).toBe(14);
  set.undo();
  table.item("Ann", "Sabre").equipped = false;
  expect(rolled()).toBe(10);
});

describe("skills", () => {
  const PROWL = { name: "Prowl", type: "skill", system: { base: 40, category: "rogue" } };
  const percents = (row, given) =>
    ["Prowl", "cook"].map((item) => {
      const table = bout(holding(PROWL, skill("cook", 30), charm(row)));
      return table.play({ kind: "skill", item, given }, { skill: 1 }).said("SkillPassed").percent;
    });

  test.each([
    [
      ["skill", 10, { subject: "prowl" }],
      [50, 30],
    ],
    [
      ["skill", 10, { subject: "Rogue skills" }],
      [50, 30],
    ],
    [
      ["skill", 10],
      [50, 40],
    ],
    [
      ["skill", 75, { subject: "Prowl", how: "set" }],
      [75, 30],
    ],
    [
      ["skill", 0, { how: "multiply", times: 3 }],
      [98, 90],
    ],
    [
      ["skill", 10, { subject: "Prowl", ...ticked("Dark") }],
      [40, 30],
    ],
  ])("%j", (row, expected) => expect(percents(row)).toEqual(expected));

  test("a tick-box, in the dialog and on the GM's card", () => {
    const row = ["skill", 10, { subject: "Prowl", ...ticked("Dark") }];
    expect(percents(row, { "tick-dark": true })).toEqual([50, 30]);
    const ask = { kind: "askRoll", actor: "", target: "Ann", given: { asked: "skill", askedSkill: "Prowl" } };
    const asked = bout(holding(PROWL, charm(row))).play(ask, { answer: "roll+tick-dark", skill: 50 });
    expect([asked.questions[0].choices.map(({ chance }) => chance), asked.outcome]).toEqual([
      [40, 50],
      ["SkillPassed"],
    ]);
  });

  test("a printed total gains them too", () => {
    const printed = { ...PROWL, system: { total: 60 } };
    const table = coreFight([
      { name: "Thug", type: "npc", items: [printed, charm(["skill", 5], ["skills", 10, ticked("Dark")])] },
    ]);
    const played = table.play({ kind: "skill", item: "Prowl", given: { "tick-dark": true } }, { skill: 1 });
    expect(played.said("SkillPassed").percent).toBe(75);
  });
});

test("the sample soldier dodges a laser at +3, +2 against lasers, +3 for P.P. and -8", () => {
  const table = coreFight([person("Ann", holding(LASER)), SOLDIER], { tracked: true });
  expect(hints(table, { item: "Laser", feet: 20 })).toMatchObject({
    dodgeShot: "+0, free",
    "dodgeShot+tick-surging": "+2, free",
  });
});
