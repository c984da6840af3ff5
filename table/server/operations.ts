import { asData, asText, type Data, dataList, isData, isId } from "../shared/objects.ts";
import { EMBEDDED_LISTS, type Manifest, type Operation, OWNER, type World } from "../shared/protocol.ts";
import { childUuid, listKey, read, stepsOf } from "../shared/store.ts";
import { permits } from "./permissions.ts";
import { sanitize } from "./sanitize.ts";

export interface Context {
  world: World;
  system: Manifest;
  coreVersion: string;
  user: Data;
}

function checkShape(world: World, { action, type, parentUuid, data, options }: Operation): void {
  const wellFormed =
    ["create", "update", "delete"].includes(action) && isData(options) && Array.isArray(data) && data.every(isData);
  if (!wellFormed) throw new Error("The operation is malformed.");
  if (new Set(data.map((entry) => entry._id)).size < data.length && action !== "update") {
    throw new Error(`The operation names one ${type} twice.`);
  }
  if (parentUuid && !read(world, parentUuid)) throw new Error(`The parent document ${parentUuid} does not exist!`);
  const parentType = stepsOf(parentUuid).at(-1)?.[0];
  const synthetic = parentType === "Token" && type === "Actor" && action === "update";
  if (!synthetic && !listKey(parentType, type)) throw new Error(`A ${parentType ?? "world"} holds no ${type}.`);
}

function stampNew(type: string, source: Data, stats: Data): void {
  source._stats = { ...asData(source._stats), ...stats };
  for (const [childType, key] of Object.entries(EMBEDDED_LISTS[type] ?? {})) {
    for (const child of dataList(source[key])) stampNew(childType, child, stats);
  }
}

/** Checks a whole operation, cleans its HTML and adds `_stats` and ownership. Throws before the world changes. */
export function checkAndStamp(operation: Operation, { world, system, coreVersion, user }: Context): void {
  checkShape(world, operation);
  const { action, type, parentUuid } = operation;
  const modified = { modifiedTime: Date.now(), lastModifiedBy: user._id };

  for (const entry of operation.data) {
    if (!isId(entry._id)) throw new Error(`A ${type} needs an _id of 16 letters and digits.`);
    const stored = read(world, childUuid(parentUuid, type, entry._id));
    // Creating a top-level document with an id that exists replaces it, as in Foundry.
    const replaces = stored && !parentUuid && permits(world, user, { ...operation, action: "delete" }, entry);
    if (action === "create" && stored && !replaces) {
      throw new Error(`The _id [${entry._id}] already exists among ${type} documents.`);
    }
    if (action !== "create" && !stored) throw new Error(`${type} "${entry._id}" does not exist!`);
    if (!permits(world, user, operation, entry)) {
      const where = parentUuid ? ` in parent ${parentUuid}` : "";
      throw new Error(`User ${asText(user.name)} lacks permission to ${action} ${type} [${entry._id}]${where}`);
    }
    if (action === "delete") continue;

    sanitize(system, type, asText(entry.type ?? stored?.type), entry);
    if (action === "update") entry._stats = { ...asData(entry._stats), ...modified };
    else {
      const origin = { coreVersion, systemId: system.id, systemVersion: system.version ?? null };
      stampNew(type, entry, { ...origin, ...modified, createdTime: modified.modifiedTime });
      if (isData(entry.ownership)) entry.ownership[asText(user._id)] = OWNER;
    }
  }
}
