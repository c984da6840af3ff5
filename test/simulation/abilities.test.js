import { expect, test } from "vitest";
import { ABILITIES, GRUDGE_EDGE, STORM_LANTERN } from "../../packs/powers/abilities.ts";
import { DRAKE, FERRYMAN, PSYCHIC, TINKER } from "../../packs/samples/gifted.ts";
import { allPresets } from "../../src/rules/registry.ts";
import { sampleLines } from "../../src/simulation/format.ts";
import { full } from "../support/actors.ts";
import { npc, run } from "./actors.js";

const plain = ({ name, type, system, items }) => ({ name, type, system, ...(items && { items: items.map(plain) }) });
/** It has no weapon that could harm anyone here, and outlasts the fight. */
const POST = npc("Post", { mdc: full(100_000), bonuses: { dodge: -20, parry: -20 }, attributes: { spd: 0 } });

/** What a fighter with four actions does to the post, in order. */
function deedsOf(items, system = {}, melees = 2, distance = 5) {
  const own = { level: 3, mdc: full(100), ppe: full(50), isp: full(50), bonuses: { actions: 4 }, ...system };
  const result = run([npc("Ida", own, items.map(plain))], [POST], { fights: 1, melees, distance });
  return sampleLines(result).flatMap(({ by, text }) => (by === "Ida" ? text.replace(/ · .*/s, "") : []));
}

test("a psychic conjures the sword once, and then strikes with it", () => {
  const result = run([plain(PSYCHIC)], [POST], { fights: 1, melees: 2, distance: 5 });
  const lines = sampleLines(result).filter(({ by }) => by === PSYCHIC.name);
  expect(lines.map(({ text }) => text.includes("18 I.S.P."))).toEqual([true, ...Array(lines.length - 1).fill(false)]);
  expect(lines.every(({ text }) => text.startsWith("Grudge Edge"))).toBe(true);
});

test("a sword that runs out is called up again, while the energy lasts", () => {
  const brief = { ...GRUDGE_EDGE, system: { ...GRUDGE_EDGE.system, duration: { amount: "1" } } };
  // 50 I.S.P. pay for two, each with three strikes. Fists do nothing to the post.
  expect(deedsOf([brief], {}, 3)).toHaveLength(8);
});

test("a sword that takes a trance goes to its maker, not to the enemy", () => {
  const slow = { ...GRUDGE_EDGE, system: { ...GRUDGE_EDGE.system, selfOnly: false, preparation: { amount: "1" } } };
  // The trance, its release a melee later, and three strikes.
  expect(deedsOf([slow])).toEqual(Array(5).fill("Grudge Edge"));
});

test("a dragon breathes once a melee, and claws for the rest", () => {
  const melee = ["Kiln Breath", ...Array(3).fill("Drake's Claws")];
  expect(deedsOf(DRAKE.items)).toEqual([...melee, ...melee]);
});

test("a dragon that starts in another form changes back", () => {
  const { name } = ABILITIES.pedlarsGuise;
  const result = deedsOf(DRAKE.items, { running: [{ id: name, name, item: name, switched: true }] }, 1);
  expect(result).toEqual([name, "Kiln Breath", ...Array(3).fill("Drake's Claws")]);
});

test("a tattooed warrior raises the shell, and draws the hook", () => {
  const { inkedShell, inkedHook } = ABILITIES;
  expect(deedsOf([inkedHook, inkedShell], {}, 1)).toEqual(["Inked Turtle", ...Array(3).fill("Inked Boathook")]);
});

test("a device is switched on, fired until it is flat, and recharged", () => {
  const lantern = STORM_LANTERN.name;
  expect(deedsOf([STORM_LANTERN], {}, 3, 60).slice(0, 9)).toEqual([
    lantern,
    ...Array(6).fill("Wick Spark"),
    lantern,
    "Wick Spark",
  ]);
});

test.each(allPresets().map(({ id }) => id))("each sample can break a mega-damage post under %s", (preset) => {
  const brittle = { ...POST, system: { ...POST.system, mdc: full(10) } };
  const wins = [PSYCHIC, DRAKE, FERRYMAN, TINKER].map(
    (sample) => run([plain(sample)], [brittle], { fights: 1, rules: [{ presets: [preset] }] }).sides[0].wins.chance,
  );
  expect(wins).toEqual([1, 1, 1, 1]);
});
