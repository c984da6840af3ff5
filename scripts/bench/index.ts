/** `npm run bench [PART...]`: every figure of docs/performance.md. It fails when one misses its target. */
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { build } from "vite";
import { fromRoot } from "../paths.ts";
import { report } from "./report.ts";
import { START_UP_BUDGET, startUp } from "./start-up.ts";

/** The core is measured as it is shipped, in a bundle: a loader of TypeScript would slow every closure. */
async function core(): Promise<void> {
  const outDir = mkdtempSync(join(tmpdir(), "leyfall-bench-"));
  try {
    await build({
      ...{ configFile: false, root: fromRoot(), logLevel: "error", publicDir: false, ssr: { noExternal: true } },
      build: { ssr: "scripts/bench/core.ts", outDir, rolldownOptions: { output: { entryFileNames: "core.mjs" } } },
    });
    const { status } = spawnSync(process.execPath, ["--expose-gc", join(outDir, "core.mjs")], { stdio: "inherit" });
    if (status !== 0) process.exitCode = 1;
  } finally {
    rmSync(outDir, { recursive: true });
  }
}

function size(): void {
  report("JavaScript at start-up, in KB", startUp().bytes / 1000, "", { atMost: START_UP_BUDGET / 1000 });
}

const table = async () => (await import("./table.ts")).onTable();
const PARTS = { core, size, table, browser: async () => (await import("./browser.ts")).inBrowser() };
const asked = process.argv.slice(2);
const unknown = asked.find((name) => !Object.hasOwn(PARTS, name));
if (unknown !== undefined) {
  console.error(`There is no part "${unknown}". The parts are: ${Object.keys(PARTS).join(", ")}.`);
  process.exit(1);
}

console.log(`${cpus()[0]?.model}, ${availableParallelism()} cores, Node ${process.versions.node}`);
if (String(asked) !== "core") await import("../build.ts");
for (const [name, part] of Object.entries(PARTS)) if (!asked.length || asked.includes(name)) await part();
