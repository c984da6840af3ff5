import { describe, expect, test } from "vitest";
import { fill } from "../../src/rules/shapes/fill.ts";
import { makeActor, makeItem } from "../../src/rules/shapes/make.ts";
import { isFromTheFuture, migrate } from "../../src/rules/shapes/migrate.ts";
import * as shape from "../../src/rules/shapes/shape.ts";
import { refusal } from "./powers/actors.js";

const SHAPE = shape.group({
  size: shape.int(2, { min: 1, max: 5 }),
  spare: shape.optionalCount(),
  weight: shape.decimal(),
  on: shape.flag(),
  colour: shape.choice(["red", "blue"], "red"),
  damage: shape.dice("1D6"),
  extra: shape.dice(),
  names: shape.list(shape.text()),
  parts: shape.rows(shape.group({ points: shape.count() })),
});

describe("filling in a shape", () => {
  test("gives the defaults of whatever is left out", () => {
    expect(fill(SHAPE, { size: 5, weight: 0.5, extra: "", parts: { arm: {} } })).toEqual({
      ...{ size: 5, spare: null, weight: 0.5, on: false, colour: "red", damage: "1D6", extra: "" },
      ...{ names: [], parts: { arm: { points: 0 } } },
    });
  });

  test.each([
    [{ size: "3" }, "Shape.WrongKind"],
    [{ size: 1.5 }, "Shape.WrongKind"],
    [{ size: null }, "Shape.WrongKind"],
    [{ size: 0 }, "Shape.OutOfRange"],
    [{ size: 6 }, "Shape.OutOfRange"],
    [{ weight: -0.5 }, "Shape.OutOfRange"],
    [{ parts: { arm: { points: -1 } } }, "Shape.OutOfRange"],
    [{ on: 1 }, "Shape.WrongKind"],
    [{ colour: "green" }, "Shape.NotAChoice"],
    [{ damage: "" }, "Dice.Empty"],
    [{ extra: "lots" }, "Dice.Unreadable"],
    [{ names: "Ann" }, "Shape.WrongKind"],
    [{ names: [7] }, "Shape.WrongKind"],
    [{ parts: [] }, "Shape.WrongKind"],
    [{ sise: 2 }, "Shape.UnknownField"],
  ])("refuses %j", (given, cause) => expect(refusal(() => fill(SHAPE, given))).toBe(cause));

  test("refuses an actor or item of an unknown type", () => {
    for (const make of [makeActor, makeItem]) {
      expect(refusal(() => make({ name: "Odd", type: "constructor" }))).toBe("Shape.UnknownType");
    }
  });
});

test("a field is found by its path, through rows of any id", () => {
  const paths = ["size", "parts.arm.points", "size.deeper", "lost.deeper"];
  expect(paths.map((path) => shape.specAt(SHAPE, path)?.min)).toEqual([1, 0, undefined, undefined]);
});

describe("stored formats", () => {
  const steps = [2, 3].map((to) => ({ to, run: (system) => system.ran.push(to) }));
  const upgraded = (system, assumed) => migrate({ ran: [], ...system }, "gun", assumed, steps, 3);

  test("data goes through each later migration, once", () => {
    expect([1, 2, 3, 4].map((format) => upgraded({ format }))).toEqual([
      { ran: [2, 3], format: 3 },
      { ran: [3], format: 3 },
      { ran: [], format: 3 },
      { ran: [], format: 4 },
    ]);
    expect([upgraded({}, 2), upgraded({}, 3)]).toEqual([{ ran: [3], format: 3 }, { ran: [] }]);
  });

  test("only a higher format is from the future", () => {
    const stored = [{ format: 3 }, { format: 2 }, { format: "3" }, {}, null, "text"];
    expect(stored.map(isFromTheFuture)).toEqual([true, false, false, false, false, false]);
  });
});
