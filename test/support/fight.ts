/** Plays commands on the rules core with scripted dice, and needs no browser. */
import type { Strike } from "../../src/rules/attack/strike.ts";
import { applyChanges, reversed, type Change } from "../../src/rules/engine/changes.ts";
import { makeCommand, type Command } from "../../src/rules/engine/command.ts";
import { derive } from "../../src/rules/engine/derive.ts";
import type { RuleOptions } from "../../src/rules/engine/options.ts";
import type { Answer, DiceRequest, PendingInput, Question } from "../../src/rules/engine/answers.ts";
import type { Correction } from "../../src/rules/engine/play.ts";
import { preview, resolveLanding, resolveOpening, type Resolution } from "../../src/rules/engine/resolve.ts";
import type { World } from "../../src/rules/engine/world.ts";
import { blankRecord, itemById } from "../../src/rules/fighter.ts";
import { rulebook } from "../../src/rules/registry.ts";
import { makeActor, type PartialActor } from "../../src/rules/shapes/make.ts";
import { trained } from "./trained.ts";

/** What each die shows and what each person chooses, by purpose: `{ strike: 15, defence: "dodge", damage: [3, 4] }`. */
export type Script = Record<string, number | string | (number | string)[]>;

/** Gives the face of one die, or the id of a choice, that a script leaves out. */
export type Unscripted = (ask: DiceRequest | Question) => number | string;

/** A command in short. `target` and `feet` stand for a list of one target. */
export type CommandSketch = Pick<Command, "kind"> & Partial<Command> & { target?: string; feet?: number };

export interface PlayOptions {
  unscripted?: Unscripted;
  /** The GM's correction to the damage. */
  correction?: Correction;
}

export interface FightOptions extends Pick<World, "surroundings" | "within"> {
  options?: RuleOptions;
  /** Puts the actors in a combat, so that actions and heat are counted. */
  tracked?: boolean;
  /** Leaves characters without the usual proficiency for a gun that names none. */
  untrained?: boolean;
}

/** The die that the house rules roll for each purpose, so that a script cannot pass on the wrong one. */
const DIE_FOR = Object.entries({
  6: "potential lesson",
  8: "deviation",
  10: "location cone plantBlast",
  20: "hits cookOff press resist steady slowStrike keepGrip endurance bypass initiative dodge parry block save",
  100: "strayRound ionFault internal skill detect piloting knockdown disruption",
}).flatMap(([sides, purposes]) => purposes.split(" ").map((purpose): [string, number[]] => [purpose, [Number(sides)]]));
const SIDES = new Map([...DIE_FOR, ["strike", [20, 100]]]);

/** Answers the rules from a script. Anything that the script lacks goes to `unscripted`, or else fails the test. */
function scripted(script: Script, unscripted?: Unscripted) {
  const queues = new Map(Object.entries(script).map(([purpose, values]) => [purpose, [values].flat()]));
  const answer = ({ key, ask }: PendingInput): Answer => {
    const queue = queues.get(ask.purpose) ?? [];
    const take = (count: number) => {
      if (queue.length >= count) return queue.splice(0, count);
      if (!unscripted) throw new Error(`The script has nothing for ${JSON.stringify(ask)}`);
      return Array.from({ length: count }, () => unscripted(ask));
    };
    if ("choices" in ask) {
      const choice = String(take(1)[0]);
      const offered = ask.choices.map(({ id }) => id);
      if (!offered.includes(choice)) throw new Error(`"${choice}" is not among ${offered.join(", ")}`);
      return { key, choice };
    }
    if (SIDES.get(ask.purpose)?.includes(ask.sides) === false) throw new Error(`${key} is rolled on a d${ask.sides}`);
    const faces = take(ask.count).map(Number);
    if (faces.some((face) => face > ask.sides)) throw new Error(`A d${ask.sides} cannot show ${faces} (${key})`);
    return { key, by: ask.by, sides: ask.sides, faces };
  };
  const unused = () => [...queues].filter(([, queue]) => queue.length).map(([purpose]) => purpose);
  return { answer, unused };
}

/** Sets up a fight. Each sketch lists only what differs from the defaults. An actor's or item's id is its name. */
export function fight(
  sketches: PartialActor[],
  { options = {}, surroundings = {}, tracked = false, untrained = false, within }: FightOptions = {},
) {
  const book = rulebook(options);
  const actors = new Map((untrained ? sketches : trained(sketches)).map(makeActor).map((actor) => [actor.id, actor]));
  const world: World = { actor: (id) => actors.get(id), surroundings, within };
  const apply = (changes: Change[]) => actors.forEach((actor) => applyChanges(actor, changes));
  const records = () => ({ last: blankRecord(), now: blankRecord(), next: blankRecord() });
  for (const actor of tracked ? actors.values() : []) {
    actor.melee = { number: 1, pass: 1, duel: actors.size === 2, group: "", initiative: null, ...records() };
  }

  function actor(id: string) {
    const found = actors.get(id);
    if (!found) throw new Error(`Nobody in the fight is named ${id}`);
    return found;
  }

  function item(id: string, name: string) {
    const found = itemById(actor(id), name);
    if (!found) throw new Error(`${id} has no ${name}`);
    return found.system;
  }

  const commandOf = ({ target, feet, ...sketch }: CommandSketch) =>
    makeCommand({ targets: target ? [{ id: target, ...(feet === undefined ? {} : { feet }) }] : [], ...sketch });

  /** Plays a command to its end and applies its changes. Every entry of the script must be used. */
  function play(sketch: CommandSketch, script: Script = {}, { unscripted, correction }: PlayOptions = {}) {
    const command = commandOf(sketch);
    const { answer, unused } = scripted(script, unscripted);
    const questions: Question[] = [];
    const finish = (resolve: (answers: Answer[]) => Resolution) => {
      const answers: Answer[] = [];
      for (let result = resolve(answers); ; result = resolve(answers)) {
        if (!result.need) return (apply(result.changes), result);
        if ("choices" in result.need.ask) questions.push(result.need.ask);
        answers.push(answer(result.need));
      }
    };
    const opening = finish((answers) => resolveOpening(book, world, command, answers));
    const landings = opening.reaches.map((reach) =>
      finish((answers) => resolveLanding(book, world, { ...reach, kind: command.kind, correction }, answers)),
    );
    if (unused().length) throw new Error(`The script's ${unused().join(", ")} went unused`);
    const parts = [opening, ...landings];
    const changes = parts.flatMap((part) => part.changes);
    return {
      opening,
      landings,
      questions,
      changes,
      // Each command has its own kind of data, and tests read this only for attacks.
      blows: opening.reaches.map(({ data }) => data as Partial<Strike> | undefined),
      outcome: parts.flatMap(({ report }) => report.outcome.map(({ key }) => key.replace("Outcome.", ""))),
      lines: parts.flatMap(({ report }) => report.lines),
      undo: () => apply(reversed(changes)),
    };
  }

  return {
    book,
    world,
    play,
    preview: (sketch: CommandSketch) => preview(book, world, commandOf(sketch)),
    actor,
    fighter: (id: string) => derive(book, actor(id), world),
    item,
    /** Ends the melee and begins the next. Dice that the script lacks come up at half their sides. */
    nextMelee(script: Script = {}) {
      for (const { melee } of actors.values()) {
        if (!melee) throw new Error("Only a tracked fight has melees");
        melee.number += 1;
        melee.pass = 1;
        [melee.last, melee.now, melee.next] = [melee.now, melee.next, blankRecord()];
      }
      const targets = [...actors.keys()].map((id) => ({ id }));
      const unscripted: Unscripted = (ask) => ("choices" in ask ? ask.fallback : Math.ceil(ask.sides / 2));
      return play({ kind: "newMelee", targets }, script, { unscripted });
    },
  };
}
