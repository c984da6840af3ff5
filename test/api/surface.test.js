import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { BUILT_IN } from "../../src/rules/built-in.ts";
import { RESERVED_PREFIX, warnOfBadOptions, warnOfMistakes } from "../../src/rules/check-rule-set.ts";
import { ENTRY_KINDS } from "../../src/rules/entry-kinds.ts";
import * as rules from "../../src/rules/index.ts";
import { registeredRules } from "../../src/rules/registry.ts";
import { examplesFor } from "../support/doc-examples.ts";
import { dialogInputs, WILDCARD } from "../support/keys-in-source.ts";
import recorded from "./surface.json";

const root = new URL("../..", import.meta.url);
const read = (path) => readFileSync(new URL(path, root), "utf8");
const node = (...args) => execFileSync(process.execPath, args, { cwd: root, encoding: "utf8" });

// Removing or renaming anything in surface.json breaks somebody's module. Add to it; never take away.

test("leyfall/rules exports what is recorded, no more and no less", () => {
  expect(Object.keys(rules).sort()).toEqual(recorded.exports);
});

test.each(Object.entries(recorded.ids))("every recorded id among the %s is still there", (kind, ids) => {
  expect(
    registeredRules()
      .flatMap((set) => set[kind] ?? [])
      .map(({ id }) => id),
  ).toEqual(expect.arrayContaining(ids));
});

test("every id is recorded, and each new one has the reserved prefix, so that it cannot collide with a module's", () => {
  const kinds = [...Object.keys(ENTRY_KINDS.stages), ...ENTRY_KINDS.lists, "options", "presets"];
  const unrecorded = (ids, known = []) => ids.map(({ id }) => id).filter((id) => !known.includes(id));
  const added = kinds.flatMap((kind) =>
    unrecorded(
      BUILT_IN.flatMap((set) => set[kind] ?? []),
      recorded.ids[kind],
    ),
  );
  expect([...added, ...unrecorded(BUILT_IN, recorded.ruleSets)]).toEqual([]);
  // The first release had this many ids without the prefix, and no later one may have more.
  const plain = [...Object.values(recorded.ids).flat(), ...recorded.ruleSets].filter(
    (id) => !id.startsWith(RESERVED_PREFIX),
  );
  expect(plain).toHaveLength(726);
});

test("our own rule sets declare each id that they reuse, and name no unknown key or step", () => {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  BUILT_IN.forEach((set, index) => {
    warnOfMistakes({ ...set, presets: [] }, BUILT_IN.slice(0, index));
    for (const { options } of set.presets ?? []) warnOfBadOptions(options, BUILT_IN);
  });
  expect(warn.mock.calls.flat()).toEqual([
    expect.stringMatching(/NoSuchEntry.*lf-oneMultiplier.*"deadly"/), // Its anchor is in a later set.
    expect.stringMatching(/ReplacesItself.*modifiers.cover/), // That is how it removes a whole family.
  ]);
});

test("the stages are the recorded ones, in the recorded order", () => {
  expect(ENTRY_KINDS.stages).toEqual(recorded.stages);
});

test("the inputs that commands read are the recorded ones", () => {
  const families = BUILT_IN.flatMap(({ modifiers = [] }) =>
    modifiers.flatMap(({ family, quiet }) => (quiet ? [] : family)),
  );
  const read = new Set([...dialogInputs().map(({ id }) => id), ...families]);
  read.delete(WILDCARD);
  expect([...read].sort()).toEqual(recorded.inputs);
});

test("the hooks' types name the recorded hooks", () => {
  expect([...read("src/api/types.ts").matchAll(/"(leyfall\.\w+)":/g)].map(([, hook]) => hook).sort()).toEqual(
    recorded.hooks,
  );
});

test.each(Object.entries(recorded.flags))("leyfall %s still takes its flags", (command, flags) => {
  const help = node("lib/cli.js", command, "--help");
  expect(help).toContain(command);
  for (const flag of flags) expect(help).toContain(flag);
});

test.each(examplesFor("node").map((code, index) => [index + 1, code]))(
  "the guide's Node example %i holds",
  (_, code) => {
    const prelude =
      'import assert from "node:assert"; const check = (a, b) => (assert.deepEqual(a, b), console.log("held"));';
    const output = node("--input-type=module", "--eval", `${prelude}\n${code}`);
    expect(output.match(/held/g)).toHaveLength(code.match(/check\(/g).length);
  },
);

test("the built library names a refusal's cause in English", () => {
  const code =
    'import { parseDice } from "leyfall/rules"; try { parseDice("0d6") } catch (error) { console.log(error.message) }';
  expect(node("--input-type=module", "--eval", code)).toContain("rolls no dice");
});
