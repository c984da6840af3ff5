import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { compileFunction, createContext } from "node:vm";
import damerauLevenshtein from "damerau-levenshtein";
import ts from "typescript";
import { expect, test } from "vitest";
import { entryAt } from "../support/english.ts";

const ROOT = fileURLToPath(new URL("../../src/rules", import.meta.url));
const FILES = readdirSync(ROOT, { recursive: true })
  .filter((name) => name.endsWith(".ts"))
  .map((name) => join(ROOT, name));

/** All that the core may import from outside. */
const LIBRARIES = { "damerau-levenshtein": { default: damerauLevenshtein } };

/** Compiled once each, for a context that has the language's own globals and no others. */
function compileAll() {
  const parsingContext = createContext();
  const compilerOptions = { module: ts.ModuleKind.CommonJS, target: ts.ScriptTarget.ES2022 };
  const compile = (filename) => {
    const { outputText } = ts.transpileModule(readFileSync(filename, "utf8"), { compilerOptions });
    return compileFunction(outputText, ["exports", "require"], { parsingContext, filename });
  };
  return new Map(FILES.map((file) => [file, compile(file)]));
}

/** Loads a file and its imports afresh. As in an ES module, reading a value that a cycle has not yet set throws. */
function loadFirst(modules, entry) {
  const loaded = new Map();
  const load = (file) => {
    if (loaded.has(file)) return loaded.get(file);
    if (!modules.has(file)) throw new Error(`${file} is outside the rules core`);
    const exports = {};
    const get = (_target, name) => {
      if (exports[name] === undefined) throw new Error(`${name} of ${relative(ROOT, file)} is read before it is set`);
      return exports[name];
    };
    loaded.set(file, new Proxy(exports, { get }));
    modules.get(file)(exports, (path) => LIBRARIES[path] ?? load(join(dirname(file), path)));
    return loaded.get(file);
  };
  load(entry);
}

test("any file of the rules core can be loaded first, with no Foundry, DOM or Node globals", () => {
  const modules = compileAll();
  const failures = FILES.flatMap((file) => {
    try {
      loadFirst(modules, file);
      return [];
    } catch (error) {
      return [`${relative(ROOT, file)}: ${error.message}`];
    }
  });
  expect(failures).toEqual([]);
}, 60_000);

test("every translation key that the rules core spells out has its English", () => {
  const keys = FILES.flatMap((file) => readFileSync(file, "utf8").match(/(?<=")[A-Z][a-z]\w+(\.\w+)+(?=")/g) ?? []);
  expect(keys.length).toBeGreaterThan(200);
  expect([...new Set(keys)].filter((key) => !entryAt(key))).toEqual([]);
});
