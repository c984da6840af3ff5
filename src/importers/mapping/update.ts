import { normalizeName } from "../../rules/advancement/names.ts";
import { fill, isRecord } from "../../rules/shapes/fill.ts";
import { type Field, fieldsIn, shapeFor, type Sketch } from "./sketch.ts";
import { valueAt } from "./values.ts";

/** What an import wrote to a document, so that the next can tell it from the user's own work. */
export interface Stamp {
  fields: string[];
  /** A short mark for each paragraph of the notes. */
  paragraphs: string[];
  /** The type and name of each item that an actor was given. */
  items: string[];
}

const isProse = ({ spec }: Field) => spec.kind === "text" && spec.format === "html";
const paragraphsIn = (html: unknown) =>
  String(html)
    .split(/(?=<p[ >])/)
    .filter(Boolean);

/** A paragraph's fingerprint. It ignores markup, which an editor or a sanitiser may change. */
function fingerprintOf(paragraph: string): string {
  const words = normalizeName(paragraph.replace(/<[^<>]*>|&#?\w{1,8};/g, ""));
  return `${words.length}${words.slice(0, 12)}${words.slice(-12)}`;
}

/** A key that two documents share when importing one would update the other. */
export const identityOf = ({ type, name }: { type: string; name: string }): string =>
  `${type}.${normalizeName(name) || name}`;

export function stampOf(sketch: Sketch): Stamp {
  const { type, system } = sketch;
  const items = "items" in sketch ? sketch.items.map(identityOf) : [];
  const fields = fieldsIn(shapeFor(type), system);
  const paragraphs = fields.filter(isProse).flatMap(({ value }) => paragraphsIn(value));
  return { fields: fields.map(({ path }) => path), paragraphs: paragraphs.map(fingerprintOf), items };
}

export function readStamp(stored: unknown): Stamp | undefined {
  const strings = (list: unknown) => (Array.isArray(list) ? list.map(String) : []);
  return isRecord(stored)
    ? { fields: strings(stored.fields), paragraphs: strings(stored.paragraphs), items: strings(stored.items) }
    : undefined;
}

/**
 * The fields to write when a document is imported again. What the last import set and this one does not goes back
 * to its usual value. Other fields stay, and so do paragraphs that the user added to the notes, unless `whole`.
 */
export function updatesFor(sketch: Sketch, present: unknown, last: Stamp | undefined, whole = false): Field[] {
  const shape = shapeFor(sketch.type);
  const stamp = stampOf(sketch);
  const written = new Set([...stamp.fields, ...(last?.fields ?? [])]);
  const imported = new Set([...stamp.paragraphs, ...(last?.paragraphs ?? [])]);
  return fieldsIn(shape, fill(shape, sketch.system))
    .filter(({ path }) => written.has(path))
    .map((field) => {
      if (whole || !isProse(field)) return field;
      const own = paragraphsIn(valueAt(present, [field.path]) ?? "").filter(
        (each) => !imported.has(fingerprintOf(each)),
      );
      return { ...field, value: own.join("") + String(field.value) };
    });
}
