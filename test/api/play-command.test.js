import { describe, expect, test } from "vitest";
import { full } from "../support/actors.ts";
import { freshRules } from "./module-host.js";

const HIT = { strike: 18, damage: [3, 4] };

describe("playCommand", () => {
  test("plays to the end, changes the actors, and reports in words", async () => {
    const { rulebook, shoot, toText, ann, bob } = await freshRules();
    const { report, parts } = shoot(rulebook(), HIT);
    expect([ann.items[0].system.ammo.value, bob.system.sdc.value]).toEqual([19, 93]);
    expect(parts.map(({ target }) => target)).toEqual(["", "Bob"]);
    expect(toText(report.outcome)).toBe("hit: 7 S.D.C.");
    expect(toText(report.lines).split("\n")).toEqual(report.lines.map(toText));
    expect(toText(report.lines)).toMatch(/Ann.*18[^]*Bob.*93/);
  });

  test("asks a defender's owner, and rolls whatever is left unanswered", async () => {
    const { rulebook, playCommand, ann, bob } = await freshRules();
    bob.system.autoDefend = false;
    const asked = [];
    const answer = ({ purpose, choices }) => {
      if (choices) asked.push(choices.map(({ id }) => id));
      return { strike: 15, defence: "none" }[purpose];
    };
    playCommand(
      rulebook(),
      [ann, bob],
      { kind: "attack", actor: "Ann", item: "Rifle", targets: [{ id: "Bob" }] },
      answer,
    );
    expect(asked).toEqual([["dodgeShot", "none"]]);
    expect(bob.system.sdc.value).toBeGreaterThanOrEqual(88);
    expect(bob.system.sdc.value).toBeLessThanOrEqual(98);
  });

  test.each([
    [{ damage: [3] }, "[3] does not answer “damage”, which asks for: 2D6."],
    [{ damage: 7 }, "7 does not answer “damage”, which asks for: 2D6."],
    [{ defence: "duck" }, '"duck" does not answer “defence”, which asks for: dodgeShot, none.'],
  ])("refuses the answer %j, and takes back the part that had been played", async (dice, message) => {
    const { rulebook, shoot, ann, bob } = await freshRules();
    bob.system.autoDefend = false;
    const before = structuredClone([ann, bob]);
    expect(() => shoot(rulebook(), { ...HIT, ...dice })).toThrow(message);
    expect([ann, bob]).toEqual(before);
  });
});

test("undoCommand takes back one command among others, once", async () => {
  const { rulebook, shoot, undoCommand, ann, bob } = await freshRules();
  const first = shoot(rulebook(), HIT);
  shoot(rulebook(), { strike: 18, damage: [5, 5] });
  for (let time = 0; time < 2; time++) undoCommand(rulebook(), [ann, bob], first);
  expect([ann.items[0].system.ammo.value, bob.system.sdc.value]).toEqual([19, 90]);
});

describe("startMelee", () => {
  test("rolls initiative, has actions counted, and gives fresh ones with the next melee", async () => {
    const { rulebook, shoot, startMelee, toText, ann, bob } = await freshRules();
    const begin = () => startMelee(rulebook(), [ann, bob], ({ by }) => (by === "Bob" ? 15 : 4));
    expect(toText(begin().report.outcome)).toContain("Bob");
    expect([ann, bob].map(({ melee }) => [melee.number, melee.initiative, melee.duel])).toEqual([
      [1, 4, true],
      [1, 15, true],
    ]);
    // An NPC has two actions.
    for (let action = 0; action < 2; action++) shoot(rulebook());
    expect(() => shoot(rulebook())).toThrow(expect.objectContaining({ key: "Refusal.TooFewActions" }));
    begin();
    shoot(rulebook());
    expect(ann.melee).toMatchObject({ number: 2, last: { spent: 2 }, now: { spent: 1 } });
  });

  test("counts a machine's actions against its pilot", async () => {
    const { rulebook, startMelee, playCommand, makeActor, ann, bob } = await freshRules();
    const suit = makeActor({ name: "Suit", type: "machine", system: { mdc: full(100) } });
    const [book, actors] = [rulebook({ pilotingRolls: false }), [ann, bob, suit]];
    playCommand(book, actors, { kind: "board", actor: "Ann", targets: [{ id: "Suit" }] });
    startMelee(book, actors);
    playCommand(book, actors, { kind: "attack", actor: "Suit" });
    expect([ann.melee.now.spent, suit.melee.now.spent, bob.melee.duel]).toEqual([1, 1, true]);
  });

  test("begins nothing if it fails", async () => {
    const { rulebook, startMelee, ann, bob } = await freshRules();
    expect(() => startMelee(rulebook(), [ann, bob], () => 21)).toThrow("1D20");
    expect([ann.melee, bob.melee]).toEqual([undefined, undefined]);
  });
});

test("statOf and hasTrait take a plain actor, or one derived under other rules", async () => {
  const { makeActor, statOf, hasTrait, derive, rulebook, presetOptions } = await freshRules();
  const cat = makeActor({ name: "Cat", type: "character", system: { attributes: { pp: 14 }, traits: ["thermal"] } });
  // On the Mercury scale a P.P. of 14 has the bonus of a classic 18.
  expect([statOf(cat, "strike"), statOf(derive(rulebook(presetOptions("mercury")), cat), "strike")]).toEqual([0, 2]);
  expect([hasTrait(cat, "thermal"), hasTrait(cat, "flying")]).toEqual([true, false]);
  expect(() => statOf(cat, "strik")).toThrow("There is no stat “strik”");
});

test("presets combine as they do in the Rules window", async () => {
  const { presetOptions } = await freshRules();
  expect(presetOptions("core")).toEqual({});
  expect(presetOptions("hitLocations", "mercury")).toMatchObject({ attackRoll: "percentile", locationRoll: true });
  expect(presetOptions("mercury", "calledShots")).toEqual(presetOptions("calledShots"));
  expect(() => presetOptions("Mercury")).toThrow(/no preset “Mercury”.*mercury/);
});

test("statOf reads a stat that a module's derive step has added", async () => {
  const { registerRules, statOf, ann } = await freshRules();
  const run = ({ fighter }) => (fighter.derived.stats.luck = [{ label: "Charm", value: 3 }]);
  registerRules({ id: "luck", derive: [{ id: "luck", stage: "totals", run }] });
  expect(statOf(ann, "luck")).toBe(3);
});

test("a slip in the arguments is refused by name, and changes nothing", async () => {
  const { rulebook, playCommand, startMelee, undoCommand, derive, ann, bob } = await freshRules();
  const [book, actors] = [rulebook(), [ann, bob]];
  const before = structuredClone(actors);
  const shot = { kind: "attack", actor: "Ann", item: "Rifle", targets: [{ id: "Bob" }] };
  for (const [slip, named] of [
    [() => playCommand(book, actors, { ...shot, actor: "Anne" }), "No actor has the id “Anne”"],
    [() => playCommand(book, actors, { ...shot, targets: [{ id: "Rob" }] }), "No actor has the id “Rob”"],
    [() => playCommand(book, actors, { ...shot, targets: ["Bob"] }), "“Bob” is a bare id"],
    [() => playCommand(book, actors, { ...shot, item: "Riffle" }), "“Riffle”"],
    [() => playCommand(book, [ann, ann], shot), "Two actors have the id “Ann”"],
    [() => playCommand(actors, shot), "playCommand must be a rulebook"],
    [() => startMelee(actors), "startMelee must be a rulebook"],
    [() => undoCommand(actors, {}), "undoCommand must be a rulebook"],
    [() => derive(ann, book), "derive must be a rulebook"],
  ])
    expect(slip).toThrow(named);
  expect(actors).toEqual(before);
});
