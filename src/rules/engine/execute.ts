/** Runs the two halves of a command. Cards, dialogs, odds, simulations and `playCommand` all come through here. */
import { RuleError } from "../errors.ts";
import type { ActorData, Fighter } from "../fighter.ts";
import { who } from "../message.ts";
import { upToDate } from "../shapes/make.ts";
import { isFromTheFuture } from "../shapes/migrate.ts";
import { copy } from "./changes.ts";
import type { Command, TargetedHit } from "./command.ts";
import { commandRule } from "./command-rule.ts";
import { derive } from "./derive.ts";
import { Form } from "./form.ts";
import type { AnswerSource } from "./answers.ts";
import { storedDifferences } from "./overrides.ts";
import { runAs } from "./pipeline.ts";
import { Play, type Report, type Environment } from "./play.ts";
import type { Rulebook } from "./rule-set.ts";
import type { World } from "./world.ts";

/** What one part of a command reports: the actor's own part, whose `target` is blank, or its part at one target. */
export interface PartReport {
  target: string;
  report: Report;
}

/** A copy of an actor for rules to change, with its stats worked out. */
export function workingCopy(book: Rulebook, actor: ActorData, world: World): Fighter {
  const copied = copy(actor);
  copied.liveState = {};
  return derive(book, copied, world);
}

/** Runs the actor's own part of a command, and gives what goes on to each target. */
export function runOpening(play: Play, command: Command): TargetedHit[] {
  const rule = commandRule(play.book, command.kind);
  return runAs(rule.id, () => rule.open(play, command)) ?? [];
}

/** Runs a command's part at one target. */
export function runLanding(play: Play, kind: string, hit: TargetedHit): void {
  const rule = commandRule(play.book, kind);
  runAs(rule.id, () => rule.land?.(play, hit));
}

/** Runs a command's part at each target in turn, on the environment's own fighters, without copying them. */
export function runLandings(environment: Environment, kind: string, reaches: readonly TargetedHit[]): PartReport[] {
  return reaches.map((hit) => {
    const play = new Play(environment);
    runLanding(play, kind, hit);
    return { target: hit.target, report: play.report };
  });
}

/** A play on fresh copies, which leaves the world as it is. `changes` tells what the rules have done to the copies. */
export function playOnCopies(book: Rulebook, world: World, answerSource: AnswerSource, form = new Form({})) {
  const copies = new Map<string, { before: ActorData; fighter: Fighter; hidden: string[] }>();
  const find = (id: string): Fighter | undefined => {
    const known = copies.get(id);
    if (known) return known.fighter;
    const stored = world.actor(id);
    if (!stored) return undefined;
    if (isFromTheFuture(stored.system)) throw new RuleError("Refusal.FromTheFuture", { name: who(stored) });
    const before = upToDate(stored);
    const fighter = workingCopy(book, before, world);
    const hidden = before.conditions.filter((condition) => !fighter.conditions.includes(condition));
    copies.set(id, { before, fighter, hidden });
    return fighter;
  };
  const changes = () =>
    [...copies.values()].flatMap(({ before, fighter, hidden }) => {
      if (!hidden.length) return storedDifferences(before, fighter);
      // Hiding a lapsed condition is no change, or even a skill roll would need a GM. Clearing its data removes it.
      const now = (id: string) => copies.get(id)?.fighter ?? world.actor(id);
      const lapsed = book.conditions.filter((rule) => hidden.includes(rule.id) && rule.hasLapsed?.(book, fighter, now));
      const held = new Set([...fighter.conditions, ...lapsed.map(({ id }) => id)]);
      const conditions = [...new Set([...before.conditions.filter((id) => held.has(id)), ...held])];
      return storedDifferences(before, { ...fighter, conditions });
    });
  return { play: new Play({ book, world, answerSource, find }, form), changes };
}
