import { readdirSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { offersFor } from "../../src/rules/engine/command-rule.ts";
import { allOptions, allPresets, conflictsIn, rulebook } from "../../src/rules/registry.ts";
import { makeActor } from "../../src/rules/shapes/make.ts";
import { allEnglish, sentenceFor } from "../support/english.ts";
import { fight } from "../support/fight.ts";
import { seededRandom } from "../support/random.ts";
import { gun, sceneOf } from "./hit-locations/gunfight.js";

async function pack(name) {
  const folder = new URL(`../../packs/${name}/`, import.meta.url);
  const files = await Promise.all(readdirSync(folder).map((file) => import(new URL(file, folder).href)));
  return files.flatMap((file) => file.default ?? []);
}

const [ARMORY, SAMPLES] = await Promise.all([pack("armory"), pack("samples")]);
const WEAPONS = ARMORY.filter(({ type }) => type === "gun" || type === "weapon");
/** Everyone has one of these, as the rules that they set off are too rare to be left to the draw. */
const SPECIALS = [
  ...WEAPONS.filter(({ system }) => system.frame === "grenade"),
  { ...gun("2D6", { technology: "plasma", strike: 8 }), name: "Torch" },
];
const PROTECTION = ARMORY.filter(({ type }) => type === "armor" || type === "forcefield");
const BASES = allPresets().filter(({ addOn }) => !addOn);
const ADD_ONS = allPresets().filter(({ addOn }) => addOn);
const NAMES = ["Ash", "Birch", "Cedar"];
/** What follows from an attack, besides further attacks. */
const SEQUELS = ["kickGrenade", "throwBack", "cast", "stand", "patchHull", "takeCover"];

function valuesOf(option) {
  if (option.kind === "toggle") return [true, false];
  if (option.kind === "choice") return option.choices;
  if (option.kind === "number") return [option.min, option.max];
  return option.kind === "figures" ? [option.initial.map(() => 0), option.initial.toReversed()] : [[]];
}

const settings = (options) => options.flatMap((option) => valuesOf(option).map((value) => ({ [option.id]: value })));
const isSwitch = ({ kind }) => kind === "toggle" || kind === "choice";

/** A preset, any add-ons, and then single options, leaving out each that would make the mix impossible. */
const mixes = fc
  .tuple(
    fc.constantFrom(...BASES),
    fc.oneof(fc.constant(ADD_ONS), fc.subarray(ADD_ONS)),
    fc.array(fc.constantFrom(...settings(allOptions().filter(isSwitch))), { maxLength: 40, size: "max" }),
    fc.array(fc.constantFrom(...settings(allOptions().filter((option) => !isSwitch(option)))), { maxLength: 4 }),
  )
  .map(([base, addOns, switches, figures]) =>
    [...addOns.map(({ options }) => options), ...switches, ...figures].reduce(
      (mix, more) => (conflictsIn({ ...mix, ...more }).length ? mix : { ...mix, ...more }),
      base.options,
    ),
  );

const member = fc.record({
  sample: fc.constantFrom(...SAMPLES),
  arms: fc.uniqueArray(fc.constantFrom(...WEAPONS), { minLength: 2, maxLength: 3 }),
  special: fc.constantFrom(...SPECIALS),
  worn: fc.uniqueArray(fc.constantFrom(...PROTECTION), { maxLength: 2 }),
  at: fc.tuple(fc.constantFrom(0, 5, 10, 25, 90), fc.constantFrom(0, 5, 20)),
});

function sketchOf({ sample, arms, special, worn }, index) {
  const kit = [...sample.items, ...arms, special, ...(sample.type === "machine" ? [] : worn)];
  const items = [...new Map(kit.map(({ name, type, system }) => [name, { name, type, system }])).values()];
  return { name: NAMES[index], type: sample.type, system: sample.system, items };
}

const scenes = fc.record({
  options: mixes,
  actors: fc.array(member, { minLength: 3, maxLength: 3 }),
  tracked: fc.constantFrom(true, true, false),
  mapped: fc.constantFrom(true, true, false),
  surroundings: fc.constantFrom({}, {}, {}, { smoke: "smoke" }, { medium: "vacuum" }, { light: "dark" }),
  seed: fc.integer({ min: 1, max: 2 ** 30 }),
});

/** Something that a user might enter. */
function inputFor(field, { below, pick }) {
  if (field.choices) return pick(field.choices).id;
  if (field.kind === "toggle") return !field.value;
  if (field.kind === "number") return Math.min(field.max, Math.max(field.min, 0) + below(12));
  return field.kind === "point" ? { x: below(30), y: below(30) } : field.value;
}

function playScene({ options, actors, tracked, mapped, surroundings, seed }, seen) {
  const random = seededRandom(seed);
  const { below, pick } = random;
  const within = sceneOf(Object.fromEntries(actors.map(({ at }, index) => [NAMES[index], at])));
  const table = fight(actors.map(sketchOf), { options, tracked, surroundings, ...(mapped && { within }) });
  const state = () => NAMES.map((name) => structuredClone(table.actor(name)));
  const unscripted = (ask) =>
    ask.choices ? pick(ask.choices.filter(({ blocked }) => !blocked)).id : below(ask.sides) + 1;
  for (const name of tracked ? NAMES : []) table.actor(name).melee.initiative = below(25);

  function draft() {
    const fighter = table.fighter(pick(NAMES));
    const offers = [undefined, ...fighter.items].flatMap((item) =>
      offersFor(table.book, fighter, item).map(({ kind, given }) => ({ kind, given, item: item?.id ?? "" })),
    );
    const sequels = offers.filter(({ kind }) => SEQUELS.includes(kind));
    if (fighter.system.grenades.length) sequels.push({ kind: "detonate" });
    const attacks = offers.filter(({ kind }) => kind === "attack");
    const rarest = offers.filter(({ kind }) => ["kickGrenade", "throwBack"].includes(kind) && !seen.has(kind));
    const offer = pick(rarest.length ? rarest : sequels.length && below(2) ? sequels : attacks);
    const [x, y] = actors[NAMES.indexOf(fighter.id)].at;
    const others = within({ x, y }, Infinity).filter(({ id }) => id !== fighter.id);
    const targets = pick([[others[0]], [others[0]], [others[1]], others, []]).map((aim) =>
      mapped ? aim : { id: aim.id },
    );
    const command = {
      ...offer,
      actor: fighter.id,
      targets,
      given: { ...offer.given },
      ...(mapped && { origin: { x, y } }),
    };
    for (let round = 0; round < 2; round++) {
      for (const field of table.preview(command).fields) {
        if (below(field.fold ? 16 : 3) === 0) command.given[field.id] = inputFor(field, random);
      }
    }
    const { fields, ...trial } = table.preview(command);
    allEnglish([fields, trial]);
    for (const { id, label } of fields) if (!label) expect(sentenceFor(`Field.${id}`), `Field.${id}`).toBeDefined();
    expect(trial.refusal?.key, JSON.stringify(trial.refusal)).not.toBe("Refusal.StepFailed");
    const given = Object.fromEntries(fields.flatMap(({ id, value }) => (value === undefined ? [] : [[id, value]])));
    return trial.refusal ? undefined : { ...command, given };
  }

  for (let turn = 0; turn < 12; turn++) {
    const command = draft();
    if (tracked && !command && below(2)) allEnglish(table.nextMelee().opening.report);
    if (!command) continue;
    const before = state();
    const { opening, landings, questions, changes, outcome, undo } = table.play(command, {}, { unscripted });
    allEnglish([opening.report, landings.map(({ report }) => report), questions, changes]);
    // A card stores its blows as JSON, which has no NaN and no Infinity.
    expect(JSON.parse(JSON.stringify(opening.reaches))).toEqual(JSON.parse(JSON.stringify(opening.reaches, finite)));
    const after = state();
    after.forEach((actor) => makeActor(actor));
    undo();
    expect(state()).toEqual(before);
    after.forEach((actor) => Object.assign(table.actor(actor.id), actor));
    for (const key of [command.kind, ...outcome]) seen.add(key);
  }
}

function finite(key, value) {
  if (typeof value === "number" && !Number.isFinite(value)) throw new Error(`${key} is ${value}`);
  return value;
}

test("every preset can be played with any of the add-ons", () => {
  for (const base of BASES) {
    for (const addOns of [[], ...ADD_ONS.map((addOn) => [addOn]), ADD_ONS]) {
      expect(conflictsIn(Object.assign({}, ...[base, ...addOns].map(({ options }) => options)))).toEqual([]);
    }
  }
});

test("a preset sets only options that exist, to values that they accept", () => {
  const known = new Map(allOptions().map((option) => [option.id, option]));
  const pairs = allPresets().flatMap(({ options }) => Object.entries(options));
  expect(pairs.filter(([id, value]) => !known.get(id)?.accepts(value))).toEqual([]);
  expect(known.size).toBe(allOptions().length);
});

test("the Core rules have none of the add-ons' commands or conditions", () => {
  const { commands, conditions } = rulebook();
  const theirs = ["detonate", "kickGrenade", "throwBack", "patchHull", "liveGrenade", "burning", "concussed"];
  expect([...commands, ...conditions].filter(({ id }) => theirs.includes(id))).toEqual([]);
});

test("random attacks under random legal mixes never crash, are worded and storable, and undo exactly", () => {
  const seen = new Set();
  fc.assert(
    fc.property(scenes, (scene) => playScene(scene, seen)),
    { seed: 6, numRuns: Number(process.env.MIXES ?? 200), endOnFailure: true },
  );
  // The runs must reach the rarer rules, or they would show nothing about them.
  const rare = [
    "detonate",
    "kickGrenade",
    "throwBack",
    "Scatters",
    "Ignites",
    "Concussed",
    "TooSmallForShip",
    "Penetrated",
  ];
  expect(rare.filter((key) => !seen.has(key))).toEqual([]);
}, 600_000);
