import { existsSync, readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { currentStepsPage, STEPS_PAGE } from "../scripts/steps-page.ts";
import { ENTRY_KINDS } from "../src/rules/entry-kinds.ts";
import { presetOptions } from "../src/rules/presets.ts";
import { rulebook } from "../src/rules/registry.ts";

const page = readFileSync(STEPS_PAGE, "utf8");
const PAGES = new URL("../docs/rules/", import.meta.url);

test("the page of steps is current: run `npm run generate` after changing a step", async () => {
  expect(page).toBe(await currentStepsPage());
  expect(page).not.toContain("undefined");
});

test.each(["core", "mercury", "calledShots"])(
  "it has the steps of %s, with both add-ons, in the order that they run",
  (preset) => {
    const book = rulebook(presetOptions(preset, "hitLocations", "fusedGrenades"));
    for (const pipeline of Object.keys(ENTRY_KINDS.stages)) {
      const section = page.split("\n## ").find((text) => text.startsWith(pipeline));
      const listed = new Set([...section.matchAll(/^\| \w+ +\| `([\w-]+)`/gm)].map(([, id]) => id));
      const running = book[pipeline].map(({ id }) => id);
      expect([...listed].filter((id) => running.includes(id))).toEqual(running);
    }
  },
);

test.each(readdirSync(PAGES).filter((name) => name !== "README.md"))("%s links to its source", (name) => {
  const links = [...readFileSync(new URL(name, PAGES), "utf8").matchAll(/\]\((\.\.\/\.\.\/src\/[^)]+)\)/g)];
  expect(links.length).toBeGreaterThan(0);
  expect(links.map(([, link]) => link).filter((link) => !existsSync(new URL(link, PAGES)))).toEqual([]);
});
