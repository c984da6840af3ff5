import { asData, type Data, deepClone, equals, isData } from "../../shared/objects.ts";
import { applyPatch, DELETE, plainKey, REPLACE } from "../../shared/patch.ts";
import { DataModelValidationError } from "./fields/base.ts";

/** A copy of `source` with the patch applied, sharing the parts that the patch leaves alone. */
export function patched(source: Data, patch: Data): Data {
  const copy = { ...source };
  for (const key of Object.keys(patch).map(plainKey)) if (key in copy) copy[key] = deepClone(copy[key]);
  return applyPatch(copy, patch);
}

/** The patch to store: the paths that `patch` names, with cleaned values. With `diff`, only those that changed. */
export function effectivePatch(patch: Data, before: Data, after: Data, diff: boolean): Data {
  const result: Data = {};
  for (const [marked, value] of Object.entries(patch)) {
    const key = plainKey(marked);
    const [was, is] = [before[key], after[key]];
    if (value === undefined) continue;
    if (marked.startsWith(DELETE)) {
      if (is !== undefined) throw new DataModelValidationError(`${key}: is part of the schema and may not be deleted`);
      if (was !== undefined || !diff) result[marked] = null;
    } else if (is === undefined || (diff && equals(was, is))) continue;
    else if (marked.startsWith(REPLACE) || !isData(value) || !isData(was) || !isData(is)) {
      result[marked] = deepClone(is);
    } else {
      const inner = effectivePatch(value, was, asData(is), diff);
      if (Object.keys(inner).length) result[key] = inner;
    }
  }
  return result;
}

/** `recursive: false` replaces each top-level key whole. */
export const replacing = (patch: Data): Data =>
  Object.fromEntries(
    Object.entries(patch).map(([key, value]) => [isData(value) && plainKey(key) === key ? REPLACE + key : key, value]),
  );
