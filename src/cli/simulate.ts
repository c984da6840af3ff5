import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { useEnglish } from "../english.ts";
import { fileText } from "../importers/file-text.ts";
import { ImportError } from "../importers/messages.ts";
import { RuleError } from "../rules/errors.ts";
import { toText } from "../rules/localize.ts";
import { phrase } from "../rules/message.ts";
import type { Spec } from "../rules/shapes/shape.ts";
import { formatNumber, interval, percent, sampleLines, sideName } from "../simulation/format.ts";
import { MOST_BYTES, readScenario, warningsFor } from "../simulation/read-scenario.ts";
import { RUN_FIELDS, type Scenario } from "../simulation/scenario.ts";
import { simulate as runFights, type Result } from "../simulation/simulate.ts";
import { printable, sizeOf, type Subcommand } from "./command.ts";

async function load(file: string): Promise<Scenario> {
  try {
    if (sizeOf(file) > MOST_BYTES) throw new RuleError("Simulator.Refusal.TooLarge", { most: MOST_BYTES / 1e6 });
    return readScenario(await fileText(readFileSync(file)));
  } catch (error) {
    const refusal = error instanceof ImportError ? new RuleError("Simulator.Refusal.NotText") : error;
    throw refusal instanceof RuleError ? new Error(printable(`${file}: ${refusal.message}`), { cause: error }) : error;
  }
}

function wholeNumber(option: string, given: string, spec: Spec): number {
  const [value, { min, max }] = [Number(given), spec.kind === "number" ? spec : { min: 0, max: 0 }];
  if (/^\d+$/.test(given) && value >= min && value <= max) return value;
  throw new Error(`--${option} must be a whole number from ${min} to ${max}, not "${given}".`);
}

function table(rows: string[][]): string {
  const width = (column: number) => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  const widths = (rows[0] ?? []).map((_, column) => width(column));
  const pad = (cell: string, column: number) => cell[column ? "padStart" : "padEnd"](widths[column] ?? 0);
  return rows.map((row) => `  ${row.map(pad).join("  ")}`.trimEnd()).join("\n");
}

function summarise(result: Result, log: boolean): string {
  const { rules, sides, undecided, fighters, melees } = result;
  const wins = sides.map(({ name, wins }, index) => [sideName(name, index), percent(wins.chance), interval(wins)]);
  const fates = fighters.map(({ name, down, dead, rounds }) => [
    name,
    percent(down.chance),
    percent(dead.chance),
    formatNumber(rounds),
  ]);
  return [
    `${rules}: ${formatNumber(melees.mean)} melees on average`,
    table([["", "Wins", "95% interval"], ...wins, ["Undecided", percent(undecided.chance), interval(undecided)]]),
    table([["", "Down", "Dead", "Rounds fired"], ...fates]),
    ...(log
      ? [
          sampleLines(result)
            .map(({ by, text }) => (by ? `    ${by}: ${text}` : `  ${text}`))
            .join("\n"),
        ]
      : []),
  ].join("\n\n");
}

export const simulate: Subcommand = {
  usage: "FILE [--fights N] [--seed N] [--log] [--json]",
  summary: "Runs an encounter many times.",
  details: `FILE is a scenario, as the simulator saves it. One comes with Leyfall: examples/toll-bridge.json
--fights N  How many fights, in place of the file's number
--seed N    The seed for the dice, in place of the file's. A seed repeats a run
--log       Also print the first fight, turn by turn
--json      Print { "name", "fights", "seed", "results": [...] }`,
  async run(args) {
    const [number, flag] = [{ type: "string" }, { type: "boolean" }] as const;
    const options = { fights: number, seed: number, log: flag, json: flag };
    const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
    const [file, another] = positionals;
    if (file === undefined || another !== undefined) {
      throw new Error("simulate takes one file. Put a path with spaces in quotes.");
    }
    useEnglish();
    const scenario = await load(file);
    for (const option of ["fights", "seed"] as const) {
      const given = values[option];
      if (given !== undefined) scenario[option] = wholeNumber(option, given, RUN_FIELDS[option]);
    }
    for (const warning of warningsFor(scenario)) console.warn(printable(toText(warning)));
    const { name, fights, seed, distance } = scenario;
    const results = runFights(scenario);
    if (values.json) {
      const printed = results.map((result) => ({ ...result, sample: sampleLines(result) }));
      return console.log(JSON.stringify({ name, fights, seed, results: printed }, null, 2));
    }
    const heading = `${name || "Encounter"}: ${fights} ${fights === 1 ? "fight" : "fights"} from ${distance} ft, seed ${seed}`;
    const sections = [heading, ...results.map((result) => summarise(result, values.log ?? false))];
    console.log(printable([...sections, toText(phrase("Simulator.LeftOut"))].join("\n\n")));
  },
};
