import { lstatSync, mkdirSync, readlinkSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";

/** Node's own recursive `mkdir` never returns where a folder cannot be made for want of a parent, as under /proc. */
export function makeFolder(path: string): void {
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) return;
  if (dirname(path) !== path) makeFolder(dirname(path));
  try {
    mkdirSync(path);
  } catch (cause) {
    const present = lstatSync(path, { throwIfNoEntry: false });
    if (!present) throw cause;
    // Another program may have made the folder just now.
    if (present.isDirectory()) return;
    throw new Error(`${path} is ${present.isFile() ? "a file" : "a link or a device"}, not a folder.`, { cause });
  }
}

/** The one name of a file, however it is reached, whether or not it exists yet. Makes its folder. */
export function realFile(path: string): string {
  makeFolder(dirname(path));
  const file = join(realpathSync(dirname(path)), basename(path));
  const stats = statSync(file, { throwIfNoEntry: false });
  if (stats && !stats.isFile()) throw new Error(`it is a ${stats.isDirectory() ? "folder" : "device"}, not a file.`);
  const isLink = lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? realFile(resolve(dirname(file), readlinkSync(file))) : file;
}
