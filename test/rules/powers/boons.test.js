import { expect, test } from "vitest";
import { statOf } from "../../../src/rules/fighter.ts";
import { powerFacts } from "../../../src/rules/powers/facts.ts";
import { coreFight } from "../../support/core-fight.ts";
import { english } from "../../support/english.ts";
import { brute, cast, mage } from "./actors.js";

const power = (name, stat, amount, system) => ({
  name,
  type: "power",
  system: { kind: "psionic", cost: 1, range: 50, boons: { a: { stat, amount } }, ...system },
});
const POWERS = [
  power("Might", "ps", 10, { duration: { amount: "2" } }),
  power("Poise", "dodge", 1),
  power("Palsy", "strike", -3, { save: "negates", duration: { amount: "3", unit: "minute" } }),
];

function study(tracked = true) {
  const table = coreFight([mage({ bonuses: { actions: 9 } }, POWERS), brute()], { tracked });
  return { ...table, stats: (id, ...stats) => stats.map((stat) => statOf(table.fighter(id), stat)) };
}

test("a power raises an attribute, and so its bonus, until it runs out", () => {
  const { play, stats, nextMelee, conditions } = study();
  expect(play(cast("Might")).result).toBe("used for 1 I.S.P., +10 P.S., takes effect for 2 melees");
  nextMelee();
  expect([stats("Mage", "ps", "damage"), conditions("Mage")]).toEqual([[20, 5], ["altered"]]);
  expect(nextMelee().working).toContain("Mage: Might ends.");
  expect([stats("Mage", "ps", "damage"), conditions("Mage")]).toEqual([[10, 0], []]);
});

test("different powers add up, one cast twice does not, and undo takes it back", () => {
  const { play, stats } = study();
  play(cast("Poise"));
  play(cast("Poise"));
  const { undo } = play(cast("Half a Second Ahead"));
  expect(stats("Mage", "dodge", "initiative")).toEqual([3, 3]);
  undo();
  expect(stats("Mage", "dodge", "initiative")).toEqual([1, 0]);
});

test("one with no duration lasts until it is ended, which leaves the others", () => {
  const { play, stats, nextMelee, buttons, preview, fighter } = study();
  expect(buttons("Mage")).not.toContain("endBoon");
  expect(preview({ kind: "endBoon" }).refused).toBe("Nothing is running on Mage.");
  play(cast("Poise"));
  play(cast("Might"));
  nextMelee();
  expect(fighter("Mage").system.running.map(({ name }) => name)).toEqual(["Poise", "Might"]);
  expect([buttons("Mage").includes("endBoon"), buttons("Mage", "Poise").includes("endBoon")]).toEqual([true, false]);
  expect(play({ kind: "endBoon", given: { boon: "Poise" } }).result).toBe("Poise ends");
  expect(stats("Mage", "dodge", "ps")).toEqual([0, 20]);
});

test("taking the condition off by hand ends them all, for good", () => {
  const { play, stats, actor } = study();
  play(cast("Might"));
  actor("Mage").conditions = [];
  play(cast("Poise"));
  expect(stats("Mage", "ps", "dodge")).toEqual([10, 1]);
});

test("a penalty can be saved against, and wears off as time passes", () => {
  const { play, stats, book, fighter } = study(false);
  const after = (command, script) => (play(command, script), stats("Brute", "strike")[0]);
  const wait = (minutes) => after({ kind: "wait", actor: "Brute", given: { minutes } });
  expect([15, 14].map((save) => after(cast("Palsy", "Brute"), { save }))).toEqual([0, -3]);
  expect([wait(2), wait(1)]).toEqual([-3, 0]);
  expect(powerFacts(book, fighter("Mage").items.at(-1)).map(english)).toContain("−3 to strike");
});
