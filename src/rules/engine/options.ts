import { phrase, type Message } from "../message.ts";
import { flawInFigures, type Figures } from "./figures.ts";

export type OptionValue = boolean | number | string | number[] | string[];

/** A table's rules: the options that differ from their defaults, by id. */
export type RuleOptions = Readonly<Record<string, OptionValue>>;

/** Decides from a table's options whether a piece of rules is in play. */
export type When = (options: RuleOptions) => boolean;

export interface OptionInfo {
  id: string;
  /** The heading that it sits under in the Rules window. */
  group: string;
  /** Its default is Leyfall's own, because the house rules give none. */
  ours?: boolean;
  /** Offered only while this holds. */
  shown?: When;
}

export type OptionKind =
  | { kind: "toggle" }
  | { kind: "choice"; choices: readonly string[] }
  | { kind: "number"; min: number; max: number }
  | { kind: "figures"; columns: readonly string[] }
  | { kind: "lines" };

export type Option<Value extends OptionValue = OptionValue> = OptionInfo &
  OptionKind & {
    initial: Value;
    accepts(value: unknown): boolean;
    /** What is wrong with a table that it accepts. Earlier releases stored such tables, so they are still played. */
    flawIn?(value: Value): Message | undefined;
    /** The table's value, or the default when the table has none that fits. */
    of(options: RuleOptions): Value;
  };

/** What is wrong with the value that some options give to one of them, if it is a table. */
export function flawOf(option: Option, options: RuleOptions): Message | undefined {
  const value = options[option.id];
  const cause = value !== undefined && option.accepts(value) ? option.flawIn?.(value) : undefined;
  return cause && phrase("Flaw.In", { option: phrase(`Option.${option.id}.name`), cause });
}

/** Two settings that cannot be played together, and why. */
export interface Conflict {
  holds: When;
  reason: Message;
}

/** A named bundle of options. An add-on goes on top of any other preset. */
export interface Preset {
  id: string;
  addOn?: boolean;
  options: RuleOptions;
}

function option<Value extends OptionValue>(
  place: OptionInfo,
  kind: OptionKind,
  initial: Value,
  accepts: (value: unknown) => value is Value,
): Option<Value> {
  const of = (options: RuleOptions): Value => {
    const value = options[place.id];
    return accepts(value) ? value : initial;
  };
  return { ...place, ...kind, initial, accepts, of };
}

export function toggleOption(place: OptionInfo, initial = true): Option<boolean> {
  return option(place, { kind: "toggle" }, initial, (value) => typeof value === "boolean");
}

/** The first choice is the default. */
export function choiceOption<const Id extends string>(place: OptionInfo, choices: readonly [Id, ...Id[]]): Option<Id> {
  const accepts = (value: unknown): value is Id => choices.some((id) => id === value);
  return option(place, { kind: "choice", choices }, choices[0], accepts);
}

export function numberOption(place: OptionInfo, initial: number, min: number, max: number): Option<number> {
  const accepts = (value: unknown): value is number =>
    typeof value === "number" && Number.isInteger(value) && value >= min && value <= max;
  return option(place, { kind: "number", min, max }, initial, accepts);
}

/** One row of a table. Each column is headed by a number, or by a translation key. */
export function numbersOption(
  place: OptionInfo,
  columns: readonly string[],
  initial: number[],
  figures: Figures = {},
): Option<number[]> {
  const accepts = (value: unknown): value is number[] =>
    Array.isArray(value) && value.length === columns.length && value.every(Number.isFinite);
  const flawIn = (value: number[]) => flawInFigures(value, columns, figures);
  return { ...option(place, { kind: "figures", columns }, initial, accepts), flawIn };
}

/** A table of results in the GM's own words, one to a line. An empty one stands for Leyfall's own results. */
export function linesOption(place: OptionInfo): Option<string[]> {
  const accepts = (value: unknown): value is string[] =>
    Array.isArray(value) && value.every((line) => typeof line === "string");
  return option<string[]>(place, { kind: "lines" }, [], accepts);
}
