// These compile against the built types, so `npm run types` comes first.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import ts from "typescript";
import { expect, test } from "vitest";
import { API_REPORT, currentApiReport } from "../../scripts/api-report.ts";

const pathOf = (file) => fileURLToPath(new URL(file, import.meta.url)).replaceAll("\\", "/");

const PRELUDE = `
import { addMark, hasMark, stateOf, type Attack, type Damage, type RuleSet } from "leyfall/rules";
declare const attack: Attack, damage: Damage;
const { blow, attacker } = attack;
declare module "leyfall/rules" {
  interface Tags { "mine.cursed": true }
  interface Notes { "mine.charge"?: number }
  interface Marks { "mine.prayed": true; "mine.blessed": number }
  interface States { mine: { luck: number } }
}`;

const RIGHT = [
  `blow.tags.push("noDefence", "laser", "spread:mine", "atCover", "mine.cursed");`,
  `blow.notes.range = blow.notes["mine.charge"] ?? blow.notes.percentile ?? 0;`,
  `addMark(attacker, "mine.prayed"); hasMark(attacker, "mine.blessed", 2); attacker.melee?.now.marks.push("attacked");`,
  `stateOf(attacker, "mine").luck += 1;`,
  `const wraps: RuleSet = { id: "a", attack: [{ id: "a", stage: "roll", wrap: "strikeRoll", run: ({ blows }, next) => blows[0] && next() }] };`,
  `const beside: RuleSet = { id: "a", landing: [{ id: "a", stage: "deliver", after: "deliver", run: ({ damage }) => damage?.taken }] };`,
  // The first release exported no type for a step, so modules named and ran one in these ways.
  `type Mine = NonNullable<RuleSet["attack"]>[number]; interface Weighted extends Mine { weight: number }`,
  `const runOne = (step: Weighted, context: Parameters<Mine["run"]>[0]) => step.stage.length && step.run(context);`,
];

const WRONG = [
  `blow.tags.push("noDefense");`,
  `blow.tags.includes("spread:mines");`,
  `damage.tags.push("bypassArmour");`,
  `blow.notes.rnage = 1;`,
  `blow.notes.range = "far";`,
  `addMark(attacker, "atacked");`,
  `addMark(attacker, "gatheredAt");`,
  `attacker.melee?.now.marks.push("atacked");`,
  `stateOf(attacker, "mine").lcuk;`,
  `const tagged: RuleSet = { id: "a", manoeuvres: [{ id: "a", tags: ["trpi"] }] };`,
  `const plural: RuleSet = { id: "a", attacks: [] };`,
  `const misplaced: RuleSet = { id: "a", attack: [{ id: "a", stage: "hit", run() {} }] };`,
  `const placeless: RuleSet = { id: "a", attack: [{ id: "a", run() {} }] };`,
];

test("the released example and a module's own declarations compile, and each typo does not", () => {
  const [probe, source] = [pathOf("probe.ts"), [PRELUDE, ...RIGHT, ...WRONG].join("\n")];
  const settings = { strict: true, module: "NodeNext", target: "ES2022", lib: ["ES2023", "DOM"], types: [] };
  const { options } = ts.convertCompilerOptionsFromJson(settings, ".");
  const host = ts.createCompilerHost(options);
  host.readFile = (file) => (file === probe ? source : ts.sys.readFile(file));
  const program = ts.createProgram([probe, pathOf("../fixtures/release-1/second-wind/main.ts")], options, host);
  const refused = ts
    .getPreEmitDiagnostics(program)
    .map(({ file, start }) => file.text.split("\n")[file.getLineAndCharacterOfPosition(start).line]);
  expect([...new Set(refused)]).toEqual(WRONG);
});

test("the API report is current: run `npm run generate`, and check that no member has gone", () => {
  expect(readFileSync(API_REPORT, "utf8")).toBe(currentApiReport());
});
