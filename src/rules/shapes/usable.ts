import { RuleError } from "../errors.ts";
import type { ActorType } from "../fighter.ts";
import { clamp } from "../numbers.ts";
import { ACTOR_SHAPES } from "./actors.ts";
import { fill } from "./fill.ts";
import { specAt } from "./shape.ts";

/** What a field can hold of the value that Active Effects gave it; undefined if nothing. */
export function usableOverride(type: ActorType, path: string, value: unknown, stored: unknown): unknown {
  const spec = path === "format" || stored === undefined ? undefined : specAt(ACTOR_SHAPES[type], path);
  if (spec?.kind === "number") {
    if (typeof value !== "number" || !Number.isFinite(value)) return undefined;
    return clamp(spec.integer ? Math.round(value) : value, spec.min, spec.max);
  }
  if (!spec || value === undefined || !("initial" in spec || (spec.kind === "list" && "initial" in spec.of)))
    return undefined;
  // Foundry's Add mode joins two texts, which for a choice can only mean the second.
  const isJoined = spec.kind === "text" && spec.choices && typeof value === "string" && !spec.choices.includes(value);
  try {
    return fill(spec, isJoined && value.startsWith(String(stored)) ? value.slice(String(stored).length) : value);
  } catch (error) {
    if (error instanceof RuleError) return undefined;
    throw error;
  }
}
