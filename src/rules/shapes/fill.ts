import { parseDice } from "../dice/parse.ts";
import { RuleError } from "../errors.ts";
import { variantFor, type Shape, type Spec } from "./shape.ts";

/** Completes partial data with a shape's defaults. Throws, naming the path, at anything the shape would not store. */
export function fill<Data>(shape: Shape<Data>, given?: unknown, path = "system"): Data {
  // `filled` builds exactly what the shape describes, which is what its type parameter records.
  return filled(shape, given, path) as Data;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function filled(spec: Spec, given: unknown, path: string): unknown {
  if (given === undefined && "initial" in spec) return spec.initial;
  switch (spec.kind) {
    case "number":
      if (given === null && spec.initial === null) return null;
      if (typeof given !== "number" || (spec.integer && !Number.isInteger(given))) throw wrongKind(path, "number");
      if (!(given >= spec.min && given <= spec.max)) {
        throw new RuleError("Shape.OutOfRange", { path, min: spec.min, max: spec.max });
      }
      return given;
    case "flag":
      if (typeof given !== "boolean") throw wrongKind(path, "flag");
      return given;
    case "text":
      if (typeof given !== "string") throw wrongKind(path, "text");
      if (spec.choices && !spec.choices.includes(given)) {
        throw new RuleError("Shape.NotAChoice", { path, given, choices: spec.choices.join(", ") });
      }
      if (spec.format === "dice" && (given || spec.initial)) parseDice(given);
      return given;
    case "list":
      if (given !== undefined && !Array.isArray(given)) throw wrongKind(path, "list");
      return (given ?? []).map((entry: unknown, index: number) => filled(spec.of, entry, `${path}.${index}`));
    case "rows":
      return mapValues(recordAt(given, path), (row, id) => filled(spec.of, row, `${path}.${id}`));
    case "variants":
      return filled(variantFor(spec, given), given, path);
    case "group": {
      const record = recordAt(given, path);
      const stray = Object.keys(record).find((key) => !Object.hasOwn(spec.fields, key));
      if (stray !== undefined) throw new RuleError("Shape.UnknownField", { path: `${path}.${stray}` });
      return mapValues(spec.fields, (field, key) => filled(field, record[key], `${path}.${key}`));
    }
  }
}

/** As `fill` for a flat group, but a value that it would refuse gives way to the default, and strays are dropped. */
export function completed(spec: Spec, given: Record<string, unknown>): Record<string, unknown> {
  const group = variantFor(spec, given);
  return mapValues(group.kind === "group" ? group.fields : {}, (field, key) => {
    try {
      return filled(field, given[key], key);
    } catch (error) {
      if (error instanceof RuleError) return filled(field, undefined, key);
      throw error;
    }
  });
}

function recordAt(given: unknown, path: string): Record<string, unknown> {
  if (given === undefined) return {};
  if (!isRecord(given)) throw wrongKind(path, "group");
  return given;
}

function wrongKind(path: string, kind: string): RuleError {
  return new RuleError("Shape.WrongKind", { path, kind: { key: `Shape.Kind.${kind}` } });
}

export function mapValues<From, To>(record: Record<string, From>, map: (value: From, key: string) => To) {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, map(value, key)]));
}

/** A record with the same kind of value under each of some known keys. */
export function byKey<Key extends string, Value>(keys: readonly Key[], make: (key: Key) => Value): Record<Key, Value> {
  const record: Partial<Record<Key, Value>> = {};
  for (const key of keys) record[key] = make(key);
  // Every key has just been set.
  return record as Record<Key, Value>;
}
