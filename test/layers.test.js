import { fileURLToPath } from "node:url";
import { ESLint } from "eslint";
import { expect, test } from "vitest";

const eslint = new ESLint({ cwd: fileURLToPath(new URL("..", import.meta.url)) });

test.each([
  ["the engine importing a game area", "engine/play.ts", "../shooting/guns.ts", "no-restricted-imports"],
  ["the engine importing every area's fields", "engine/play.ts", "../shapes/actors.ts", "no-restricted-imports"],
  [
    "one house-rule set importing another",
    "house-rules/mercury/scale.ts",
    "../called-shots/spots.ts",
    "no-restricted-imports",
  ],
  [
    "Core importing a house-rule set",
    "shooting/shots.ts",
    "../house-rules/mercury/options.ts",
    "no-restricted-imports",
  ],
  [
    "a house-rule set importing Foundry's layer",
    "house-rules/mercury/scale.ts",
    "../../../platform/system.ts",
    "no-restricted-imports",
  ],
  ["an import cycle", "attack/landing.ts", "./attack.ts", "import-x/no-cycle"],
])("lint refuses %s", async (_what, file, imported, rule) => {
  const code = `import * as other from "${imported}";\nexport const used = other;\n`;
  const [{ messages }] = await eslint.lintText(code, { filePath: `src/rules/${file}` });
  expect(messages.map(({ ruleId }) => ruleId)).toEqual([rule]);
});
