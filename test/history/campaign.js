/** A game in memory that stores cards and actors as the referee does, for tests of history. */
import { History } from "../../src/chat/history/history.ts";
import { initiativeId, recordId } from "../../src/documents/record-ids.ts";
import { applyChanges } from "../../src/rules/engine/changes.ts";
import { makeCommand } from "../../src/rules/engine/command.ts";
import { blankRecord } from "../../src/rules/fighter.ts";
import { pilotId } from "../../src/rules/machines/crew.ts";
import { makeActor } from "../../src/rules/shapes/make.ts";

export const stored = (data) => JSON.parse(JSON.stringify(data));

/** Actors, and their combatants' records by id. A machine shares its pilot's combatant. */
export class Board {
  subjects = new Map();

  constructor(sketches) {
    for (const sketch of sketches) this.subjects.set(sketch.name, makeActor(structuredClone(sketch)));
  }

  subject(id) {
    const blank = id.endsWith("#") ? { initiative: null } : { now: blankRecord() };
    if (id.includes("#") && !this.subjects.has(id)) this.subjects.set(id, { id, melee: blank });
    return this.subjects.get(id);
  }

  /** Outside a fight the melee's number is 0. The records are the stored ones, so changing them changes the board. */
  seen(id, number, actor = this.subjects.get(id)) {
    if (!actor || !number) return actor && { actor, combatant: "" };
    const combatant = `seat of ${pilotId(actor) ?? id}`;
    const [last, now, next] = [-1, 0, 1].map((by) => this.subject(recordId(combatant, number + by)).melee.now);
    const { initiative } = this.subject(initiativeId(combatant)).melee;
    const melee = { number, pass: 1, duel: false, group: id, initiative, last, now, next };
    return { actor: { ...actor, melee }, combatant };
  }

  /** All that is stored, in a form that does not depend on the order of conditions or on records that are blank. */
  state() {
    const isBlank = ({ melee }) =>
      melee && (melee.initiative === null || JSON.stringify(melee.now) === JSON.stringify(blankRecord()));
    const entries = [...this.subjects].filter(([, subject]) => !isBlank(subject));
    return stored(
      Object.fromEntries(entries.map(([id, each]) => [id, { ...each, conditions: each.conditions?.toSorted() }])),
    );
  }
}

/** `die(ask)` gives one face. */
export function campaign(sketches, { options = {}, die = ({ sides }) => sides, scene = {} } = {}) {
  const board = new Board(sketches);
  const cards = new Map();
  let [places, posted] = [0, 0];
  const game = {
    inFight: (actor, { round }) => structuredClone(board.seen(actor.id, round.number, actor)),
    subject: (id) => structuredClone(board.subject(id)),
    scene: () => scene,
    cardsFrom: () => [...cards.values()],
    nextPlace: () => ++places,
    roll: async (ask) => Array.from({ length: ask.count }, () => die(ask)),
    allows: () => true,
  };

  /** Runs one request, and stores what it changed unless it throws. */
  async function request(run, how = {}) {
    const takesBack = (how.takeBack ?? []).map((id) => cards.get(id));
    const history = new History(game, { name: "GM", mayChange: () => true, appliesAtOnce: true, ...how, takesBack });
    await run(history, (id) => history.ledger.workingCopy(cards.get(id)));
    for (const change of stored(history.ledger.changes())) applyChanges(board.subject(change.actor), [change]);
    for (const [id, card] of history.ledger.cards) cards.set(id, stored(card));
  }

  const table = {
    board,
    cards,
    melee: 0,
    actor: (id) => board.subject(id),
    parts: (id) => cards.get(id).exchange.parts,
    async play(partial, how) {
      const id = `card ${++posted}`;
      const [command, round] = [makeCommand(partial), { combat: "", number: table.melee }];
      const exchange = { command, options, round, parts: [] };
      await request((history) => history.open(history.ledger.workingCopy({ id, exchange, posted }), []), how);
      return id;
    },
    hurt: (actor, damage, given) => table.play({ kind: "damage", actor, given: { damage, ...given } }),
    newMelee() {
      table.melee += 1;
      return table.play({ kind: "newMelee", targets: sketches.map(({ name }) => ({ id: name })) });
    },
    answer: (id, index, choice, how) =>
      request((history, card) => {
        const part = card(id).exchange.parts[index];
        part.answers = [
          ...part.answers.filter(({ key }) => key !== part.question.key),
          { key: part.question.key, choice },
        ];
        return history.resolve(card(id), [index]);
      }, how),
    apply: (id, index, how) => request((history, card) => history.resolve(card(id), [index], true), how),
    undo: (id, how) => request((history, card) => history.undo(card(id), how?.part), how),
    redo: (id, how) => request((history, card) => history.redo(card(id), true, how?.part), how),
    correct: (id, correction, how) =>
      request((history, card) => history.correct(card(id), [how?.part ?? 1], correction), how),
  };
  return table;
}
