import { readFileSync } from "node:fs";
import { reasonOf } from "../../table/server/file-errors.ts";
import { type Subcommand, packagePath, printable } from "./command.ts";

/** Loaded on demand, so that no command pays for another's dependencies. */
const COMMANDS: Record<string, () => Promise<Subcommand>> = {
  table: async () => (await import("./table.ts")).table,
  install: async () => (await import("./install.ts")).install,
  read: async () => (await import("./read.ts")).read,
  simulate: async () => (await import("./simulate.ts")).simulate,
};

async function overview(): Promise<string> {
  const lines = Object.entries(COMMANDS).map(async ([name, load]) => `  ${name.padEnd(10)}${(await load()).summary}`);
  const commands = (await Promise.all(lines)).join("\n");
  return `Usage: leyfall COMMAND [OPTIONS]\n\n${commands}\n\nFor a command's options: leyfall COMMAND --help`;
}

async function main([name, ...args]: string[]): Promise<void> {
  if (name === "help" && args[0]) return main([args[0], "--help"]);
  if (name === undefined || ["help", "--help", "-h"].includes(name)) return console.log(await overview());
  if (name === "--version") return console.log(JSON.parse(readFileSync(packagePath("package.json"), "utf8")).version);

  const command = Object.hasOwn(COMMANDS, name) ? await COMMANDS[name]?.() : undefined;
  if (!command) throw new Error(`There is no command "${name}".\n\n${await overview()}`);
  const usage = `Usage: leyfall ${name} ${command.usage}`;
  if (args.includes("--help") || args.includes("-h")) {
    return console.log([usage, command.summary, command.details].filter(Boolean).join("\n\n"));
  }
  try {
    await command.run(args);
  } catch (error) {
    if (!(error instanceof Error && "code" in error && String(error.code).startsWith("ERR_PARSE_ARGS"))) throw error;
    throw new Error(`${error.message.split(/\.\s/)[0]}.\n${usage}`, { cause: error });
  }
}

main(process.argv.slice(2)).catch((error: unknown) => {
  console.error(`leyfall: ${printable(reasonOf(error))}`);
  process.exitCode = 1;
});
