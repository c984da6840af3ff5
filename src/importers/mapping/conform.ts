import { clamp } from "../../rules/numbers.ts";
import { isRecord } from "../../rules/shapes/fill.ts";
import { variantFor, type Spec } from "../../rules/shapes/shape.ts";

type Report = (path: string, given: number, stored: number) => void;

/** Brings each number of some partial data within its field's limits, in place, and drops the keys that have no value. */
export function conform(shape: Spec, data: unknown, report: Report, above = ""): void {
  const spec = variantFor(shape, data);
  if (!isRecord(data) || (spec.kind !== "group" && spec.kind !== "rows")) return;
  for (const [key, value] of Object.entries(data)) {
    const field = spec.kind === "rows" ? spec.of : spec.fields[key];
    if (value === undefined) Reflect.deleteProperty(data, key);
    else if (field?.kind === "number" && typeof value === "number") {
      const stored = clamp(field.integer ? Math.round(value) : value, field.min, field.max);
      if (Math.abs(stored - value) >= 1 && key !== "value") report(above + key, value, stored);
      data[key] = stored;
    } else if (field) conform(field, value, report, `${above}${key}.`);
  }
}
