/** `npm test`: the static checks and the build, two at a time, then the tests. Arguments go to Vitest. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync } from "node:fs";
import { ensureBrowser } from "./find-browser.ts";

const AT_ONCE = 2;

const projects = ["src", "table", "test", "examples"]
  .filter((folder) => existsSync(folder))
  .flatMap((folder) => readdirSync(folder, { recursive: true, encoding: "utf8" }).map((file) => `${folder}/${file}`))
  .filter((file) => /[/\\]tsconfig\.json$/.test(file) && !file.includes("node_modules"));

// Examples compile against the built types, so they wait for the build.
const isExample = (project: string) => project.startsWith("examples");
const typeCheck = (project: string) => `npx tsc -p ${project}`;
const STAGES = [
  [
    "npm run --silent prepare",
    ...[...projects.filter((project) => !isExample(project)), "tsconfig.json"].map(typeCheck),
    "npx eslint .",
    "npx prettier --check --log-level warn .",
  ],
  projects.filter(isExample).map(typeCheck),
];

async function run(command: string, stdio: "pipe" | "inherit" = "pipe"): Promise<boolean> {
  const started = performance.now();
  const child = spawn(command, { shell: true, stdio });
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream?.on("data", (chunk) => (output += chunk));
  const [code] = await once(child, "close");
  console.log(`${code === 0 ? "ok  " : "FAIL"} ${command} (${Math.round((performance.now() - started) / 1000)} s)`);
  if (code !== 0) console.log(output);
  return code === 0;
}

try {
  process.env.LEYFALL_BROWSER = ensureBrowser();
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exit(1);
}

const failed: string[] = [];
for (const queue of STAGES) {
  const work = async () => {
    for (let command = queue.shift(); command; command = queue.shift()) if (!(await run(command))) failed.push(command);
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
}

const tests = ["npx vitest run", ...process.argv.slice(2).map((argument) => JSON.stringify(argument))].join(" ");
if (!(await run(tests, "inherit"))) failed.push(tests);

console.log(failed.length ? `\nFailed:\n  ${failed.join("\n  ")}` : "\nAll checks passed.");
process.exitCode = failed.length ? 1 : 0;
