/** Lists of stored documents, with an index by id, so that no step's cost grows with a long chat log. */
import { asData, asList, type Data, dataList } from "./objects.ts";

const indexes = new WeakMap<unknown[], Map<unknown, Data>>();

function indexOf(list: unknown[]): Map<unknown, Data> {
  const known = indexes.get(list);
  // A list that has been lengthened or shortened by other means is indexed again.
  if (known?.size === list.length) return known;
  const index = new Map(dataList(list).map((entry) => [entry._id, entry]));
  indexes.set(list, index);
  return index;
}

export const byId = (list: unknown, id: unknown): Data | undefined => indexOf(asList(list)).get(id);

export function append(list: unknown[], entry: Data): void {
  indexOf(list).set(entry._id, entry);
  list.push(entry);
}

/** Works back from the end, where the documents that are deleted most often are. */
export function remove(list: unknown[], ids: unknown[]): void {
  const index = indexOf(list);
  const gone = new Set(ids.filter((id) => index.delete(id)));
  const kept: unknown[] = [];
  while (gone.size && list.length) {
    const entry = list.pop();
    if (!gone.delete(asData(entry)._id)) kept.push(entry);
  }
  for (const entry of kept.reverse()) list.push(entry);
}
