import { existsSync, type Stats, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { isSystemError } from "../../table/server/file-errors.ts";

export interface Subcommand {
  /** What follows the command's name, such as `FILE [--json]`. */
  usage: string;
  summary: string;
  /** More for `--help`: the options, one a line. */
  details?: string;
  /** Gets the arguments after the command's name. An error's message is shown to the user, with exit code 1. */
  run(args: string[]): void | Promise<void>;
}

/** A path inside this package, whether it runs from source or from `lib/`. */
export function packagePath(...parts: string[]): string {
  let folder = dirname(fileURLToPath(import.meta.url));
  while (!existsSync(join(folder, "package.json")) && dirname(folder) !== folder) folder = dirname(folder);
  return join(folder, ...parts);
}

export function builtSystem(): string {
  const folder = packagePath("dist");
  if (!existsSync(join(folder, "system.json"))) throw new Error("The system is not built yet. Run: npm run build");
  return folder;
}

function statOf(file: string): Stats {
  try {
    return statSync(file);
  } catch (cause) {
    const absent = isSystemError(cause) && (cause.code === "ENOENT" || cause.code === "ENOTDIR");
    throw absent ? new Error(`There is no file ${file}.`, { cause }) : cause;
  }
}

/** A file's size in bytes. Throws, naming the cause, when there is no such file. */
export function sizeOf(file: string): number {
  const stats = statOf(file);
  if (stats.isDirectory()) throw new Error(`${file} is a folder, not a file.`);
  return stats.size;
}

/** Control codes in a file must not reach the terminal. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n]/gu, " ");
}
