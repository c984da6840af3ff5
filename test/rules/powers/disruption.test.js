import { describe, expect, test } from "vitest";
import { statOf } from "../../../src/rules/fighter.ts";
import { disruptionChance } from "../../../src/rules/powers/disruption.ts";
import { full } from "../../support/actors.ts";
import { coreFight } from "../../support/core-fight.ts";
import { fight } from "../../support/fight.ts";
import { brute, cast, mage, mageFight, plate, TRACKED } from "./actors.js";

test.each([
  [6, 5, 0, 36],
  [12, 5, 0, 72],
  [30, 7, 0, 100],
  [9, 7, 0, 36],
  [18, 5, 0, 100],
  [1, 1, 6, 7],
  [500, 8, 6, 0],
  [10, 10, 0, 10],
  [10, 11, 0, 5],
  [10, 5, 1, 55],
  [10, 5, -2, 70],
  [10, 15, 6, 0],
])("%i damage at level %i with an M.E. bonus of %i disrupts %i%% of the time", (damage, level, bonus, percent) => {
  expect(disruptionChance(damage, level, bonus)).toBe(percent);
});

describe("a caster who is hurt while casting", () => {
  function hurt(caster, damage, script, options) {
    const table = fight([caster, brute()], { tracked: true, options: { knockdown: false, ...options } });
    table.play(cast("Slag Rain", "Brute"));
    const result = table.play({ kind: "damage", actor: "Mage", given: { damage } }, script);
    const percent = result.lines.find(({ key }) => key === "Line.Disruption")?.data.percent;
    return { ...result, percent, caster: table.actor("Mage") };
  }
  const titan = () => mage({ level: 7, mdc: full(100) });

  test("6 M.D. on 80 M.D.C. armour is 36% at level 5, and no P.P.E. is lost", () => {
    const { caster, outcome, undo } = hurt(mage({}, [plate()]), "6 MD", { disruption: 36 });
    expect(outcome).toContain("Disrupted");
    expect(caster.conditions).toEqual([]);
    expect(caster.system.ppe.value).toBe(200);
    undo();
    expect(caster.conditions).toEqual(["casting"]);
    expect(caster.system.casting).toEqual({ item: "Slag Rain", melees: 1, targets: ["Brute"] });
    expect(hurt(mage({}, [plate()]), "6 MD", { disruption: 37 }).caster.conditions).toEqual(["casting"]);
  });

  test("12 S.D.C. out of armour is 72%", () => {
    expect(hurt(mage(), "12 SDC", { disruption: 73 }).percent).toBe(72);
  });

  test("1 M.D. out of armour kills, which needs no roll", () => {
    expect(hurt(mage(), "1 MD").caster.conditions).toEqual(["dead"]);
  });

  test("30 S.D.C. that cannot harm a mega-damage being still disrupts for certain", () => {
    const { caster } = hurt(titan(), "30 SDC");
    expect(caster.system.mdc.value).toBe(100);
    expect(caster.conditions).toEqual([]);
  });

  test("9 M.D. on that being is 36% at level 7", () => {
    expect(hurt(titan(), "9 MD", { disruption: 99 }).percent).toBe(36);
  });

  test("13 M.D. adds the 5 points that penetrate", () => {
    const { lines, caster } = hurt(mage({}, [plate()]), "13 MD");
    expect(lines.find(({ key }) => key === "Line.Disruption").data).toMatchObject({ points: 18, rate: 6 });
    expect(caster.conditions).toEqual([]);
  });

  test("M.E. 26 makes it 7% a point at level 1 and nothing at level 8; other save bonuses do not help", () => {
    const willed = (level) => mage({ level, attributes: { me: 26 }, bonuses: { psionics: 4 } });
    expect(hurt(willed(1), "2 SDC", { disruption: 99 }).percent).toBe(14);
    expect(hurt(willed(8), "40 SDC").caster.conditions).toEqual(["casting"]);
  });

  test("keeps the spell when the rule is off", () => {
    expect(hurt(mage(), "19 SDC", {}, { disruption: false }).caster.conditions).toEqual(["casting"]);
  });
});

test("a simultaneous strike that lands first can spoil a quick spell, which then costs nothing", () => {
  const pistol = { name: "Pistol", type: "gun", system: { profiles: { main: { damage: "5" } } } };
  const gunman = { ...brute({ autoDefend: false }), items: [pistol] };
  const duel = (disruption, more) => {
    const table = fight([mage({}, [plate()]), gunman], { tracked: true });
    const answer = { defence: "simultaneous:Pistol", answerAt: "body", order: 2, answerOrder: 19 };
    table.play(cast("Cinder Dart", "Brute"), { strike: [15, 18], ...answer, disruption, ...more });
    return [table.actor("Mage").system.ppe.value, table.actor("Brute").system.mdc.value];
  };
  expect(duel(30)).toEqual([200, 200]);
  expect(duel(31, { damage: [3, 4] })).toEqual([195, 193]);
});

test("a miss does not trouble a caster, but being stunned or entranced does", () => {
  const casting = () => {
    const table = mageFight({}, [], { ...TRACKED, others: [brute(), { ...mage(), name: "Rival" }] });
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

test("an NPC's M.E. counts against disruption, and its listed spell strength stands", () => {
  const npc = (bonuses) => ({ ...mage({ attributes: { me: 26 }, bonuses }), type: "npc" });
  const table = coreFight([npc({ actions: 2, psionics: 9, spellStrength: 4 }), brute()], TRACKED);
  table.play(cast("Slag Rain", "Brute"));
  expect(table.play({ kind: "damage", given: { damage: "1" } }, { disruption: 99 }).said("Disruption").rate).toBe(3);
  expect(
    [table, coreFight([npc({})]), mageFight({ bonuses: { spellStrength: 1 } })].map(({ fighter }) =>
      statOf(fighter("Mage"), "spellStrength"),
    ),
  ).toEqual([4, 1, 2]);
});
