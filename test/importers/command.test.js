import { fileURLToPath } from "node:url";
import { afterEach, expect, test, vi } from "vitest";
import { read } from "../../src/cli/read.ts";

const sample = (name) => fileURLToPath(new URL(`samples/${name}`, import.meta.url));

async function output(...args) {
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  await read.run(args);
  return log.mock.calls[0][0];
}

afterEach(() => vi.restoreAllMocks());

test("--json gives entries whose warnings are sentences", async () => {
  const { entries } = JSON.parse(await output(sample("flattened-two-columns.txt"), "--json"));
  expect(entries).toMatchObject([{ level: 3, mdc: 310 }]);
  expect(entries[0].warnings).toContain("No name was found.");
});

test("the summary shows units and marks guesses", async () => {
  const lines = (await output(sample("book-layout-rifle.txt"))).split("\n");
  expect(lines).toEqual(
    expect.arrayContaining([
      "Tallow Arms TA-9 Pulse Rifle [weapon]",
      "  range: 1800 ft",
      "  weaponType: energy (guess)",
    ]),
  );
});

test.each([
  [[], "read takes one file"],
  [["nowhere.txt"], "There is no file nowhere.txt"],
  [[sample("")], "is a folder"],
  [[sample("blog-caster.txt"), "--kind", "pony"], '"pony" is no kind'],
  [[sample("blog-caster.expect.json")], 'no "core" object'],
])("%j is refused with its cause", (args, cause) => expect(read.run(args)).rejects.toThrow(cause));
