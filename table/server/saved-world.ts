import { accessSync, constants, existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import type { Operation, World } from "../shared/protocol.ts";
import { reasonOf } from "./file-errors.ts";
import { lock } from "./lock.ts";
import { realFile } from "./paths.ts";
import { readWorld, replaceFile, toWorld } from "./world-file.ts";
import { WorldText } from "./world-text.ts";

export interface SavedWorld {
  world: World;
  /** Saves soon. With no operation, anything may have changed. */
  changed(operation?: Operation): void;
  close(): Promise<void>;
}

const SAVE_AFTER_MS = 100;

function keepSaved(file: string, world: World, text: WorldText, unlock: () => Promise<void>): SavedWorld {
  let timer: NodeJS.Timeout | undefined;
  let saving = Promise.resolve();
  const save = async () => {
    if (!timer) return;
    timer = undefined;
    try {
      await replaceFile(file, text.pieces());
    } catch (error) {
      console.error(`Cannot save the world to ${file}: ${reasonOf(error)}`);
    }
  };
  const saveNext = () => (saving = saving.then(save));
  return {
    world,
    changed(operation) {
      text.forget(operation);
      timer ??= setTimeout(() => void saveNext(), SAVE_AFTER_MS);
    },
    async close() {
      clearTimeout(timer);
      await saveNext();
      await unlock();
    },
  };
}

/** Takes a world file for this table alone, and makes it from `seed` if it is absent. Throws unless it can be saved. */
export async function openWorld(path: string, seed: unknown): Promise<SavedWorld> {
  let unlock: (() => Promise<void>) | undefined;
  try {
    const file = realFile(resolve(path));
    unlock = await lock(file);
    const exists = existsSync(file);
    if (exists) accessSync(file, constants.R_OK | constants.W_OK);
    const world = exists ? readWorld(file) : toWorld(seed);
    const text = new WorldText(world);
    // Only a save shows that saving works. A file that exists gets its own bytes back.
    await replaceFile(file, exists ? [readFileSync(file)] : text.pieces());
    return keepSaved(file, world, text, unlock);
  } catch (cause) {
    await unlock?.();
    throw new Error(`Cannot open the world ${path}: ${reasonOf(cause)}`, { cause });
  }
}
