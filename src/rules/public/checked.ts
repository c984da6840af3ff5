/** The core's functions as modules get them: they take what a newcomer would pass, and warn of what has no effect. */
import { BUILT_IN } from "../built-in.ts";
import { warnOfBadOptions } from "../check-rule-set.ts";
import type { Answer } from "../engine/answers.ts";
import { copy } from "../engine/changes.ts";
import { makeCommand as fillCommand, type Command, type PartialCommand } from "../engine/command.ts";
import { derive } from "../engine/derive.ts";
import type { RuleOptions } from "../engine/options.ts";
import { resolveOpening as resolve, type Resolution } from "../engine/resolve.ts";
import type { Rulebook } from "../engine/rule-set.ts";
import type { World } from "../engine/world.ts";
import { RuleError } from "../errors.ts";
import { hasTrait as hasDerivedTrait, statOf as derivedStatOf, type ActorData, type Fighter } from "../fighter.ts";
import { toText as messageToText } from "../localize.ts";
import type { Localizable } from "../message.ts";
import { registeredRules, rulebook as sharedRulebook } from "../registry.ts";
import { makeActor as fillActor, type PartialActor } from "../shapes/make.ts";
import type { Stat } from "../stats.ts";
import { warnOfUnknownKeys, warnOfUnreadInputs } from "../warnings.ts";

/** The rules in play under some options; with none, the Core rules. Changing the result affects nobody else. */
export function rulebook(options: RuleOptions = {}): Rulebook {
  warnOfBadOptions(options, registeredRules());
  // A module gets its own entries back as they are, since they may be instances of its classes.
  const own = new Set(registeredRules().flatMap((set) => (BUILT_IN.includes(set) ? [] : Object.values(set).flat())));
  const book = { ...sharedRulebook(options) };
  for (const [key, value] of Object.entries(book)) {
    Reflect.set(
      book,
      key,
      Array.isArray(value) ? value.map((entry) => (own.has(entry) ? entry : copy(entry))) : copy(value),
    );
  }
  return book;
}

/** Makes a whole actor from the fields that differ from the defaults. Its id is its name unless one is given. */
export function makeActor(partial: PartialActor): ActorData {
  const keys = ["id", "name", "type", "system"];
  // A whole actor may be passed, to check it or to copy it.
  warnOfUnknownKeys("makeActor", partial, [...keys, "items", "conditions", "effects", "melee", "derived"]);
  for (const item of partial.items ?? []) warnOfUnknownKeys("makeActor: items", item, keys);
  return fillActor(partial);
}

/** Makes a whole command from the fields that are not blank. */
export function makeCommand(partial: PartialCommand): Command {
  warnOfUnknownKeys("makeCommand", partial, ["kind", "actor", "item", "targets", "given", "origin"]);
  return fillCommand(partial);
}

/** Resolves the actor's own part of a command. The same world and answers always give the same result. */
export function resolveOpening(book: Rulebook, world: World, command: Command, answers: readonly Answer[]): Resolution {
  const resolution = resolve(book, world, command, answers);
  warnOfUnreadInputs(command.kind, resolution.unread ?? []);
  return resolution;
}

function fighterOf(actor: ActorData | Fighter): Fighter {
  return "derived" in actor ? actor : derive(sharedRulebook(), actor);
}

/** A stat's total. An actor that has not been through `derive` is worked out under the Core rules. */
export function statOf(actor: ActorData | Fighter, stat: Stat): number {
  const fighter = fighterOf(actor);
  const { stats } = fighter.derived;
  if (!Object.hasOwn(stats, stat))
    throw new RuleError("Refusal.NoStat", { given: String(stat), choices: Object.keys(stats).join(", ") });
  return derivedStatOf(fighter, stat);
}

/** Whether it has a move, a sense or a kind of training. It takes an actor as `statOf` does. */
export function hasTrait(actor: ActorData | Fighter, trait: string): boolean {
  return hasDerivedTrait(fighterOf(actor), trait);
}

/** Puts a message into plain text. A list of them, such as a report's `lines`, gives one line each. */
export function toText(messages: Localizable | readonly Localizable[], nameOf?: (id: string) => string): string {
  // `map` passes an index here, which is no way to find a name.
  const names = typeof nameOf === "function" ? nameOf : undefined;
  return [messages]
    .flat()
    .map((message) => messageToText(message, names))
    .join("\n");
}
