import { ClassicLevel } from "classic-level";
import { getProperty } from "../shared/objects.ts";
import { makeFolder } from "./paths.ts";

/**
 * Claims a file, and gives the function that releases it. The lock is an empty LevelDB beside the file, because that is
 * held through the operating system, which lets go of it however the process ends.
 */
export async function lock(file: string): Promise<() => Promise<void>> {
  const folder = `${file}.lock`;
  makeFolder(folder);
  const database = new ClassicLevel(folder);
  try {
    await database.open();
  } catch (cause) {
    const reason =
      getProperty(cause, "cause.code") === "LEVEL_LOCKED"
        ? "another table is using it. Stop that table, or name another file with --world."
        : `its lock cannot be taken. If no table is using it, delete ${folder}.`;
    throw new Error(reason, { cause });
  }
  return async () => {
    await database.close();
    // This fails, rightly, if the next table has already taken the lock.
    await ClassicLevel.destroy(folder).catch(() => undefined);
  };
}
