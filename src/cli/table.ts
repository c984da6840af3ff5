import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { isSystemError, reasonOf } from "../../table/server/file-errors.ts";
import { startTable, type Table, type TableOptions } from "../../table/server/index.ts";
import { readPackage } from "../../table/server/packages.ts";
import { readJson } from "../../table/server/world-file.ts";
import { builtSystem, type Subcommand, packagePath } from "./command.ts";

/** Near Foundry's own port, 30000, but different so that both can run. */
const DEFAULT_PORT = 30013;

async function listen(options: TableOptions, port: number | undefined): Promise<Table> {
  try {
    return await startTable({ ...options, port: port ?? DEFAULT_PORT });
  } catch (error) {
    if (!isSystemError(error) || error.syscall !== "listen") throw error;
    if (port === undefined) return startTable({ ...options, port: 0 });
    const reason = error.code === "EADDRINUSE" ? "is in use." : `cannot be opened: ${reasonOf(error)}`;
    throw new Error(`Port ${port} ${reason} Name another, or leave --port out.`, { cause: error });
  }
}

async function run(args: string[]): Promise<void> {
  const { values } = parseArgs({
    args,
    options: {
      port: { type: "string" },
      foundry: { type: "string", default: "14" },
      world: { type: "string" },
      system: { type: "string" },
      module: { type: "string", multiple: true },
      "allow-deprecated": { type: "boolean" },
    },
  });
  if (values.port !== undefined && !(/^\d+$/.test(values.port) && Number(values.port) < 65536)) {
    throw new Error(`--port takes a number from 0 to 65535, not "${values.port}".`);
  }
  const generation = Number(values.foundry);
  if (generation !== 13 && generation !== 14) throw new Error(`--foundry takes 13 or 14, not "${values.foundry}".`);

  const { folder, manifest } = readPackage("system", values.system ?? builtSystem());
  const ours = manifest.id === "leyfall";
  const sample = packagePath("lib", "sample-world.json");
  const worldFile = resolve(values.world ?? (ours ? ".table/world.json" : `.table/${manifest.id}.json`));
  const options: TableOptions = {
    client: packagePath("lib", "table"),
    system: folder,
    modules: values.module,
    generation,
    allowDeprecated: values["allow-deprecated"],
    worldFile,
    seed: ours && existsSync(sample) ? readJson(sample) : {},
  };
  const served = await listen(options, values.port === undefined ? undefined : Number(values.port));
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, () => void served.close());

  console.log(`The practice table is running ${manifest.title ?? manifest.id} in v${generation} mode:\n`);
  console.log(`  ${served.url}\n`);
  console.log("That link joins as the GM. Links to join as a player are at the top of the page.");
  console.log(`The world is saved in ${worldFile}. Delete that file to start over. Ctrl+C stops the table.`);
  if (ours)
    console.log("\nTo install into Foundry: `npx leyfall install`. `npm run build` makes dist/, the folder it copies.");
}

export const table: Subcommand = {
  usage: "[--port N] [--foundry 13|14] [--world FILE] [--system DIR] [--module DIR]",
  summary: "Serves the practice table and prints its URL.",
  details: [
    `  --port N            Default: ${DEFAULT_PORT}, or a free port if that is busy`,
    "  --foundry 13|14     The Foundry generation to stand in for. Default: 14",
    "  --world FILE        Where the world is kept; made if absent. Default: .table/world.json",
    "  --system DIR        A folder with a system.json. Default: Leyfall",
    "  --module DIR        A folder with a module.json. May be repeated",
    "  --allow-deprecated  Warn about deprecated API instead of throwing",
  ].join("\n"),
  run,
};
