import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import lang from "../lang/en.json";
import manifest from "../system.json";

const page = readFileSync(new URL("../docs/recipes.md", import.meta.url), "utf8").replace(/\s+/g, " ");
const stringsIn = (value) => (typeof value === "string" ? [value] : Object.values(value).flatMap(stringsIn));

test("every label that the recipes name is on screen", () => {
  const shown = new Set([...stringsIn(lang), ...manifest.packs.map(({ label }) => label)]);
  const labels = [...page.matchAll(/\*\*(.+?)\*\*/g)].map(([, label]) => label);
  expect(labels.length).toBeGreaterThan(50);
  expect(labels.filter((label) => !shown.has(label))).toEqual([]);
});
