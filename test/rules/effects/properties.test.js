// Rows are drawn from their shape, so a new kind or field is tried as soon as it exists.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { describeRow } from "../../../src/rules/effects/describe.ts";
import { ROW } from "../../../src/rules/effects/fields.ts";
import { makeRow } from "../../../src/rules/effects/rows.ts";
import { offersFor } from "../../../src/rules/engine/command-rule.ts";
import { RuleError } from "../../../src/rules/errors.ts";
import { statOf } from "../../../src/rules/fighter.ts";
import { presetOptions } from "../../../src/rules/presets.ts";
import { rulebook } from "../../../src/rules/registry.ts";
import { makeActor } from "../../../src/rules/shapes/make.ts";
import { POOLS, STATS } from "../../../src/rules/stats.ts";
import { seeded } from "../../../src/simulation/random.ts";
import { full } from "../../support/actors.ts";
import { english } from "../../support/english.ts";
import { fight } from "../../support/fight.ts";

const RUNS = Number(process.env.ROW_RUNS ?? 40);
const PRESETS = ["core", "mercury", "calledShots", "hitLocations"];
const core = rulebook({});
const CONDITIONS = core.conditions.map(({ id }) => id).filter((id) => !["dead", "coma"].includes(id));

const WORDS = {
  trait: ["", ...core.traits.map(({ id }) => id)],
  condition: ["", "nonsense", ...CONDITIONS],
  kinds: ["", "fire", "laser", "Silver, fire", "energy", "magic"],
  onlyWith: ["", "horror", "fire", "Blade", "prone", "In the dark"],
  subject: ["", "horror", "Prowl"],
  name: ["", "Shell", "a.b"],
};
const DICE = ["", "", "3", "1D6", "2D4+1", "-1D4", "1D4x10"];

function fieldOf(key, spec) {
  if (spec.kind === "flag") return fc.boolean();
  if (key === "level") return fc.constantFrom(1, 1, 1, 3, 9);
  if (key === "times") return fc.constantFrom(0, 0.5, 1.5, 2, 1e9);
  if (spec.kind === "number") return fc.integer({ min: Math.max(spec.min, -40), max: Math.min(spec.max, 40) });
  if (spec.format === "dice") return fc.constantFrom(...DICE.filter((dice) => dice || !spec.initial));
  // Most rows should apply, or little would be tried.
  const usual = { only: ["none", "none", "none", "none", "none", "none"], stat: [...POOLS, ...POOLS, "pe", "actions"] };
  return fc.constantFrom(...(spec.choices ?? WORDS[key] ?? [""]), ...(usual[key] ?? []));
}

const variant = ([kind, fields]) =>
  fc.record({
    ...Object.fromEntries(Object.entries(fields).map(([key, spec]) => [key, fieldOf(key, spec)])),
    kind: fc.constant(kind),
  });
const row = fc.oneof(...Object.entries(ROW.variants).map(variant), variant(["stat", ROW.variants.stat]));
const rows = fc
  .array(row, { maxLength: 5 })
  .map((list) => Object.fromEntries(list.map((each, at) => [`r${at}`, each])));

const USE = { range: 100, duration: { amount: "2" } };
const CARRIERS = [
  ["Kin", "race", {}],
  ["Graft", "implant", {}],
  ["Charm", "gear", {}],
  ["Suit", "armor", { locations: { body: full(12) } }],
  ["Blade", "weapon", { damage: "2D6", scale: "md" }],
  ["Gun", "gun", { profiles: { main: { damage: "3D6" } } }],
  ["Trick", "power", { kind: "psionic", cost: 1, ...USE }],
  ["Knack", "ability", USE],
];

const person = (name) =>
  fc
    .record({
      type: fc.constantFrom("character", "npc"),
      mdc: fc.constantFrom(0, 60),
      lists: fc.array(rows, { minLength: CARRIERS.length, maxLength: CARRIERS.length }),
    })
    .map(({ type, mdc, lists }) => ({
      name,
      type,
      system: { level: 4, hp: full(400), sdc: full(900), mdc: full(mdc), isp: full(50), bonuses: { actions: 6 } },
      items: CARRIERS.map(([name, type, system], at) => ({ name, type, system: { ...system, effects: lists[at] } })),
    }));

const backwards = (sketch) => ({
  ...sketch,
  items: sketch.items.toReversed().map((item) => ({
    ...item,
    system: { ...item.system, effects: Object.fromEntries(Object.entries(item.system.effects).reverse()) },
  })),
});

const NAMES = ["Ann", "Bob"];
const scenes = fc.record({ people: fc.tuple(...NAMES.map(person)), seed: fc.nat(), tracked: fc.boolean() });

function totalsOf(fighter) {
  const { traits, thresholds } = fighter.derived;
  return { stats: STATS.map((stat) => statOf(fighter, stat)), traits: traits.toSorted(), thresholds };
}

/** One of the things that a sheet offers now, aimed at the other. */
function someCommand(table, random) {
  const pick = (list) => list[Math.floor(random() * list.length)];
  const [actor, target] = random() < 0.5 ? NAMES : NAMES.toReversed();
  const fighter = table.fighter(actor);
  const item = random() < 0.15 ? undefined : pick([...fighter.items, ...(fighter.derived.items ?? [])]);
  const { kind, given } = pick(offersFor(table.book, fighter, item)) ?? { kind: "damage", given: { damage: "9 MD" } };
  return { kind, actor, item: kind === "damage" ? "" : (item?.id ?? ""), target, feet: 5, given };
}

describe.each(PRESETS)("random rows under %s", (preset) => {
  const options = presetOptions(preset);
  const check = (run) => fc.assert(fc.property(scenes, run), { seed: 16, numRuns: RUNS, endOnFailure: true });

  test("give the same stats, and take a hit alike, in any order of items and rows", () => {
    check(({ people, seed }) => {
      const [first, second] = [people, people.map(backwards)].map((sketches) => {
        const table = fight(sketches, { options });
        const before = totalsOf(table.fighter("Bob"));
        const unscripted = (ask) => ask.fallback ?? Math.min(ask.sides, 15 + (seed % 5));
        for (const damage of ["7 MD", "30", "40 MD"])
          table.play({ kind: "damage", actor: "Bob", given: { damage, kinds: "fire" } }, {}, { unscripted });
        const { system, items, conditions } = table.actor("Bob");
        return [before, system, conditions.toSorted(), Object.fromEntries(items.map((item) => [item.id, item]))];
      });
      expect(second).toEqual(first);
      expect(first[0].stats.filter((value) => !Number.isSafeInteger(value))).toEqual([]);
    });
  });

  test("play with no NaN, are worded and storable, and undo exactly", { timeout: 120_000 }, () => {
    let running = 0;
    check(({ people, seed, tracked }) => {
      const [table, random] = [fight(people, { options, tracked }), seeded(seed)];
      const unscripted = (ask) => ask.fallback ?? 1 + Math.floor(random() * ask.sides);
      const state = () => structuredClone(NAMES.map(table.actor));
      for (let step = 0; step < 16; step++) {
        if (tracked && step % 6 === 5) table.nextMelee();
        const [before, command, again] = [state(), someCommand(table, random), random() < 0.8];
        if (table.preview(command).refusal) continue;
        const play = () => {
          try {
            return table.play(command, {}, { unscripted });
          } catch (error) {
            if (!(error instanceof RuleError)) throw error;
          }
        };
        const played = play();
        if (!played) continue;
        const reports = [played.opening, ...played.landings].map(({ report }) => report);
        const words = reports.flatMap(({ outcome, lines }) => [...outcome, ...lines]).map(english);
        expect(words.join("\n")).not.toMatch(/NaN|undefined|Infinity|[{}]/);
        // This refuses any value that its shape could not store.
        for (const actor of state()) expect(makeActor(actor).system).toEqual(actor.system);
        running += table.actor(command.actor).system.running.length;
        played.undo();
        expect(state()).toEqual(before);
        if (again) play();
      }
    });
    expect(running).toBeGreaterThan(RUNS / 2);
  });
});

test("any row reads as a sentence", () => {
  const property = fc.property(row, fc.constantFrom(undefined, 1, 7), (given, level) => {
    expect(english(describeRow(core, makeRow(given), level))).not.toMatch(/NaN|undefined|[{}]|^$/);
  });
  fc.assert(property, { seed: 16, numRuns: RUNS * 20 });
});
