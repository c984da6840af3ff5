import { parseDice } from "../dice/parse.ts";
import { RuleError } from "../errors.ts";
import { phrase, type Localizable } from "../message.ts";
import type { InputValue } from "./command.ts";
import type { Choice } from "./answers.ts";
import type { Point } from "./world.ts";

export interface InputOptions {
  /** Defaults to `Field.<id>`. */
  label?: Localizable;
  /** The folded section that it goes in; it is in plain view without one. */
  fold?: string;
  /** The dialog opens on what was picked last time. */
  remember?: boolean;
}

export type Input = InputOptions & { id: string } & (
    | { kind: "select" | "buttons"; value: string; choices: readonly Choice[] }
    | { kind: "number"; value: number; min: number; max: number }
    | { kind: "toggle"; value: boolean }
    | { kind: "dice" | "text"; value: string }
    | { kind: "point"; value: Point | undefined }
  );

/**
 * A command's inputs. Reading one also declares it, and the dialog draws whatever was declared. So each input is
 * defined where it is used, and a rule that is switched off leaves nothing in the dialog.
 */
export class Form {
  readonly fields: Input[] = [];

  /** The dialog's form is lenient: it falls back to a default when a choice is impossible. A strict form refuses it. */
  constructor(
    private readonly given: Readonly<Record<string, InputValue>> = {},
    readonly lenient = false,
  ) {}

  /** The value that a strict form was given, so that a rule can skip building choices that nobody will see. */
  settled(id: string): InputValue | undefined {
    return this.lenient ? undefined : this.given[id];
  }

  /** The keys that it was given and that no rule has read so far. */
  unread(): string[] {
    return Object.keys(this.given).filter(
      (key) => this.given[key] !== undefined && !this.fields.some(({ id }) => id === key),
    );
  }

  select<Picked extends Choice>(
    id: string,
    choices: readonly Picked[],
    options: InputOptions & { initial?: string | undefined; buttons?: boolean } = {},
  ): Picked {
    const given = this.given[id];
    const wanted = given === undefined ? undefined : choices.find((choice) => choice.id === given);
    const unsettled = given === undefined || (this.lenient && (!wanted || wanted.blocked));
    const picked = unsettled ? usualOf(choices, options.initial) : wanted;
    if (!picked)
      throw new RuleError("Refusal.NoSuchChoice", { field: inputLabel(id, options), given: String(given ?? "") });
    this.#declare({ id, kind: options.buttons ? "buttons" : "select", value: picked.id, choices }, options);
    if (picked.blocked) throw new RuleError(picked.blocked.key, picked.blocked.data);
    return picked;
  }

  number(id: string, initial: number, options: InputOptions & { min?: number; max?: number } = {}): number {
    const { min = 0, max = 1_000_000 } = options;
    const given = this.given[id] ?? initial;
    const value = typeof given === "number" ? given : NaN;
    this.#declare({ id, kind: "number", value, min, max }, options);
    if (!Number.isInteger(value) || value < min || value > max) {
      throw new RuleError("Refusal.OutOfRange", { field: inputLabel(id, options), min, max });
    }
    return value;
  }

  toggle(id: string, initial = false, options: InputOptions = {}): boolean {
    const value = (this.given[id] ?? initial) === true;
    this.#declare({ id, kind: "toggle", value }, options);
    return value;
  }

  text(id: string, initial = "", options: InputOptions = {}): string {
    const value = String(this.given[id] ?? initial);
    this.#declare({ id, kind: "text", value }, options);
    return value;
  }

  dice(id: string, initial: string, options: InputOptions = {}): string {
    const value = String(this.given[id] ?? initial);
    this.#declare({ id, kind: "dice", value }, options);
    parseDice(value);
    return value;
  }

  /** A place that the user picks on the scene. */
  point(id: string, options: InputOptions = {}): Point | undefined {
    const given = this.given[id];
    const placed = typeof given === "object" && Number.isFinite(given.x) && Number.isFinite(given.y);
    const value = placed ? given : undefined;
    this.#declare({ id, kind: "point", value }, options);
    return value;
  }

  /** Copies key by key, since a spread is slow and this runs for every input of every attack. */
  #declare(field: Input, { label, fold, remember }: InputOptions): void {
    if (label !== undefined) field.label = label;
    if (fold !== undefined) field.fold = fold;
    if (remember !== undefined) field.remember = remember;
    this.fields.push(field);
  }
}

function usualOf<Picked extends Choice>(choices: readonly Picked[], initial: string | undefined): Picked | undefined {
  const usual = initial === undefined ? undefined : choices.find(({ id, blocked }) => id === initial && !blocked);
  return usual ?? choices.find(({ blocked }) => !blocked) ?? choices[0];
}

export function inputLabel(id: string, { label }: InputOptions): Localizable {
  return label ?? phrase(`Field.${id}`);
}

/** Choices labelled `<prefix>.<id>`. */
export function choicesOf<Id extends string>(prefix: string, ids: readonly Id[]): (Choice & { id: Id })[] {
  return ids.map((id) => ({ id, label: phrase(`${prefix}.${id}`) }));
}
