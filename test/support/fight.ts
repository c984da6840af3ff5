import { derive } from "../../src/rules/character/derive.ts";
import { applyChanges, reversed } from "../../src/rules/engine/changes.ts";
import { makeCommand } from "../../src/rules/engine/command.ts";
import { preview, resolveLanding, resolveOpening } from "../../src/rules/engine/resolve.ts";
import { blankRecord } from "../../src/rules/fighter.ts";
import { rulebook } from "../../src/rules/registry.ts";
import { makeActor } from "../../src/rules/shapes/make.ts";

/** The die that the house rules roll for each purpose, so that a script cannot pass on the wrong one. */
const DIE_FOR = Object.entries({
  6: "potential lesson",
  8: "deviation",
  10: "location cone plantBlast",
  20: "hits cookOff press resist steady slowStrike keepGrip endurance bypass initiative dodge parry block save",
  100: "strayRound ionFault internal skill detect piloting knockdown disruption",
}).flatMap(([sides, purposes]) => purposes.split(" ").map((purpose) => [purpose, [Number(sides)]]));
const SIDES = new Map([...DIE_FOR, ["strike", [20, 100]]]);

/** Takes scripted dice and choices by purpose. A die that the script lacks fails the test, unless there is a `rest`. */
function scripted(script, rest) {
  const queues = new Map(Object.entries(script).map(([purpose, values]) => [purpose, [values].flat()]));
  const answer = ({ key, ask }) => {
    const queue = queues.get(ask.purpose) ?? [];
    const missing = queue.length < (ask.count ?? 1);
    if (missing && !rest) throw new Error(`The script has nothing for ${JSON.stringify(ask)}`);
    if (ask.choices) {
      const choice = missing ? rest(ask) : queue.shift();
      const offered = ask.choices.map(({ id }) => id);
      if (!offered.includes(choice)) throw new Error(`"${choice}" is not among ${offered.join(", ")}`);
      return { key, choice };
    }
    if (SIDES.get(ask.purpose)?.includes(ask.sides) === false) throw new Error(`${key} is rolled on a d${ask.sides}`);
    const faces = missing ? Array.from({ length: ask.count }, () => rest(ask)) : queue.splice(0, ask.count);
    if (faces.some((face) => face > ask.sides)) throw new Error(`A d${ask.sides} cannot show ${faces} (${key})`);
    return { key, by: ask.by, sides: ask.sides, faces };
  };
  const unused = () => [...queues].filter(([, queue]) => queue.length).map(([purpose]) => purpose);
  return { answer, unused };
}

/**
 * A fight on the rules core alone. Actors are sketches, and their ids, like their items', are their names.
 * `tracked` puts them in a melee, so that actions and heat are counted.
 */
export function fight(sketches, { options = {}, surroundings = {}, tracked = false, within } = {}) {
  const book = rulebook(options);
  const actors = new Map(sketches.map(makeActor).map((actor) => [actor.id, actor]));
  const world = { actor: (id) => actors.get(id), surroundings, within };
  const apply = (changes) => actors.forEach((actor) => applyChanges(actor, changes));
  const records = () => ({ last: blankRecord(), now: blankRecord(), next: blankRecord() });
  for (const actor of tracked ? actors.values() : []) {
    actor.melee = { number: 1, pass: 1, duel: actors.size === 2, group: "", initiative: null, ...records() };
  }

  const commandOf = ({ target, feet, ...sketch }) =>
    makeCommand({ targets: target ? [{ id: target, ...(feet === undefined ? {} : { feet }) }] : [], ...sketch });

  /** Plays a command to its end and applies it. `rest(ask)` answers whatever the script does not. */
  function play(sketch, script = {}, { rest, correction } = {}) {
    const command = commandOf(sketch);
    const { answer, unused } = scripted(script, rest);
    const questions = [];
    const finish = (resolve) => {
      const answers = [];
      for (let result = resolve(answers); ; result = resolve(answers)) {
        if (!result.need) return (apply(result.changes), result);
        if (result.need.ask.choices) questions.push(result.need.ask);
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
      blows: opening.reaches.map(({ data }) => data),
      outcome: parts.flatMap(({ report }) => report.outcome.map(({ key }) => key.replace("Outcome.", ""))),
      lines: parts.flatMap(({ report }) => report.lines),
      undo: () => apply(reversed(changes)),
    };
  }

  return {
    book,
    world,
    play,
    preview: (sketch) => preview(book, world, commandOf(sketch)),
    actor: (id) => actors.get(id),
    fighter: (id) => derive(book, actors.get(id), world),
    item: (id, name) => actors.get(id).items.find((item) => item.id === name).system,
    /** Ends the melee and begins the next. Dice that the script lacks come up at half their sides. */
    nextMelee(script = {}) {
      for (const { melee } of actors.values()) {
        Object.assign(melee, {
          number: melee.number + 1,
          pass: 1,
          last: melee.now,
          now: melee.next,
          next: blankRecord(),
        });
      }
      const targets = [...actors.keys()].map((id) => ({ id }));
      return play({ kind: "newMelee", targets }, script, { rest: (ask) => ask.fallback ?? Math.ceil(ask.sides / 2) });
    },
  };
}
