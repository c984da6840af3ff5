import { describe, expect, test, vi } from "vitest";
import { RulesDraft } from "../../src/apps/settings/rules-draft.ts";
import { readRulesFile, writeRulesFile } from "../../src/apps/settings/rules-file.ts";
import { rulebook } from "../../src/rules/index.ts";
import { isActive, presetOptions, withPreset } from "../../src/rules/presets.ts";
import { allOptions, allPresets, flawsIn } from "../../src/rules/registry.ts";
import { readScenario, warningsFor } from "../../src/simulation/read-scenario.ts";
import { english } from "../support/english.ts";

const named = (id) => allOptions().find((option) => option.id === id);
const preset = (id) => allPresets().find((each) => each.id === id);
const BACKWARD = { walkerChart: [1, 2, 7, 6, 8, 10] };

function drafting(saved = {}) {
  const world = { saved };
  const draft = new RulesDraft(() => world.saved);
  return { world, draft, problems: () => draft.problems().map(english) };
}

describe("tables", () => {
  test("none of our own has a flaw", () => {
    expect(flawsIn(Object.fromEntries(allOptions().map(({ id, initial }) => [id, initial])))).toEqual([]);
  });

  test.each([
    [BACKWARD, /^Chart for suits.*out of order. “Main body” is 6, and cannot be less than the 7 under “Either arm”/],
    [{ craftChart: [1, 2, 4, 8, 9] }, /No result covers a roll over 9/],
    [{ internalTable: [20, 35, 50, 62, 72, 80, 90, 96, 120] }, /the most is 100/],
    [{ injuryDepths: [1, 3, 3, 7] }, /has to be more than the 3/],
    [{ "reactions-hostile": [4, 1, 7, 11] }, /out of order/],
    [{ baseHitNumbers: [80, 60, 70, 20, 10] }, /cannot be more than the 60/],
    [{ experienceTable: named("experienceTable").initial.with(1, 1000) }, /“3” is 1000/],
    [{ repairPrice: [10, -5] }, /the least is 0/],
    [{ comaRecovery: [15.5, 30, 50, 70] }, /not a whole number/],
    [{ "blows-robotic": [] }, /at least one line/],
    [{ "blows-robotic": ["30, 1D6, 2D4", "30, 1D4, 1D6"] }, /“30, 1D4, 1D6” needs a P.S. above the 30/],
    [{ "blows-robotic": ["30, 1D0, 2D4"] }, /“30, 1D0, 2D4” needs to be/],
  ])("%j is named, with its cause", (options, message) => {
    expect(flawsIn(options).map(english)).toEqual([expect.stringMatching(message)]);
  });

  test("a file with one opens, and cannot be saved as it is", async () => {
    const { draft, problems } = drafting();
    draft.replace((await readRulesFile(Buffer.from(writeRulesFile(BACKWARD)))).options, "all");
    expect([draft.options, problems()]).toEqual([BACKWARD, [expect.stringContaining("out of order")]]);
  });

  test("a world with one can still save other changes", () => {
    const { draft, problems } = drafting(BACKWARD);
    draft.set(named("locks"), false);
    expect([problems(), draft.problemWith(named("walkerChart")).key]).toEqual([[], "Flaw.In"]);
  });

  test("a scenario and the library play it, and warn", () => {
    const side = { actors: [{ name: "Ann", type: "npc" }] };
    const scenario = readScenario(JSON.stringify({ sides: [side, side], rules: [{ options: BACKWARD }] }));
    expect(warningsFor(scenario).map(english)).toEqual([expect.stringContaining("out of order")]);
    const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
    expect([rulebook(BACKWARD).options, String(warn.mock.calls)]).toEqual([
      BACKWARD,
      expect.stringContaining("walkerChart"),
    ]);
    warn.mockRestore();
  });
});

describe("unsaved changes", () => {
  test.each([
    ["wildPenalty", "99", /Penalty for a wild shot: 99 is too large/],
    ["wildPenalty", "", /needs a number/],
    ["repairPrice", "1.5", /not a whole number/],
    ["blows-robotic", " \n", /Robotic blows: It needs at least one line/],
  ])("%s typed as %j is kept, and stops a save until it is reset", (id, text, message) => {
    const { draft, problems } = drafting();
    draft.type(named(id), text);
    expect([draft.unreadIn(named(id)).text, draft.isUnsaved, problems()]).toEqual([
      text,
      true,
      [expect.stringMatching(message)],
    ]);
    draft.set(named(id), named(id).initial);
    expect([draft.isUnsaved, problems()]).toEqual([false, []]);
  });

  test("a row may be out of order while it is being typed", () => {
    const { draft, problems } = drafting();
    draft.type(named("injuryDepths"), "8", 2);
    expect(problems()).toHaveLength(1);
    draft.type(named("injuryDepths"), "12", 3);
    expect([problems(), draft.options]).toEqual([[], { injuryDepths: [1, 3, 8, 12] }]);
  });

  test("they lie on top of what another GM saves, unless the two cannot be played together", () => {
    const { world, draft, problems } = drafting({ flavour: false });
    draft.set(named("grenadeFuses"), true);
    draft.set(named("flavour"), true);
    world.saved = { flavour: false, locks: false };
    expect([draft.options, problems()]).toEqual([{ grenadeFuses: true, locks: false }, []]);
    world.saved = { blasts: false };
    expect(problems()).toEqual([expect.stringContaining("blasts must be on")]);
  });

  test("a preset or a file names those that it overwrites, and can be taken back", () => {
    const { draft } = drafting();
    draft.type(named("megaDamageRatio"), "10");
    draft.type(named("wildPenalty"), "99");
    expect(draft.replace(withPreset(preset("mercury"), draft.options), "preset")).toEqual(["megaDamageRatio"]);
    draft.takeBack();
    expect(draft.replace({ locks: false }, "all")).toEqual(["megaDamageRatio", "wildPenalty"]);
    draft.takeBack();
    expect([draft.options, draft.unreadIn(named("wildPenalty")).text]).toEqual([{ megaDamageRatio: 10 }, "99"]);
  });
});

test("the preset near the book gives way to the others, and takes their place", () => {
  const book = presetOptions("lf-book");
  expect(book).toMatchObject({ penetration: false, knockdown: false, overheating: false, aimedShot: "called" });
  expect(allPresets().flatMap((each) => (isActive(each, book) ? each.id : []))).toEqual(["lf-book"]);
  expect(presetOptions("mercury", "lf-book")).toEqual(book);
  expect(presetOptions("lf-book", "mercury")).toEqual(presetOptions("mercury"));
  expect(withPreset(preset("core"), { ...book, knockdown: true })).toEqual({});
  expect(isActive(preset("core"), { overheating: false })).toBe(true);
  expect(presetOptions("lf-book", "hitLocations", "fusedGrenades")).toMatchObject(book);
});
