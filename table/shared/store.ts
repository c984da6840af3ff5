/** Reads and changes a world's stored data. The server and every client run this on their own copy. */
import { append, byId, remove } from "./lists.ts";
import { asData, asList, type Data, dataList, deepClone } from "./objects.ts";
import { applyPatch, fillIn } from "./patch.ts";
import { EMBEDDED_LISTS, type Operation, type World, WORLD_LISTS } from "./protocol.ts";

export type Step = [type: string, id: string];

export function stepsOf(uuid: string | null): Step[] {
  const parts = uuid ? uuid.split(".") : [];
  return parts.flatMap((type, i): Step[] => (i % 2 ? [] : [[type, parts[i + 1] ?? ""]]));
}

export const childUuid = (parentUuid: string | null, type: string, id: unknown): string =>
  `${parentUuid ? `${parentUuid}.` : ""}${type}.${String(id)}`;

export function listKey(parentType: string | undefined, type: string): string | undefined {
  const lists: Record<string, string> = parentType ? (EMBEDDED_LISTS[parentType] ?? {}) : WORLD_LISTS;
  return Object.hasOwn(lists, type) ? lists[type] : undefined;
}

/** An unlinked token's actor: the base actor under the token's delta. An embedded document is overridden whole. */
export function syntheticSource(base: Data, token: Data): Data {
  const { items, effects, _id, ...delta } = asData(token.delta);
  const changes = Object.fromEntries(Object.entries(delta).filter(([, value]) => value !== null));
  const source = applyPatch(deepClone(base), changes);
  for (const [key, overrides] of Object.entries({ items, effects })) {
    const merged = new Map([...dataList(source[key]), ...deepClone(dataList(overrides))].map((one) => [one._id, one]));
    source[key] = [...merged.values()].filter((entry) => !entry._tombstone);
  }
  return source;
}

/** The stored data of a document. Not for changing: a synthetic actor's is a copy. */
export function read(world: World, uuid: string): Data | undefined {
  let source: Data | undefined = world;
  let parentType: string | undefined;
  for (const [type, id] of stepsOf(uuid)) {
    if (!source) return undefined;
    if (parentType === "Token" && type === "Actor") {
      const base: Data | undefined = source.actorId === id ? byId(world.actors, id) : undefined;
      source = base && syntheticSource(base, source);
    } else source = byId(source[listKey(parentType, type) ?? ""], id);
    parentType = type;
  }
  return source;
}

/** Where writes to a document go. For a synthetic actor that is the delta, with `base` behind it. */
interface WriteTarget {
  type?: string;
  source: Data;
  base?: Data;
}

const listIn = ({ source }: WriteTarget, key: string): unknown[] => (source[key] = asList(source[key]));

function enter(world: World, parent: WriteTarget, [type, id]: Step): WriteTarget {
  if (parent.type === "Token") {
    const source = (parent.source.delta = asData(parent.source.delta));
    return { type, source, base: byId(world.actors, id) };
  }
  const key = listKey(parent.type, type) ?? "";
  const own = byId(parent.source[key], id);
  if (own) return { type, source: own };
  const inherited = deepClone(byId(parent.base?.[key], id));
  if (!inherited) throw new Error(`${type} "${id}" does not exist!`);
  append(listIn(parent, key), inherited);
  return { type, source: inherited };
}

const open = (world: World, uuid: string | null): WriteTarget =>
  stepsOf(uuid).reduce<WriteTarget>((target, step) => enter(world, target, step), { source: world });

export function applyOperation(world: World, { action, type, parentUuid, data, options }: Operation): void {
  const parent = open(world, parentUuid);
  const key = listKey(parent.type, type) ?? "";
  if (action === "update") {
    for (const entry of data) applyPatch(enter(world, parent, [type, String(entry._id)]).source, entry);
  } else {
    const list = listIn(parent, key);
    remove(
      list,
      data.map(({ _id }) => _id),
    );
    for (const entry of data) {
      if (action === "create") append(list, deepClone(entry));
      else if (byId(parent.base?.[key], entry._id)) append(list, { _id: entry._id, _tombstone: true });
    }
  }
  if (type === "Combatant" && typeof options.combatTurn === "number") parent.source.turn = options.combatTurn;
}

/** A hand-written document has no `_stats`. It gets its models' defaults once, as if it had been created. */
export function completeHandWritten(world: World, sources: Record<string, Data>): void {
  for (const [uuid, source] of Object.entries(sources)) {
    const stored = read(world, uuid);
    if (stored && !stored._stats) fillIn(stored, source);
  }
}
