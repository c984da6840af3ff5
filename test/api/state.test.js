import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { secondWind } from "../../examples/second-wind/src/rule.ts";
import { freshRules } from "./module-host.js";

const START = { points: 3, name: "", foes: [], byFoe: {} };

/** Registers a rule set with state, and gives `change`, which plays a command that edits Ann's. */
async function withState() {
  const host = await freshRules();
  let edit;
  const open = (play, { actor }) => void edit(host.stateOf(play.fighter(actor), "my.luck"), play);
  host.registerRules({ id: "my.luck", state: START, commands: [{ id: "edit", icon: "", open }] });
  const book = host.rulebook();
  return {
    ...host,
    change: (how) => ((edit = how), host.playCommand(book, [host.ann], { kind: "edit", actor: "Ann" })),
    undo: (played) => host.undoCommand(book, [host.ann], played),
    read: (actor = host.ann) => host.stateOf(actor, "my.luck"),
  };
}

describe("a rule set's state", () => {
  test("starts as declared, is kept for each actor and each set apart, and survives being saved", async () => {
    const { registerRules, makeActor, stateOf, change, read, ann, bob } = await withState();
    registerRules({ id: "other", state: { points: 0 } });
    change((state) => {
      Object.assign(state, { points: 2, name: "<b>", undeclared: true });
      state.foes.push("Bob");
      state.byFoe["Scene.a.Token.b"] = 1;
    });
    const saved = makeActor(JSON.parse(JSON.stringify(ann)));
    expect(read(saved)).toEqual({
      points: 2,
      name: "<b>",
      foes: ["Bob"],
      byFoe: { "Scene.a.Token.b": 1 },
      undeclared: true,
    });
    expect([read(bob), stateOf(ann, "other")]).toEqual([{ points: 3, name: "", foes: [], byFoe: {} }, { points: 0 }]);
  });

  test("works on an actor that was saved before there was any", async () => {
    const { change, undo, read, ann } = await withState();
    delete ann.system.ruleState;
    const played = change((state) => (state.points += 1));
    expect(read().points).toBe(4);
    undo(played);
    expect(read().points).toBe(3);
  });

  test("is undone by difference, so a later change is kept", async () => {
    const { change, undo, read } = await withState();
    const first = change((state) => ((state.points -= 1), state.foes.push("Bob")));
    change((state) => ((state.points -= 2), state.foes.push("Cat")));
    undo(first);
    expect(read()).toMatchObject({ points: 1, foes: ["Cat"] });
  });

  test("holds what a rule made of it, and undoing everything restores the actor exactly", async () => {
    const { change, undo, read, ann } = await withState();
    const values = fc.oneof(
      fc.integer({ min: -3, max: 3 }),
      fc.array(fc.constantFrom(1, 2, 3), { maxLength: 4 }),
      fc.constantFrom(0.5, "", "a", null, true, {}, { a: 1 }),
    );
    const edits = fc.array(fc.dictionary(fc.constantFrom(...Object.keys(START)), values), { maxLength: 5 });
    const before = structuredClone(ann);
    const property = fc.property(edits, (all) => {
      const played = all.map((edit) => change((state) => Object.assign(state, structuredClone(edit))));
      expect(read()).toEqual(Object.assign({}, START, ...all));
      played.reverse().forEach(undo);
      expect(ann).toEqual(before);
    });
    fc.assert(property, { seed: 2026, numRuns: 60 });
  });

  test("changes once for a command that is run again for each die", async () => {
    const { registerRules, rulebook, resolveOpening, makeCommand, applyChanges, stateOf, ann } = await freshRules();
    const run = ({ attacker }) => (stateOf(attacker, "tally").shots += 1);
    registerRules({ id: "tally", state: { shots: 0 }, attack: [{ id: "tally", before: "strikeRoll", run }] });
    const resolve = (answers) =>
      resolveOpening(rulebook(), { actor: () => ann }, makeCommand({ kind: "attack", actor: "Ann" }), answers);
    const { changes } = resolve([{ key: resolve([]).need.key, by: "Ann", sides: 20, faces: [9] }]);
    expect(stateOf(ann, "tally").shots).toBe(0);
    applyChanges(ann, JSON.parse(JSON.stringify(changes)));
    expect(stateOf(ann, "tally").shots).toBe(1);
  });

  test.each([NaN, new Set([1]), [() => 1], { deep: new Date(0) }])(
    "refuses %o by name, and changes nothing",
    async (value) => {
      const { change, read } = await withState();
      expect(() => change((state) => Object.assign(state, { points: 1, name: value }))).toThrow(/“name”.*“my.luck”/);
      expect(read()).toEqual(START);
    },
  );

  test("cannot be written outside a command, nor read for a set that has none", async () => {
    const { read, stateOf, ann } = await withState();
    expect(() => (read().points = 1)).toThrow(TypeError);
    expect(() => stateOf(ann, "my-luck")).toThrow("“my-luck”");
  });
});

describe.each([
  // From 30 feet a snap shot needs 5 on a d20. Under Mercury it has 60% less a Defense of 10%, and -2 is 10% more.
  ["core", { narrow: 6, best: 20 }],
  ["mercury", { narrow: 45, best: 5 }],
])("the example module under %s", (preset, { narrow, best }) => {
  async function setUp() {
    const host = await freshRules();
    host.registerRules(secondWind(host.rules));
    const book = host.rulebook(host.presetOptions(preset));
    const play = (kind, given) => host.playCommand(book, [host.ann], { kind, actor: "Ann", given }, () => 4);
    host.ann.system.sdc.value = 50;
    return { ...host, book, play };
  }

  test("wraps the strike roll", async () => {
    const { book, play, shoot, ann, warnings } = await setUp();
    const hits = (strike) => shoot(book, { strike }).report.harmful;
    expect(hits(narrow)).toBe(true);
    play("secondWind");
    expect([hits(narrow), ann.conditions]).toEqual([false, ["winded"]]);
    expect([hits(best), ann.conditions, warnings]).toEqual([true, [], []]);
  });

  test.each(["pilot", "gunner"])("reaches a machine's %s", async (seat) => {
    const { book, play, playCommand, makeActor, toText, ann, bob } = await setUp();
    const cannon = { name: "Cannon", type: "gun", system: { profiles: { main: { damage: "1D6" } } } };
    const walker = makeActor({
      name: "Walker",
      type: "machine",
      system: { crew: [{ actor: "Ann", seat }] },
      items: [cannon],
    });
    play("secondWind");
    ann.system.aboard.machine = "Walker";
    const given = seat === "gunner" ? { gunner: "Ann" } : {};
    const shot = { kind: "attack", actor: "Walker", item: "Cannon", targets: [{ id: "Bob", feet: 30 }], given };
    const { report } = playCommand(book, [ann, bob, walker], shot, (ask) =>
      ask.purpose === "strike" ? best : undefined,
    );
    expect(toText(report.outcome)).toContain("SecondWind.Rallies");
    expect(ann.conditions).toEqual([]);
  });

  test("counts second winds until a rest, and undo takes one back", async () => {
    const { book, play, undoCommand, stateOf, ann } = await setUp();
    const now = () => [ann.system.sdc.value, stateOf(ann, "second-wind").used];
    play("secondWind");
    play("wait", { minutes: 1 });
    const second = play("secondWind");
    expect(now()).toEqual([50 + 8 + 6, 2]);
    undoCommand(book, [ann], second);
    expect(now()).toEqual([58, 1]);
    play("rest", { hours: 1 });
    expect(now()).toEqual([58, 0]);
  });
});
