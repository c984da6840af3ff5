import { describe, expect, test } from "vitest";
import { InTheWay } from "../../src/chat/history/rewrite.ts";
import { initiativeId } from "../../src/documents/record-ids.ts";
import { applyChanges } from "../../src/rules/engine/changes.ts";
import { offersFor } from "../../src/rules/engine/command-rule.ts";
import { derive } from "../../src/rules/engine/derive.ts";
import { preview, resolveLanding, resolveOpening } from "../../src/rules/engine/resolve.ts";
import { makeCommand } from "../../src/rules/engine/command.ts";
import { isRefusal } from "../../src/rules/errors.ts";
import { presetOptions } from "../../src/rules/presets.ts";
import { vitalsOf } from "../../src/rules/protection/vitals.ts";
import { allPresets, rulebook } from "../../src/rules/registry.ts";
import { full } from "../support/actors.ts";
import { armor, forcefield, gun, person, weapon } from "../support/core-fight.ts";
import { seededRandom } from "../support/random.ts";
import { Board, campaign, stored } from "./campaign.js";

const SEEDS = process.env.LEYFALL_THOROUGH ? 60 : 3;
const STEPS = 40;

const kit = (...more) => [
  gun("Rifle", { damage: "3D6", scale: "md", ammo: full(30), clips: 9 }),
  gun("Pistol", { damage: "4D6" }),
  weapon("Blade", { damage: "2D6", edged: true, durability: full(40) }),
  ...more,
];
const CAST = [
  person("Ann", { items: kit(armor(60), forcefield("medium", 20)) }),
  person("Bob", { sdc: full(40), items: kit(armor(30, { scale: "sdc", rating: 12 })), autoDefend: true }),
  person("Ogre", { mdc: full(90), attributes: { ps: 32 }, strength: "supernatural", autoDefend: true, items: kit() }),
  person("Pilot", { aboard: { machine: "Rig", seat: "pilot" } }),
  {
    name: "Rig",
    type: "machine",
    system: { kind: "robot", mdc: full(120), crew: [{ actor: "Pilot", seat: "pilot" }] },
    items: [gun("Cannon", { damage: "4D6", scale: "md", frame: "heavy" })],
  },
];
const NAMES = CAST.map(({ name }) => name);

const fighterOf = (book, board, id, melee) => derive(book, board.seen(id, melee).actor, worldOf(board, melee));
const worldOf = (board, melee) => ({ actor: (id) => board.seen(id, melee)?.actor });

/** An edit by hand, which moves a pool by an amount and lets coma and death follow, as a sheet does. */
function edit(book, board, { id, pool, by, equipped, prone }) {
  const actor = board.subject(id);
  const before = vitalsOf(derive(book, actor));
  if (pool) {
    const { value, max } = actor.system[pool];
    actor.system[pool].value = Math.min(Math.max(value + by, pool === "sdc" ? 0 : -Infinity), max);
  }
  if (equipped !== undefined) actor.items.find(({ type }) => type === "armor").system.equipped = equipped;
  if (prone !== undefined)
    actor.conditions = [...actor.conditions.filter((each) => each !== "prone"), ...(prone ? ["prone"] : [])];
  const due = vitalsOf(derive(book, actor));
  if (due !== before)
    actor.conditions = [...actor.conditions.filter((each) => !["coma", "dead"].includes(each)), ...(due ? [due] : [])];
}

/** Plays the applied parts and the edits in order on a fresh board, with the rules alone and the cards' dice and choices. */
function replayed(book, { cards }, edits) {
  const board = new Board(CAST);
  const parts = [...cards.values()].flatMap(({ exchange }) =>
    exchange.parts.flatMap((part, index) =>
      part.stage === "applied" ? { exchange, part, index, at: part.past.place } : [],
    ),
  );
  const reached = new Map();
  for (const { exchange, part, index, change } of [...parts, ...edits].sort((a, b) => a.at - b.at)) {
    if (change) {
      edit(book, board, change);
      continue;
    }
    const { command, round } = exchange;
    const [world, answers] = [worldOf(board, round.number), part.answers.filter((answer) => !("kept" in answer))];
    const result = index
      ? resolveLanding(
          book,
          world,
          { ...reached.get(exchange)[index - 1], kind: command.kind, correction: part.correction },
          answers,
        )
      : resolveOpening(book, world, command, answers);
    expect(result.need).toBeUndefined();
    expect(stored(result.report)).toEqual(part.report);
    if (!index) reached.set(exchange, stored(result.reaches));
    // A crew's combatant is the one that it had before the part.
    const seen = result.changes.map((each) => board.seen(each.actor, round.number));
    for (const [at, each] of result.changes.entries()) {
      const { actor, combatant } = seen[at];
      applyChanges(actor, [each]);
      if (each.path === "conditions") board.subject(each.actor).conditions = actor.conditions;
      if (each.path === "melee.initiative")
        board.subject(initiativeId(combatant)).melee.initiative = actor.melee.initiative;
    }
  }
  return board.state();
}

async function playAtRandom(seed, options, withEdits) {
  const { below, pick } = seededRandom(seed * 7919);
  const book = rulebook(options);
  const table = campaign(CAST, { options, die: ({ sides }) => 1 + below(sides) });
  const { board, cards } = table;
  const [start, edits] = [board.state(), []];
  const counts = { blocked: 0, replayed: 0 };
  // Two edits between cards are seen as one, which is the same only if they go the same way.
  const ways = Object.fromEntries(
    NAMES.flatMap((id) => ["sdc", "hp", "mdc", "prone"].map((what) => [id + what, below(2)])),
  );

  function randomCommand() {
    const actor = pick(NAMES);
    if (!below(3))
      return { kind: "damage", actor, given: { damage: pick(["25", "70", "1D6 M.D.", "45 M.D.", "100 M.D."]) } };
    const fighter = fighterOf(book, board, actor, table.melee);
    const offers = [undefined, ...fighter.items].flatMap((item) =>
      offersFor(book, fighter, item).flatMap(({ kind, given, minor }) =>
        Array(minor ? 1 : 4).fill({ kind, given, item: item?.id }),
      ),
    );
    const offer = pick(offers);
    const targeted = book.commands.find(({ id }) => id === offer.kind).targeted;
    const targets = targeted ? [{ id: pick(NAMES.filter((id) => id !== actor)), feet: 5 + below(40) }] : [];
    const command = makeCommand({ ...offer, actor, targets, given: { ...offer.given } });
    for (const { id, fold, choices } of preview(book, worldOf(board, table.melee), command).fields)
      if (choices && !fold) command.given[id] = pick(choices).id;
    return command;
  }

  function randomEdit() {
    const [id, kind] = [pick(NAMES.slice(0, 3)), below(4)];
    const [actor, pool] = [board.subject(id), id === "Ogre" ? "mdc" : pick(["sdc", "hp"])];
    const suit = actor.items.find(({ type }) => type === "armor");
    const prone = ways[`${id}prone`] === 1;
    const { value, max } = actor.system[pool];
    const by = ways[id + pool]
      ? Math.min(1 + below(40), max - value)
      : -Math.min(1 + below(15), pool === "sdc" ? value : 15);
    if (kind === 0 && suit) return { id, equipped: !suit.system.equipped };
    return kind === 1 && actor.conditions.includes("prone") !== prone ? { id, prone } : { id, pool, by };
  }

  /** Tries something, and half the time takes back whatever is in its way. A refusal must change nothing. */
  async function attempt(run, insists = below(2), takeBack = []) {
    const before = stored([board.state(), [...cards]]);
    try {
      await run({ takeBack });
    } catch (error) {
      if (!(error instanceof InTheWay) && !isRefusal(error)) throw error;
      expect(stored([board.state(), [...cards]])).toEqual(before);
      if (!(error instanceof InTheWay)) return;
      counts.blocked += 1;
      expect(
        error.cards.filter(({ id }) => takeBack.includes(id)).map(({ id }) => id),
        `seed ${seed}`,
      ).toEqual([]);
      if (insists) await attempt(run, true, [...takeBack, ...error.cards.map(({ id }) => id)]);
    }
  }

  const partsThat = (matches) =>
    [...cards.values()].flatMap(({ id, exchange: { parts } }) =>
      parts.flatMap((part, index) => (matches(part, index, parts) ? { id, part, index } : [])),
    );
  const correction = () => pick([{ times: 0.5 }, { times: 2 }, { amount: below(60) }, undefined]);
  const AMENDS = [
    [
      ({ question }) => question,
      ({ id, index, part }, how) =>
        table.answer(id, index, pick(part.question.choices.filter((each) => !each.blocked)).id, how),
    ],
    [({ stage }) => stage === "ready", ({ id, index }, how) => table.apply(id, index, how)],
    [({ stage }) => stage === "applied", ({ id, index }, how) => table.undo(id, { ...how, part: index || undefined })],
    [
      ({ stage }, index, [opening]) => stage === "undone" && (!index || opening.stage === "applied"),
      ({ id, index }, how) => table.redo(id, { ...how, part: index || undefined }),
    ],
    [
      ({ stage, report }, index) => index && stage === "applied" && report.harmful,
      ({ id, index }, how, chosen) => table.correct(id, chosen, { ...how, part: index }),
    ],
  ];

  for (let step = 0; step < STEPS; step++) {
    const kind = below(20);
    if (kind < 8) await attempt(() => table.play(randomCommand(), { appliesAtOnce: below(8) > 0 }));
    else if (kind < 9) await attempt(() => table.newMelee());
    else if (kind < 12 && withEdits) {
      const at = Math.max(0, ...partsThat(({ past }) => past).map(({ part }) => part.past.place)) + 0.5;
      edits.push({ at, change: randomEdit() });
      edit(book, board, edits.at(-1).change);
    } else {
      const [matches, amend] = pick(AMENDS.filter(([each]) => partsThat(each).length)) ?? [];
      const [chosen, value] = [matches && pick(partsThat(matches)), correction()];
      if (chosen) await attempt((how) => amend(chosen, how, value));
    }
    expect(board.state(), `seed ${seed}, step ${step}`).toEqual(replayed(book, table, edits));
  }

  counts.replayed = [...cards.values()].filter(({ exchange }) =>
    exchange.amendments?.some(({ how }) => how === "replay"),
  ).length;
  for (const id of [...cards.keys()].sort(() => below(3) - 1)) await attempt((how) => table.undo(id, how), true);
  expect(partsThat(({ stage }) => stage !== "undone")).toEqual([]);
  expect(board.state(), `seed ${seed}, all undone`).toEqual(withEdits ? replayed(book, table, edits) : start);
  return counts;
}

describe.each(allPresets().map(({ id }) => id))("random play under %s", (preset) => {
  test("is what a replay from the start gives, after every card, edit, undo, redo and correction", async () => {
    const runs = [];
    const strayed = () => [runs.some(({ blocked }) => blocked), runs.some(({ replayed }) => replayed)];
    // Any change to the rules shifts the dice, so more seeds are played until the runs have left the straight path.
    for (let seed = 1; seed <= SEEDS || (seed <= 12 && strayed().includes(false)); seed++)
      runs.push(await playAtRandom(seed, presetOptions(preset), seed % 3 > 0));
    expect(strayed()).toEqual([true, true]);
  });
});
