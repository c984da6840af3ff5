// The command line's tests run the built one, so `npm run build` comes first.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, describe, expect, test } from "vitest";
import { readScenario } from "../../src/simulation/read-scenario.ts";
import { simulate } from "../../src/simulation/simulate.ts";
import { writeScenario } from "../../src/simulation/write-scenario.ts";
import { fileOf, gun, npc, soldier } from "./actors.js";

const CLI = fileURLToPath(new URL("../../lib/cli.js", import.meta.url));
const EXAMPLE = fileURLToPath(new URL("../../examples/toll-bridge.json", import.meta.url));

const duel = (rest) => JSON.stringify(fileOf([soldier("Ann")], [soldier("Bob")], rest));
const withActor = (actor) => JSON.stringify(fileOf([soldier("Ann")], [actor]));

test("a saved scenario reads back the same", () => {
  const scenario = readScenario(readFileSync(EXAMPLE, "utf8"));
  scenario.sides[0].members[0].actor.conditions.push("prone");
  scenario.sides[0].members[0].actor.effects.push({ stat: "strike", label: "Blessed", value: 2 });
  expect(readScenario(writeScenario(scenario))).toEqual(scenario);
});

test("an accent is one character, however it was typed", () => {
  expect(readScenario(duel({ name: "Cafe\u0301" })).name).toBe("Caf\u00e9");
});

test.each([
  ["", "This is not valid JSON"],
  ['{"sides": [', "not valid JSON"],
  ['{\n"seed": 1,\n}', "Line 3 is not valid JSON"],
  ["[]", "it has no “sides”"],
  ['{"format": 2, "sides": []}', "This file is in format 2"],
  ['{"sides": [{}]}', "exactly two sides"],
  ['{"sides": {}}', "sides must be a list"],
  ['{"sides": [{}, {}]}', "Side 1 has nobody on it"],
  [duel({ fights: 0 }), "fights must be from 1 to 1000000"],
  [duel({ distance: "far" }), "distance must be a number"],
  [duel({ distnace: 5 }), "distnace is not a known field"],
  [duel({ rules: [] }), "one or two sets of rules"],
  [duel({ rules: [{ presets: ["venus"] }] }), "is “venus”, but must be one of: core"],
  [duel({ rules: [{ options: { knockdown: "no" } }] }), 'rules.0.options.knockdown cannot be "no"'],
  [duel({ rules: [{ options: { knokdown: false } }] }), "knokdown is not a known field"],
  [duel({ surroundings: { light: "pink" } }), "surroundings.light is “pink”, but must be one of: dim, dark"],
  [withActor({ type: "npc" }), "sides.1.actors.0 needs a name"],
  [withActor({ name: "Bob", type: "dragon" }), "sides.1.actors.0.type is “dragon”, but must be one of: character"],
  [withActor({ ...npc("Bob"), count: 501 }), "count must be from 1 to 500"],
  [withActor({ ...npc("Bob"), conditions: ["sad"] }), "is “sad”, but must be one of: dead"],
  [withActor(npc("Bob", { hp: 20 })), "sides.1.actors.0: Bob.hp must be an object"],
  [withActor(npc("Bob", {}, [gun("Rifle", "lots")])), /^sides\.1\.actors\.0: .*lots/],
])("a bad file is refused with its cause (%#)", (text, message) => {
  expect(() => readScenario(text)).toThrow(message);
});

test("the example as it was first released plays as it does now that it has rows", () => {
  const [old, current] = [new URL("../fixtures/scenario-format-1.json", import.meta.url), EXAMPLE].map((file) =>
    simulate({ ...readScenario(readFileSync(file, "utf8")), fights: 10 }),
  );
  expect(old).toEqual(current);
});

describe("a fight that would run without end", () => {
  const hasted = { effects: [{ stat: "actions", label: "Haste", value: 97 }] };
  const boots = { name: "Boots", type: "gear", system: { grants: { main: { stat: "actions", amount: 5000 } } } };
  const run = (text) => simulate(readScenario(text));

  test.each([
    [npc("Bob", { bonuses: { actions: 1e9 } }), "Bob has 1000000000 attacks per melee"],
    [{ ...soldier("Bob"), ...hasted }, "Bob has 101 attacks per melee. The simulator allows at most 100."],
    [npc("Bob", {}, [boots]), "Bob has 5002 attacks per melee"],
  ])("is refused for its actions, wherever they come from (%#)", (actor, message) => {
    expect(() => run(withActor(actor))).toThrow(message);
  });

  // Fists cannot harm mega-damage, so every action is a turn.
  const stalemate = (count, melees) => {
    const side = [{ ...npc("Wall", { mdc: { value: 10, max: 10 }, bonuses: { actions: 100 } }), count }];
    return JSON.stringify(fileOf(side, side, { fights: 1, melees }));
  };

  test("is not one of 100 actions", () => {
    expect(run(stalemate(1, 3))[0].turns).toBe(600);
  });

  test("is stopped when its fighters, actions and melees multiply", { timeout: 60_000 }, () => {
    expect(() => run(stalemate(7, 200))).toThrow("One fight went past 250000 turns");
  });
});

describe("leyfall simulate", () => {
  const folder = mkdtempSync(join(tmpdir(), "leyfall-"));
  afterAll(() => rmSync(folder, { recursive: true }));
  const leyfall = (...args) =>
    spawnSync(process.execPath, [CLI, "simulate", ...args], { cwd: folder, encoding: "utf8" });
  const put = (name, content) => (writeFileSync(join(folder, name), content), name);

  test("it prints the example under both of its rules, and what it leaves out", () => {
    const { status, stdout } = leyfall(EXAMPLE, "--fights", "5", "--seed", "9", "--log");
    expect(status).toBe(0);
    expect(stdout).toMatch(/^The toll bridge: 5 fights from 90 ft, seed 9\n\nCore: [^]*\nMercury: [^]*\nLeft out: /);
    expect(stdout).toMatch(/Caravan +\d+% +\d+–\d+%[^]*Toll Raider 3 +\d+%[^]*Melee 1 · /);
  });

  test("--json gives the simulator's own figures, from a file as Windows saves it", () => {
    const file = put("wide.json", Buffer.from(`\uFEFF${duel()}\r\n`, "utf16le"));
    const [{ sides, fighters }] = simulate(readScenario(duel({ seed: 4 })));
    const printed = JSON.parse(leyfall(file, "--json", "--seed", "4").stdout);
    expect(printed).toMatchObject({ fights: 20, seed: 4, results: [{ rules: "Core", sides, fighters }] });
  });

  test("control codes in a name do not reach the terminal", () => {
    const { stdout } = leyfall(put("odd.json", withActor(soldier("\u001b[2JBob"))), "--log");
    expect([stdout.includes("[2JBob"), stdout.includes("\u001b")]).toEqual([true, false]);
  });

  test.each([
    [[], "takes one file"],
    [["nowhere.json"], "There is no file nowhere.json"],
    [["."], "is a folder"],
    [[put("paper.json", "%PDF-1.7")], "paper.json: This is not a text file"],
    [[put("lone.json", '{"sides": [{}]}')], "lone.json: “sides” must list exactly two sides"],
    [[EXAMPLE, "--fights", "1e3"], '--fights must be a whole number from 1 to 1000000, not "1e3"'],
  ])("it fails with its cause and no stack (%#)", (args, message) => {
    const { status, stderr } = leyfall(...args);
    expect([status, stderr]).toEqual([1, expect.stringContaining(message)]);
    expect(stderr).not.toContain("    at ");
  });
});
