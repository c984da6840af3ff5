import { BUILT_IN } from "./built-in.ts";
import { requireUsable, warnOfMistakes, warnOfReservedIds } from "./check-rule-set.ts";
import { copy } from "./engine/changes.ts";
import { compileRulebook } from "./engine/compile.ts";
import { flawOf, type Option, type Preset, type RuleOptions } from "./engine/options.ts";
import type { Rulebook, RuleSet } from "./engine/rule-set.ts";
import { ENTRY_KINDS } from "./entry-kinds.ts";
import type { Message } from "./message.ts";
import { guarded } from "./who-can-act.ts";

const MOST_REMEMBERED = 50;

const sets: RuleSet[] = [...BUILT_IN];
const compiled = new Map<string, Rulebook>();

/** Adds a module's rules to every rulebook made from now on. */
export function registerRules(set: RuleSet): void {
  requireUsable(set, sets);
  warnOfMistakes(set, sets);
  warnOfReservedIds(set, BUILT_IN);
  sets.push(set);
  compiled.clear();
}

export function registeredRules(): readonly RuleSet[] {
  return sets;
}

const OWN_COMMANDS = new Set(BUILT_IN.flatMap(({ commands = [] }) => commands));

/** A module's command is left unguarded, since it may be meant for the dead. `spendActions` guards it. */
function compile(options: RuleOptions): Rulebook {
  const book = compileRulebook(ENTRY_KINDS, BUILT_IN, sets.slice(BUILT_IN.length), options);
  return { ...book, commands: book.commands.map((rule) => (OWN_COMMANDS.has(rule) ? guarded(rule) : rule)) };
}

/** The rules in play under some options; with none, the Core rules. Every caller shares the result, so never change it. */
export function rulebook(options: RuleOptions = {}): Rulebook {
  const key = JSON.stringify(options);
  const book = compiled.get(key) ?? compile(copy(options));
  if (compiled.size >= MOST_REMEMBERED) compiled.clear();
  compiled.set(key, book);
  return book;
}

export function allOptions(): Option[] {
  return sets.flatMap((set) => set.options ?? []);
}

export function allPresets(): Preset[] {
  return sets.flatMap((set) => set.presets ?? []);
}

/** Why some options cannot be played together; empty when they can. */
export function conflictsIn(options: RuleOptions): Message[] {
  return sets.flatMap((set) => set.conflicts ?? []).flatMap(({ holds, reason }) => (holds(options) ? [reason] : []));
}

/** What is wrong with the tables among some options. Unlike a conflict, it does not stop them being played. */
export function flawsIn(options: RuleOptions): Message[] {
  return allOptions().flatMap((option) => flawOf(option, options) ?? []);
}
