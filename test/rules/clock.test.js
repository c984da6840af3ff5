import { describe, expect, test } from "vitest";
import { givenFor } from "../../src/rules/recovery/stretch.ts";
import { clockTime } from "../../src/rules/time.ts";
import { coreFight } from "../support/core-fight.ts";
import { english } from "../support/english.ts";

const HOUR = 240;
const glow = (melees, by = "Ann") => ({ id: "Glow", name: "Glow", by, melees });
const person = (name, system = {}, rest = {}) => ({ name, type: "character", system, ...rest });
const lit = (name, melees) => person(name, { running: [glow(melees)] });
const leftOn = ({ system }) => system.running.map(({ melees }) => melees);
const clock = (melees, targets, since = 0) => ({
  kind: "lf-clock",
  actor: "",
  targets: targets.map((id) => ({ id })),
  given: { melees, since },
});

test.each([
  [1, "1 melee"],
  [6, "1 minute 2 melees"],
  [40, "10 minutes"],
  [8 * HOUR - 1, "7 hours 59 minutes"],
  [49 * HOUR + 7, "2 days 1 hour"],
])("%i melees read as %s", (melees, text) => expect(english(clockTime(melees))).toBe(text));

describe("the clock", () => {
  test("runs down effects and timers, on machines and the dead too, and tells only their owners", () => {
    const dazed = person("Bob", { timers: [{ condition: "dazed", melees: 3 }] }, { conditions: ["dazed"] });
    const corpse = { ...lit("Cy", 2), conditions: ["dead"] };
    const { play, actor } = coreFight([lit("Ann", 10), dazed, corpse, { ...lit("Rig", 5), type: "machine" }]);
    const { working, undo } = play(clock(4, ["Ann", "Bob", "Cy", "Rig", "Ann"]));
    expect(["Ann", "Cy", "Rig"].map((name) => leftOn(actor(name)))).toEqual([[6], [], [1]]);
    expect(actor("Bob").conditions).toEqual([]);
    expect(working).toEqual(expect.arrayContaining(["Bob: Dazed ends.", "Cy: Glow ends."]));
    undo();
    expect([leftOn(actor("Cy")), actor("Bob").conditions]).toEqual([[2], ["dazed"]]);
  });

  test("leaves alone whoever is in a tracked fight", () => {
    const { play, actor } = coreFight([lit("Ann", 10)], { tracked: true });
    play(clock(4, ["Ann"]));
    expect(leftOn(actor("Ann"))).toEqual([10]);
  });

  test("adds short stretches up for regeneration by the hour", () => {
    const troll = person("Troll", { hp: { value: 1, max: 40 }, regeneration: { amount: "5", unit: "hour" } });
    const { play, actor } = coreFight([troll]);
    const points = [0, 1, 2, 3, 4, 5].map((step) => {
      play(clock(80, ["Troll"], step * 80));
      return actor("Troll").system.hp.value;
    });
    expect(points).toEqual([1, 1, 6, 6, 6, 11]);
  });
});

describe("rests in one stretch", () => {
  const members = new Map(["Ann", "Bob", "Guard"].map((id) => [id, 0]));
  const rest = (actor, hours, stretch = {}) => ({
    kind: "rest",
    actor,
    given: { hours, ...givenFor({ id: "night", since: 7, after: 0, shared: 0, members, ...stretch }) },
  });
  function camp() {
    const bob = person("Bob", { running: [glow(20 * HOUR)], ppe: { value: 0, max: 100 } });
    const table = coreFight([lit("Ann", 20 * HOUR), bob, lit("Guard", 20 * HOUR)]);
    return { ...table, hours: () => ["Ann", "Bob", "Guard"].map((name) => leftOn(table.actor(name))[0] / HOUR) };
  }

  test("pass once for everyone, and each still gains from their own", () => {
    const { play, actor, hours } = camp();
    play(rest("Ann", 8));
    expect([hours(), actor("Bob").system.ppe.value]).toEqual([[12, 12, 12], 0]);
    play(rest("Bob", 8, { shared: 8 * HOUR }));
    expect([hours(), actor("Bob").system.ppe.value]).toEqual([[12, 12, 12], 40]);
  });

  test("take as long as the longest", () => {
    const { play, hours } = camp();
    play(rest("Ann", 8));
    play(rest("Bob", 2));
    expect(hours()).toEqual([12, 12, 12]);
    const { undo } = play(rest("Bob", 9, { after: 2 * HOUR }));
    expect(hours()).toEqual([9, 9, 9]);
    undo();
    expect(hours()).toEqual([12, 12, 12]);
  });

  test("pass again in the next stretch, and with no clock", () => {
    const { play, hours } = camp();
    play(rest("Ann", 8));
    play(rest("Bob", 8, { id: "next" }));
    expect(hours()).toEqual([4, 4, 4]);
    play({ kind: "rest", actor: "Ann", given: { hours: 1 } });
    expect(hours()).toEqual([3, 4, 4]);
  });

  test("pass once for a party and its onlookers", () => {
    const { play, hours } = camp();
    play({ ...rest("", 8), kind: "partyRest", targets: [{ id: "Ann" }, { id: "Bob" }] });
    expect(hours()).toEqual([12, 12, 12]);
  });
});

test("a caster ends their own effect on another, and nobody else's", () => {
  const hex = { id: "Hex", name: "Hex", by: "Cy", melees: 4 };
  const { play, preview, actor } = coreFight([person("Ann"), person("Bob", { running: [glow(9), hex] }), person("Cy")]);
  const dismiss = (boon) => ({ kind: "lf-dismiss", actor: "Ann", target: "Bob", given: { boon } });
  expect(() => play(dismiss("Hex"))).toThrow();
  expect(play(dismiss("Glow")).result).toBe("Glow ends");
  expect(actor("Bob").system.running.map(({ id }) => id)).toEqual(["Hex"]);
  expect(preview(dismiss("Glow")).refused).toBe("Nothing that Ann started is running on Bob.");
});
