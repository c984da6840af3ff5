import { describe, expect, test } from "vitest";
import { applyChanges, differences, reversed, valueAfter } from "../../src/rules/engine/changes.ts";
import { compileRulebook } from "../../src/rules/engine/compile.ts";
import { Form } from "../../src/rules/engine/form.ts";
import { numbersOption, linesOption, numberOption } from "../../src/rules/engine/options.ts";
import { fitsRequest, PendingInput, randomAnswers, RecordedAnswers } from "../../src/rules/engine/answers.ts";
import { runSteps } from "../../src/rules/engine/pipeline.ts";
import { ENTRY_KINDS } from "../../src/rules/entry-kinds.ts";
import { registerRules, rulebook } from "../../src/rules/registry.ts";
import { makeActor } from "../../src/rules/shapes/make.ts";
import { changesToUndo } from "../../src/rules/undo.ts";
import { toText, useTranslations } from "../../src/rules/localize.ts";
import { full } from "../support/actors.ts";
import { coreFight, gun, person } from "../support/core-fight.ts";
import { refusal } from "./powers/actors.js";

describe("changes", () => {
  const place = (path) => ({ actor: "Ann", item: "", path });
  const timer = (melees) => ({ condition: "dazed", melees });

  test("are differences of numbers, members of lists, and otherwise new values", () => {
    const before = makeActor(person("Ann", { timers: [timer(1), timer(1)], conditions: ["prone"] }));
    const after = structuredClone(before);
    Object.assign(after.system, { level: 3, heldBy: "Bob", timers: [timer(1), timer(2)] });
    after.conditions = [];
    const changes = differences(before, after);
    expect(changes).toEqual([
      { ...place("system.level"), by: 2, was: 1 },
      { ...place("system.timers"), added: [{ at: 1, value: timer(2) }], removed: [{ at: 1, value: timer(1) }] },
      { ...place("system.heldBy"), from: "", to: "Bob" },
      { ...place("conditions"), added: [], removed: [{ at: 0, value: "prone" }] },
    ]);
    expect(reversed(changes).at(-1)).toMatchObject({ by: -2, was: 3 });
    applyChanges(after, reversed(changes));
    expect(after).toEqual(before);
  });

  test("leave alone what has changed since", () => {
    const removing = (at, value) => ({ added: [], removed: [{ at, value }] });
    expect([valueAfter(7, { by: 2 }), valueAfter("new", { from: "old", to: "other" })]).toEqual([9, "new"]);
    expect(valueAfter(["a", "b", "c"], removing(2, "a"))).toEqual(["b", "c"]);
    expect(valueAfter(["a", "b", "a"], removing(2, "a"))).toEqual(["a", "b"]);
    expect(valueAfter(["b"], removing(0, "a"))).toEqual(["b"]);
    expect(valueAfter([[1, 2], [1, 3], [1]], removing(0, [1, 3]))).toEqual([[1, 2], [1]]);
    expect(valueAfter([{ a: 1 }, { a: 1, b: 2 }], removing(0, { a: 1, b: 2 }))).toEqual([{ a: 1 }]);
    expect(valueAfter(null, removing(0, "a"))).toBeNull();
  });
});

describe("undo", () => {
  function shot(afterwards) {
    const table = coreFight([person("Ann", { items: [gun("Gun")] }), person("Bob")], { tracked: true });
    const script = { strike: 10, defence: "none", damage: 6 };
    const { changes } = table.attack({ item: "Gun" }, script);
    afterwards(table);
    const undoing = changesToUndo(table.book, table.world, changes);
    for (const id of ["Ann", "Bob"]) applyChanges(table.actor(id), undoing);
    return [
      table.actor("Bob").system.sdc.value,
      table.item("Ann", "Gun").ammo.value,
      table.actor("Ann").melee.now.spent,
    ];
  }

  test("gives back what was taken, and keeps what has happened since", () => {
    expect(shot(() => {})).toEqual([100, 20, 0]);
    expect(shot((table) => (table.actor("Bob").system.sdc.value -= 10))).toEqual([90, 20, 0]);
  });

  test("does not overfill what has been healed or reloaded, nor take a count below nothing", () => {
    const restored = (table) => {
      table.actor("Bob").system.sdc.value = 98;
      table.item("Ann", "Gun").ammo.value = 20;
      table.actor("Ann").melee.now.spent = 0;
    };
    expect(shot(restored)).toEqual([100, 20, 0]);
  });

  test("restores a pool that was overfull, gives no condition twice, and skips a deleted actor", () => {
    const table = coreFight([person("Ann", { hp: { ...full(30), value: 33 }, conditions: ["prone"] })]);
    const receipt = [
      { actor: "Ann", item: "", path: "system.hp.value", by: -5, was: 38 },
      { actor: "Ann", item: "", path: "conditions", added: [], removed: [{ at: 0, value: "prone" }] },
      { actor: "Gone", item: "", path: "system.hp.value", by: -1, was: 5 },
    ];
    expect(changesToUndo(table.book, table.world, receipt)).toMatchObject([{ path: "system.hp.value", by: 5 }]);
  });
});

describe("a form", () => {
  const CHOICES = [{ id: "a", blocked: { key: "Refusal.Shut" } }, { id: "b" }, { id: "c" }];

  test("declares each input that is read, with its look", () => {
    const form = new Form({ name: "Ann", at: { x: 1, y: 2 } });
    const values = [
      form.toggle("loud", true, { fold: "more" }),
      form.text("name", "", { label: "Name" }),
      form.dice("dice", "1D6", { remember: true }),
      form.point("at"),
      form.select("pick", CHOICES, { buttons: true }).id,
      form.select("other", CHOICES, { initial: "c" }).id,
    ];
    expect(values).toEqual([true, "Ann", "1D6", { x: 1, y: 2 }, "b", "c"]);
    expect(form.fields).toStrictEqual([
      { id: "loud", kind: "toggle", value: true, fold: "more" },
      { id: "name", kind: "text", value: "Ann", label: "Name" },
      { id: "dice", kind: "dice", value: "1D6", remember: true },
      { id: "at", kind: "point", value: { x: 1, y: 2 } },
      { id: "pick", kind: "buttons", value: "b", choices: CHOICES },
      { id: "other", kind: "select", value: "c", choices: CHOICES },
    ]);
  });

  test("refuses what cannot be, though the dialog's moves off a choice that is shut", () => {
    const read = (value, how) => refusal(() => how(new Form({ id: value })));
    const number = (form) => form.number("id", 0);
    expect([-1, 0, 1_000_000, 1_000_001].map((value) => read(value, number))).toEqual([
      "OutOfRange",
      "none",
      "none",
      "OutOfRange",
    ]);
    expect(read("lots", (form) => form.dice("id", "1"))).toBe("Dice.Unreadable");
    expect(read("a", (form) => form.select("id", CHOICES))).toBe("Shut");
    expect(["a", "z", "c"].map((id) => new Form({ id }, true).select("id", CHOICES).id)).toEqual(["b", "b", "c"]);
  });
});

test("an option falls back to its default unless the value fits", () => {
  const read = (option, values) => values.map((id) => option.of({ id }));
  expect(read(numberOption({ id: "id" }, 3, 1, 5), [1, 5, 0, 6, 2.5, "2"])).toEqual([1, 5, 3, 3, 3, 3]);
  expect(read(numbersOption({ id: "id" }, ["a", "b"], [1, 2]), [[3, 4], [3], [3, "4"]]).join(" ")).toBe("3,4 1,2 1,2");
  expect(read(linesOption({ id: "id" }), [["a"], ["a", 1]])).toEqual([["a"], []]);
});

describe("answers", () => {
  const ask = { purpose: "strike", by: "Ann", count: 1, sides: 20 };
  const question = { purpose: "defence", choices: [{ id: "a" }, { id: "b", blocked: {} }], fallback: "a" };
  const needed = (run) => {
    try {
      return run();
    } catch (need) {
      return need instanceof PendingInput && `needs ${need.key}`;
    }
  };

  test("faces must be as many as were asked for, and on the die", () => {
    const fits = [[1, 6], [1], [0, 6], [1, 7], [1, 2.5]].map((faces) => fitsRequest(faces, { count: 2, sides: 6 })); // prettier-ignore
    expect(fits).toEqual([true, false, false, false, false]);
  });

  test("are replayed by purpose, each use under a key of its own", () => {
    const answerSource = new RecordedAnswers([{ key: "strike", by: "Ann", sides: 20, faces: [7] }]);
    expect([0, 1, 2].map(() => needed(() => answerSource.roll(ask)))).toEqual([
      [7],
      "needs strike#2",
      "needs strike#3",
    ]);
  });

  test("count only when they answer that question with a choice that is open", () => {
    const chosen = (answer) => needed(() => new RecordedAnswers([answer]).choose(question));
    const answers = [{ choice: "a" }, { choice: "b" }, { choice: "z" }, { key: "other", choice: "a" }];
    expect(answers.map((answer) => chosen({ key: "defence", ...answer }))).toEqual([
      "a",
      ...Array(3).fill("needs defence"),
    ]);
  });

  test("keep a worked-out value for the next run", () => {
    const first = new RecordedAnswers([]);
    first.recall("pick", () => 1);
    expect(new RecordedAnswers([{ key: "other", kept: 3 }, ...first.kept]).recall("pick", () => 2)).toBe(1);
  });

  test("drawn from a generator cover the die's faces evenly", () => {
    const numbers = [0, 0.49, 0.5, 0.999];
    expect(randomAnswers(() => numbers.shift()).roll({ count: 4, sides: 6 })).toEqual([1, 3, 4, 6]);
  });
});

describe("rule sets", () => {
  test("a step that breaks is named", () => {
    const broken = () => runSteps([{ id: "tally", run: () => null.field }], {});
    expect(broken).toThrow(expect.objectContaining({ data: expect.objectContaining({ step: "tally" }) }));
  });

  test("an entry can stand in for others", () => {
    const traits = [{ id: "a" }, { id: "b" }, { id: "c", replaces: ["a"] }];
    expect(compileRulebook(ENTRY_KINDS, [{ id: "set", traits }], [], {}).traits.map(({ id }) => id)).toEqual([
      "b",
      "c",
    ]);
  });

  test("a module's need ids of their own, and are in every rulebook from then on", () => {
    const sets = [{ id: "core" }, ...["locks", "two words"].map((id) => ({ id: "mine", options: [{ id }] }))];
    expect(sets.map((set) => refusal(() => registerRules(set)))).toEqual(["RulesTaken", "BadOptionId", "BadOptionId"]);
    const id = `unused-${rulebook().attack.length}`;
    expect(rulebook()).toBe(rulebook());
    registerRules({ id, attack: [{ id, stage: "heat", run() {} }] });
    expect(rulebook().attack.at(-1).id).toBe(id);
  });

  test("a step with a misspelt stage is refused, and leaves its set's id free", () => {
    const set = (stage) => ({ id: "spelling", upkeep: [{ id: "spelling", stage, run() {} }] });
    expect(refusal(() => registerRules(set("timer")))).toBe("NoStage");
    registerRules(set("start"));
    expect(rulebook().upkeep.at(-1).id).toBe("spelling");
  });

  test("a command needs a rule, and an actor whose data this version can read", () => {
    const { preview } = coreFight([person("Ann"), person("Bob", { format: 3 })]);
    const commands = [{ kind: "juggle" }, { actor: "Gone" }, {}];
    expect(commands.map((command) => preview(command).cause)).toEqual(["NoCommand", "NoActor", "FromTheFuture"]);
  });

  test("a preview tells whether the command throws dice", () => {
    const { preview } = coreFight([person("Ann", { conditions: ["prone"] })]);
    expect([preview().rolls, preview().blow.natural, preview({ kind: "stand" }).rolls]).toEqual([true, 11, false]);
  });
});

test("words are filled in, in the singular for a count of 1", () => {
  const words = { Hit: "{who} is hit {count} times{more}", Hit_one: "{who} is hit" };
  useTranslations((key) => words[key]);
  const hit = (count) => toText({ key: "Hit", data: { who: { who: "id" }, count } }, () => "Ann");
  const told = [hit(1), hit(2), toText({ key: "Lost" })];
  useTranslations(() => undefined);
  expect(told).toEqual(["Ann is hit", "Ann is hit 2 times{more}", "Lost"]);
});

test("an undo is held within each figure's limits, for each actor apart", () => {
  const undone = (path, by, was, { item = "", ...system } = {}) => {
    const { book, world, actor } = coreFight(
      [person("Ann", { items: [gun("Gun", { ammo: { value: 9, max: 10 } })], ...system }), person("Bob")],
      { tracked: true },
    );
    actor("Ann").melee.initiative = 2;
    const receipt = [
      { actor: "Ann", item, path, by, was },
      { actor: "Bob", item: "", path: "system.level", by: -1, was: 2 },
    ];
    return changesToUndo(book, world, receipt).map((change) => `${change.actor} ${change.by ?? `to ${change.to}`}`);
  };
  expect(undone("system.ammo.value", -3, 5, { item: "Gun" })).toEqual(["Ann 1", "Bob 1"]);
  expect(undone("system.hp.value", -9, 20, { hp: { value: 28, max: 30 } })[0]).toBe("Ann 2");
  expect(undone("system.sdc.value", -9, 9, { sdc: { value: 5, max: 0 } })[0]).toBe("Ann 9");
  expect(undone("system.level", 5, 1, { level: 3 })[0]).toBe("Ann -2");
  expect([undone("melee.initiative", 5, 0)[0], undone("melee.now.spent", 1, 0)]).toEqual(["Ann to -3", ["Bob 1"]]);
});
