import { cpSync, existsSync, lstatSync, mkdtempSync, readFileSync, renameSync, rmSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { reasonOf } from "../../table/server/file-errors.ts";
import { makeFolder } from "../../table/server/paths.ts";
import { builtSystem, type Subcommand } from "./command.ts";

const SYSTEM_ID = "leyfall";

const isFolder = (path: string): boolean => existsSync(path) && statSync(path).isDirectory();

function readKey(file: string, key: string): unknown {
  try {
    return JSON.parse(readFileSync(file, "utf8"))[key];
  } catch {
    return undefined;
  }
}

function usualFolders(): string[] {
  const { FOUNDRY_VTT_DATA_PATH, LOCALAPPDATA, XDG_DATA_HOME } = process.env;
  const home = homedir();
  const parents: Partial<Record<NodeJS.Platform, string[]>> = {
    win32: [LOCALAPPDATA ?? join(home, "AppData", "Local")],
    darwin: [join(home, "Library", "Application Support")],
  };
  const defaults = (parents[process.platform] ?? [XDG_DATA_HOME ?? join(home, ".local", "share"), home]).map((parent) =>
    join(parent, "FoundryVTT"),
  );
  // When the data folder has been moved, the default one keeps a setting that says where to.
  const moved = defaults.map((folder) => readKey(join(folder, "Config", "options.json"), "dataPath"));
  return [...new Set([FOUNDRY_VTT_DATA_PATH, ...moved, ...defaults].filter((path) => typeof path === "string"))];
}

function userDataFolder(given: string | undefined): string {
  if (given === undefined) {
    const places = usualFolders();
    const found = places.find((folder) => isFolder(join(folder, "Data")));
    if (found) return found;
    const advice = 'Name it: leyfall install DIR. Foundry shows it as "User Data Path" in its configuration.';
    throw new Error(`Foundry's user data folder is not in ${places.join(" or ")}.\n${advice}`);
  }
  const folder = resolve(given);
  if (existsSync(folder) && !isFolder(folder)) throw new Error(`${folder} is a file, not Foundry's user data folder.`);
  // People often name Data or Data/systems instead of the folder above.
  if (basename(folder) === "systems" && basename(dirname(folder)) === "Data") return dirname(dirname(folder));
  return basename(folder) === "Data" && !isFolder(join(folder, "Data")) ? dirname(folder) : folder;
}

function stagingIn(systems: string): string {
  try {
    makeFolder(systems);
    return mkdtempSync(join(systems, `.${SYSTEM_ID}-`));
  } catch (cause) {
    throw new Error(`Cannot install in ${systems}: ${reasonOf(cause)}`, { cause });
  }
}

/** Copies beside the target and then swaps, so a failure leaves the old version whole. */
export function installSystem(source: string, userData: string): string {
  const target = join(userData, "Data", "systems", SYSTEM_ID);
  const present = lstatSync(target, { throwIfNoEntry: false });
  if (present?.isSymbolicLink()) throw new Error(`${target} is a link. Remove it to install a copy there.`);
  if (present && (readKey(join(target, "system.json"), "id") !== SYSTEM_ID || existsSync(join(target, ".git")))) {
    throw new Error(`${target} is not an installed copy of Leyfall, so it was left alone. Move it away and try again.`);
  }

  const staging = stagingIn(dirname(target));
  const [fresh, old] = [join(staging, "new"), join(staging, "old")];
  try {
    cpSync(source, fresh, { recursive: true });
    if (present) renameSync(target, old);
    renameSync(fresh, target);
  } catch (cause) {
    if (existsSync(old)) renameSync(old, target);
    rmSync(staging, { recursive: true, force: true });
    const reason = reasonOf(cause);
    throw new Error(`Nothing was changed in ${target}: ${reason} If Foundry is running, close it first.`, { cause });
  }
  rmSync(staging, { recursive: true, force: true });
  return target;
}

export const install: Subcommand = {
  usage: "[DIR]",
  summary: "Copies the system into Foundry.",
  details: `DIR is Foundry's user data folder, the one that holds Data. With none, the usual places are tried.\nOnly DIR/Data/systems/${SYSTEM_ID} is replaced.`,
  run(args) {
    const { positionals } = parseArgs({ args, allowPositionals: true });
    if (positionals.length > 1) throw new Error("install takes one folder. Put a path with spaces in quotes.");
    const userData = userDataFolder(positionals[0]);
    const isNew = !isFolder(join(userData, "Data"));
    console.log(`Installed Leyfall in ${installSystem(builtSystem(), userData)}.`);
    if (isNew) console.log(`${userData} had no Data folder. Check that it is Foundry's "User Data Path".`);
    console.log("Restart Foundry, then create a world with the Leyfall system.");
  },
};
