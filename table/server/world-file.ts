import { readFileSync } from "node:fs";
import { open, rename, stat } from "node:fs/promises";
import { asData, type Data, deepClone, isData, isId, messageOf, randomID } from "../shared/objects.ts";
import { ASSISTANT, EMBEDDED_LISTS, type World, WORLD_LISTS } from "../shared/protocol.ts";
import { reasonOf } from "./file-errors.ts";

const DEFAULT_USERS = [
  { _id: "gamemaster000000", name: "Gamemaster", role: 4, color: "#d98a2b" },
  { _id: "player1000000000", name: "Player 1", role: 1, color: "#3d9be0" },
  { _id: "player2000000000", name: "Player 2", role: 1, color: "#4fb56b" },
];

function toDocuments(type: string, value: unknown, path: string): Data[] {
  if (value === undefined) return [];
  if (!Array.isArray(value)) throw new Error(`"${path}" must be a list.`);
  const ids = new Set<string>();
  return value.map((source: unknown, index) => {
    const at = `${path}[${index}]`;
    if (!isData(source)) throw new Error(`${at} must be an object.`);
    const id = (source._id ??= randomID());
    if (!isId(id)) throw new Error(`${at} has the _id ${JSON.stringify(id)}, which is not 16 letters and digits.`);
    if (ids.has(id)) throw new Error(`${at} repeats the _id "${id}".`);
    ids.add(id);
    if (type === "Setting" && typeof source.key !== "string") throw new Error(`${at} needs a "key".`);
    const [holder, holderType] = type === "Token" ? [asData(source.delta), "Actor"] : [source, type];
    for (const [childType, key] of Object.entries(EMBEDDED_LISTS[holderType] ?? {})) {
      if (key in holder) holder[key] = toDocuments(childType, holder[key], `${at}.${key}`);
    }
    return source;
  });
}

/** Checks the outline of a world, and supplies missing lists, ids and users. Clients check the documents. */
export function toWorld(input: unknown): World {
  if (!isData(input)) throw new Error('it must hold one JSON object, such as { "actors": [] }.');
  const keys: string[] = Object.values(WORLD_LISTS);
  const unknown = Object.keys(input).find((key) => !keys.includes(key));
  if (unknown !== undefined) throw new Error(`"${unknown}" is not one of ${keys.join(", ")}.`);

  const world: World = {
    users: [],
    actors: [],
    items: [],
    scenes: [],
    combats: [],
    messages: [],
    macros: [],
    settings: [],
  };
  for (const [type, key] of Object.entries(WORLD_LISTS)) world[key] = toDocuments(type, deepClone(input[key]), key);
  if (!world.users.length) world.users = deepClone(DEFAULT_USERS);
  if (!world.users.some((user) => Number(user.role) >= ASSISTANT)) throw new Error('no user is a GM ("role": 4).');
  return world;
}

/** Windows editors and shells save JSON with a byte order mark, some as UTF-16. */
export function readJson(file: string): unknown {
  const bytes = readFileSync(file);
  const mark = bytes.subarray(0, 2).toString("hex");
  const encoding = { fffe: "utf-16le", feff: "utf-16be" }[mark] ?? "utf-8";
  let text: string;
  try {
    text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new Error("it is not UTF-8 text. Save it as UTF-8.", { cause });
  }
  try {
    return JSON.parse(text);
  } catch (cause) {
    const position = /position (\d+)/.exec(messageOf(cause))?.[1];
    const line = position ? ` on line ${text.slice(0, Number(position)).split("\n").length}` : "";
    throw new Error(`it is not valid JSON${line} (${messageOf(cause)}).`, { cause });
  }
}

export function readWorld(file: string): World {
  try {
    return toWorld(readJson(file));
  } catch (cause) {
    const advice = "The file was left as it is. Repair it, or name another with --world.";
    throw new Error(`${reasonOf(cause)} ${advice}`, { cause });
  }
}

/** Writes to a temporary file and renames it, so that a crash leaves either the old world or the new one. */
export async function replaceFile(file: string, pieces: Buffer[]): Promise<void> {
  const tempFile = `${file}.saving`;
  const { mode } = await stat(file).catch(() => ({ mode: undefined }));
  const handle = await open(tempFile, "w", mode);
  try {
    // A write that runs out of room part of the way through reports a short count, not an error.
    const { bytesWritten } = await handle.writev(pieces);
    if (bytesWritten < pieces.reduce((sum, { length }) => sum + length, 0)) throw new Error("the disk is full.");
    await handle.sync();
  } finally {
    await handle.close();
  }
  await rename(tempFile, file);
}
