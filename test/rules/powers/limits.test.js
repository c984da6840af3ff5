import { describe, expect, test } from "vitest";
import { progressOf } from "../../../src/rules/powers/concentration.ts";
import { endTurn } from "../../../src/rules/round/turn-order.ts";
import { full } from "../../support/actors.ts";
import { MAX_ROLLS } from "../../support/core-fight.ts";
import { english } from "../../support/english.ts";
import { brute, cast, mageFight, person } from "./actors.js";

const RELEASE = { kind: "releasePower", target: "Brute" };

describe.each(["tiered", "onePerRound"])("casting time (%s)", (castingRate) => {
  /** The melee and action on which a mage with three actions can release a spell begun on some action of melee 1. */
  function readyAt(name, action, given) {
    const table = mageFight({}, [], { tracked: true, options: { castingRate } });
    const { melee } = table.actor("Mage");
    Object.assign(melee, { pass: action }).now.spent = action - 1;
    table.play(cast(name, "Brute", given));
    while (table.preview(RELEASE).cause === "NotReady") {
      endTurn(table.fighter("Mage"), melee.pass);
      if (melee.pass === 3) table.nextMelee();
      else melee.pass += 1;
    }
    return [melee.number, melee.pass];
  }

  test.each([
    ["Slag Rain", 1, {}, [2, 1]],
    ["Slag Rain", 2, {}, [2, 2]],
    ["Slag Rain", 3, {}, [2, 3]],
    ["Sky Anvil", 3, {}, [3, 3]],
    ["Slag Rain", 2, { silent: true }, [3, 2]],
  ])("%s begun on action %i with %j is ready at %j", (name, action, given, at) => {
    expect(readyAt(name, action, given)).toEqual(at);
  });
});

test("the tracker counts a late spell down in actions, and the wait ends with that melee", () => {
  const table = mageFight({}, [], { tracked: true });
  table.actor("Mage").melee.now.spent = 2;
  table.play(cast("Sky Anvil", "Brute"));
  const next = () => (table.nextMelee(), english(progressOf(table.actor("Mage"))));
  expect([next(), next(), next()]).toEqual([
    "Sky Anvil: 1 melee and 2 actions left",
    "Sky Anvil: 2 actions left",
    "Sky Anvil: ready",
  ]);
});

test("one power a melee: after a release, only another slow spell can be begun", () => {
  const table = mageFight({}, [], { tracked: true, options: { castingRate: "onePerRound" } });
  table.play(cast("Slag Rain", "Brute"));
  table.nextMelee();
  table.play(RELEASE, {}, MAX_ROLLS);
  const causes = [cast("Wick Light"), cast("Slag Rain", "Brute")].map((command) => table.preview(command).cause);
  expect(causes).toEqual(["OnePower", undefined]);
});

describe("drawing P.P.E.", () => {
  function subject(ppe, conditions = []) {
    const others = [{ ...person("Ward", { ppe }), conditions }, brute()];
    const table = mageFight({ ppe: { value: 0, max: 200 } }, [], { others });
    const draw = (drawMethod, given) => {
      const unscripted = (ask) => (ask.choices ? "yes" : 1);
      table.play({ kind: "drawPpe", target: "Ward", given: { drawMethod, ...given } }, {}, { unscripted });
      return table.actor("Ward").system.ppe.value;
    };
    return { ...table, draw };
  }

  test("half of 20 can be drawn unnoticed, however often it is tried, and consent then gives 4 more", () => {
    const { draw } = subject(full(20));
    const left = [draw("covert", { drawLimit: 3 }), draw("covert"), draw("covert"), draw("consent"), draw("consent")];
    expect(left).toEqual([17, 10, 10, 6, 6]);
  });

  test("the share is of the full pool, and never more than is there", () => {
    const left = [12, 4].map((value) => subject({ value, max: 20 }).draw("covert"));
    expect(left).toEqual([2, 0]);
  });

  test("a rest clears the count, and waiting does not", () => {
    const { draw, play } = subject(full(20));
    draw("covert");
    play({ kind: "wait", actor: "Ward" });
    expect(draw("covert")).toBe(10);
    play({ kind: "rest", actor: "Ward", given: { hours: 2 } });
    expect(draw("covert")).toBe(10);
    expect(play({ kind: "rest", actor: "Ward", given: { hours: 2 } }).result).toContain("10");
  });

  test("the helpless give no consent, and the dead nothing unnoticed", () => {
    expect([subject(full(20), ["coma"]).draw("consent"), subject(full(20), ["dead"]).draw("covert")]).toEqual([20, 20]);
  });
});
