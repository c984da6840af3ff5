import { parseDice } from "../../rules/dice/parse.ts";
import { RuleError } from "../../rules/errors.ts";
import type { Spec } from "../../rules/shapes/shape.ts";
import { TIME_UNITS } from "../../rules/time.ts";

export type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

type Limits = { integer: boolean; min: number; max: number };

/** Foundry would silently round or clamp a bad number, so it is refused here instead. */
export function readNumber(text: string, { integer, min, max }: Limits): number {
  const value = Number(text);
  if (!text.trim()) throw new RuleError("Input.Blank");
  if (!Number.isFinite(value)) throw new RuleError("Input.NotANumber", { text });
  if (integer && !Number.isInteger(value)) throw new RuleError("Input.NotWhole", { text });
  if (value < min) throw new RuleError("Input.TooSmall", { text, min });
  if (value > max) throw new RuleError("Input.TooLarge", { text, max });
  return value;
}

function readText(spec: Spec, text: string): unknown {
  if (spec.kind === "number") return !text && spec.initial === null ? null : readNumber(text, spec);
  if (spec.kind === "list") {
    const entries = text.split(spec.of.kind === "number" ? /[,;\s]+/ : /\s*,\s*/).filter(Boolean);
    return entries.map((entry) => readText(spec.of, entry));
  }
  if (spec.kind === "text" && spec.format === "dice" && (text || spec.initial)) parseDice(text);
  return text;
}

const TIME = new RegExp(`^(.*\\d)\\s*(${TIME_UNITS.join("|")})s?(\\s*(?:per|a|/)\\s*level)?$`);

/** Splits "1D4 minutes per level" into its parts. Undefined if the text names no unit. */
export function readTime(text: string) {
  const [, amount, unit, perLevel] = TIME.exec(text.trim().toLowerCase()) ?? [];
  return amount && unit ? { amount: amount.replaceAll("d", "D"), unit, perLevel: Boolean(perLevel) } : undefined;
}

/** The id behind a suggestion that has been picked, or typed out in full. */
function suggested(control: Control, text: string): string | undefined {
  const options = "list" in control ? [...(control.list?.options ?? [])] : [];
  return options.find(({ value }) => value.toLowerCase() === text.toLowerCase())?.dataset.id;
}

/** The value that an input would store. Throws a `RuleError` if its spec does not accept the value. */
export function readControl(control: Control, spec: Spec | undefined): unknown {
  if ("checked" in control && control.type === "checkbox") return control.checked;
  if (control.validity?.badInput) throw new RuleError("Input.Blank");
  const text = control.value.trim();
  if (spec) return suggested(control, text) ?? readText(spec, text);
  if (control.name === "name" && !text) throw new RuleError("Input.NoName");
  if (control.type === "number" || control.dataset.dtype === "Number") return text ? Number(text) : null;
  return text;
}
