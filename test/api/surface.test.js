import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import * as rules from "../../src/rules/index.ts";
import { registeredRules } from "../../src/rules/registry.ts";
import { examplesFor } from "../support/doc-examples.ts";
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
