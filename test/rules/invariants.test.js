import fc from "fast-check";
import { expect, test } from "vitest";
import guns from "../../packs/armory/guns.ts";
import protection from "../../packs/armory/protection.ts";
import weapons from "../../packs/armory/weapons.ts";
import styles from "../../packs/training/styles.ts";
import { applyChanges } from "../../src/rules/engine/changes.ts";
import { offersFor } from "../../src/rules/engine/command-rule.ts";
import { RuleError } from "../../src/rules/errors.ts";
import { burstHits, splitBurst, sprayHits } from "../../src/rules/index.ts";
import { makeActor } from "../../src/rules/shapes/make.ts";
import { changesToUndo } from "../../src/rules/undo.ts";
import { full } from "../support/actors.ts";
import { coreFight, person } from "../support/core-fight.ts";

const SEED = { seed: 20_114 };
const NAMES = ["Ann", "Bob", "Cat"];
// prettier-ignore
const SWITCHES = [
  "locks", "specialMoves", "situationModifiers", "penetration", "penetrationByRound", "sdcHarmsMdc", "overheating",
  "blasts", "spraying", "knockdown", "borrowActions", "itemDamage",
];

const some = (entries, maxLength, minLength = 0) => fc.shuffledSubarray(entries, { minLength, maxLength });
const fighters = fc.record({
  level: fc.integer({ min: 1, max: 15 }),
  attributes: fc.record({ ps: fc.integer({ min: 1, max: 45 }), pp: fc.integer({ min: 1, max: 30 }) }),
  strength: fc.constantFrom("ordinary", "ordinary", "supernatural"),
  sdc: fc.constantFrom(40, 5000).map(full),
  mdc: fc.constantFrom(0, 0, 400).map(full),
  autoDefend: fc.boolean(),
  traits: some(["pairedWeapons", "autoDodge", "cartwheel", "thermal"], 2),
  conditions: some(["prone", "running", "cover", "invisible"], 1),
  items: fc
    .tuple(some(weapons, 2, 1), some(guns, 2), some(protection, 2), some(styles, 1))
    .map((lists) => lists.flat()),
});
const fights = fc.record({
  actors: fc.tuple(fighters, fighters, fighters),
  options: fc.dictionary(fc.constantFrom(...SWITCHES), fc.boolean(), { maxKeys: 3 }),
  tracked: fc.boolean(),
  luck: fc.integer(),
});

/** Plays random commands with random inputs, dice and choices, and shows each play to `watch`. */
function brawl({ actors, options, tracked, luck }, watch) {
  const sketches = actors.map((system, index) => person(NAMES[index], structuredClone(system)));
  const table = coreFight(sketches, { options, tracked });
  const numbers = fc.sample(fc.noBias(fc.nat()), { seed: luck, numRuns: 400 });
  let drawn = 0;
  const below = (limit) => numbers[drawn++ % numbers.length] % limit;
  const oneOf = (list) => list[below(list.length)];
  const unscripted = (ask) => (ask.choices ? oneOf(ask.choices).id : 1 + below(ask.sides));
  const state = () => structuredClone(NAMES.map(table.actor));

  function randomCommand() {
    const fighter = table.fighter(oneOf(NAMES));
    const offers = [undefined, ...fighter.items].flatMap((item) =>
      offersFor(table.book, fighter, item).flatMap(({ kind, minor }) =>
        Array(minor ? 1 : 4).fill({ kind, item: item?.id ?? "" }),
      ),
    );
    const others = NAMES.filter((id) => id !== fighter.id && below(3));
    const command = {
      ...oneOf(offers),
      actor: fighter.id,
      targets: others.map((id) => ({ id, feet: below(120) })),
      given: {},
    };
    for (const { id, kind, fold, choices } of table.preview(command).fields) {
      if (fold && below(12)) continue;
      if (choices) command.given[id] = oneOf(choices).id;
      else if (kind === "toggle") command.given[id] = below(2) === 0;
    }
    return command;
  }

  for (let step = 1; step <= 16; step++) {
    const [command, before] = [randomCommand(), state()];
    try {
      watch({ table, before, state, played: table.play(command, {}, { unscripted }) });
    } catch (error) {
      if (!(error instanceof RuleError) || error.key === "Refusal.StepFailed") throw error;
      expect(state()).toEqual(before);
    }
    if (tracked && step % 4 === 0) table.nextMelee();
  }
  return state();
}

const always = (check, numRuns = 40) =>
  fc.assert(
    fc.property(fights, (setup) => void check(setup)),
    { ...SEED, numRuns },
  );
const SLOW = 60_000;

test("a burst of any length lands at least one round and never more than were fired", () => {
  const totals = fc.integer({ min: -10, max: 40 });
  const property = fc.property(
    fc.integer({ min: 1, max: 500 }),
    totals,
    fc.constantFrom("near", "far"),
    (rounds, total, range) => {
      const hits = splitBurst(rounds).reduce((sum, group) => sum + burstHits(group, total, range), 0);
      return hits >= 1 && hits <= rounds && sprayHits(rounds + 1, total) <= rounds + 1;
    },
  );
  fc.assert(property, SEED);
});

test(
  "in any fight, hits never exceed rounds, nothing is NaN or unworded, and all that is stored stays valid",
  { timeout: SLOW },
  () => {
    always((setup) =>
      brawl(setup, ({ played, state }) => {
        const sprayed = played.blows.reduce((sum, { hits = 0 }) => sum + hits, 0);
        expect(sprayed).toBeLessThanOrEqual(played.blow?.rounds ?? 0);
        for (const { data } of played.landings.flatMap(({ report }) => report.outcome)) {
          if (data?.lead?.data?.rounds) expect(data.lead.data.count).toBeLessThanOrEqual(data.lead.data.rounds);
        }
        // Making an actor checks each stored value against its shape.
        for (const actor of state()) expect(new Set(makeActor(actor).conditions).size).toBe(actor.conditions.length);
      }),
    );
  },
);

test("undoing any play restores the state", { timeout: SLOW }, () => {
  always((setup) =>
    brawl(setup, ({ table, before, played, state }) => {
      const [undone, undoing] = [state(), changesToUndo(table.book, table.world, played.changes)];
      for (const actor of undone) applyChanges(actor, undoing);
      expect(undone).toEqual(before);
    }),
  );
});

test("the same answers give the same result", { timeout: SLOW }, () => {
  always((setup) => {
    const story = () => {
      const told = [];
      return [brawl(setup, ({ played }) => told.push(played.result, played.working)), told];
    };
    expect(story()).toEqual(story());
  }, 15);
});

test("those random fights reach a wide spread of results", { timeout: SLOW }, () => {
  const seen = new Set();
  always((setup) => brawl(setup, ({ played }) => played.outcome.forEach((key) => seen.add(key))));
  const wanted = [
    "Miss",
    "Damage",
    "Dodged",
    "Parried",
    "Blocked",
    "Penetrated",
    "KnockedDown",
    "Answer",
    "FieldHolds",
    "Dead",
  ];
  expect(wanted.filter((key) => !seen.has(key))).toEqual([]);
});
