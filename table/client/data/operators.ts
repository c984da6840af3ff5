import { type Data, isData } from "../../shared/objects.ts";
import { DELETE, plainKey, REPLACE } from "../../shared/patch.ts";
import { deprecated, host } from "./host.ts";

export class DataFieldOperator {
  constructor(readonly value?: unknown) {}

  static create(value?: unknown): DataFieldOperator {
    return new this(value);
  }
}
export class ForcedDeletion extends DataFieldOperator {}
export class ForcedReplacement extends DataFieldOperator {}

/** Converts a generation's own syntax for deleting and replacing keys to the table's patch format. */
export function toPatch(changes: Data): Data {
  const patch: Data = {};
  for (const [key, value] of Object.entries(changes)) {
    if (host.generation >= 14 && plainKey(key) !== key) deprecated(`The key "${key}"`, "_del or _replace");
    if (key.startsWith(DELETE) && value !== null) throw new Error(`The deletion key "${key}" must be set to null.`);
    if (value instanceof ForcedDeletion) patch[DELETE + key] = null;
    else if (value instanceof ForcedReplacement) patch[REPLACE + key] = value.value;
    else patch[key] = isData(value) ? toPatch(value) : value;
  }
  return patch;
}

/** Converts a patch back to the generation's own syntax, for the `changed` that hooks see. */
export function fromPatch(patch: Data): Data {
  if (host.generation < 14) return patch;
  const entries = Object.entries(patch).map(([key, value]) => {
    if (key.startsWith(DELETE)) return [plainKey(key), new ForcedDeletion()];
    if (key.startsWith(REPLACE)) return [plainKey(key), new ForcedReplacement(value)];
    return [key, isData(value) ? fromPatch(value) : value];
  });
  return Object.fromEntries(entries);
}
