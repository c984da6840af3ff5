import { expect, test } from "vitest";
import { powerFacts } from "../../../src/rules/powers/facts.ts";
import { diceAt } from "../../../src/rules/powers/figures.ts";
import { timeOf } from "../../../src/rules/time.ts";
import { english } from "../../support/english.ts";
import { fight } from "../../support/fight.ts";
import { mage, mageFight, person, power } from "./actors.js";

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
  expect(facts("Glass Mantle")).toEqual(["9 P.P.E.", "Field of 8 M.D.C. a level", "touch", "lasts 3 melees a level"]);
  expect(facts("White Noise", caster)).toEqual(["8 I.S.P.", "Dazed", "40 ft", "save", "lasts 1D4 melees"]);
});

test("a power of more dice than can be rolled is still summed up", () => {
  const flood = { name: "Flood", type: "power", system: { effect: "damage", amount: "900D6", perLevel: true } };
  const { book, fighter } = fight([person("Mark", { level: 2 }, [flood])]);
  expect(powerFacts(book, fighter("Mark").items[0], fighter("Mark")).map(english)).toContain("900D6 M.D. a level");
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
    const { book, fighter } = mageFight({}, [power(system)]);
    return powerFacts(book, fighter("Mage").items.at(-1), fighter("Mage")).map(english).slice(1).join(", ");
  };
  expect(facts({ kind: "psionic", level: 9, selfOnly: true, radius: 1 })).toBe("self, 1 ft radius");
  expect(facts({ level: 11, preparation: { amount: "1", unit: "minute" } })).toBe("takes 1 minute, 50 ft");
  expect(facts({ duration: { amount: "2", unit: "minute", perLevel: true } })).toBe("50 ft, lasts 10 minutes");
  expect(diceAt({ system: { amount: "3D6-1D4x2", perLevel: true } }, 2)).toBe("6d6-2d4*2");
});
