import type { RuleOptions } from "../rules/engine/options.ts";
import type { ActorData } from "../rules/fighter.ts";
import { allOptions, registeredRules } from "../rules/registry.ts";
import { ACTOR_SHAPES } from "../rules/shapes/actors.ts";
import { isRecord } from "../rules/shapes/fill.ts";
import { ITEM_SHAPES } from "../rules/shapes/items.ts";
import { variantFor, type Spec } from "../rules/shapes/shape.ts";
import { toText } from "../rules/localize.ts";
import { FORMAT } from "./read-scenario.ts";
import type { Scenario } from "./scenario.ts";
import { overridden } from "../rules/engine/overrides.ts";

/** The part of some data that differs from its shape's defaults. Notes and descriptions play no part in a fight. */
function sparse(shape: Spec, data: unknown): unknown {
  const spec = variantFor(shape, data);
  if ("initial" in spec)
    return data === spec.initial || (spec.kind === "text" && spec.format === "html") ? undefined : data;
  if (!isRecord(data)) return Array.isArray(data) && data.length ? data : undefined;
  const entries = Object.entries(data).flatMap(([key, value]) => {
    const inner = spec.kind === "group" ? spec.fields[key] : "of" in spec ? spec.of : undefined;
    const kept = shape !== spec && key === "kind" ? value : inner && sparse(inner, value);
    return kept === undefined && spec.kind === "group" ? [] : [[key, kept ?? {}]];
  });
  return entries.length ? Object.fromEntries(entries) : undefined;
}

function sketchOf(actor: ActorData, count: number): object {
  const { id, name, type, system, items, conditions, effects } = overridden(actor);
  const known = registeredRules().flatMap((set) => set.conditions ?? []);
  const kept = conditions.filter((condition) => known.some((rule) => rule.id === condition));
  return {
    ...{
      name,
      type,
      ...(id !== name && { id }),
      ...(count > 1 && { count }),
      ...(kept.length && { conditions: kept }),
    },
    ...(effects.length && { effects: effects.map((effect) => ({ ...effect, label: toText(effect.label) })) }),
    system: sparse(ACTOR_SHAPES[type], system),
    items: items.map(({ id, name, type, system }) => ({
      ...{ name, type, ...(id !== name && { id }) },
      system: sparse(ITEM_SHAPES[type], system),
    })),
  };
}

/** Drops unknown options. A world can hold some from a module that has since been switched off. */
function inUse(options: RuleOptions): RuleOptions {
  const known = ([id, value]: [string, unknown]) =>
    allOptions().some((option) => option.id === id && option.accepts(value));
  return Object.fromEntries(Object.entries(options).filter(known));
}

export function writeScenario({ sides, rules, ...rest }: Scenario): string {
  const file = {
    format: FORMAT,
    ...rest,
    rules: rules.map(({ name, options }) => ({ name, options: inUse(options) })),
    sides: sides.map(({ members, ...side }) => ({
      ...side,
      actors: members.map(({ actor, count }) => sketchOf(actor, count)),
    })),
  };
  return `${JSON.stringify(file, null, 2)}\n`;
}
