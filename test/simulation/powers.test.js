import { expect, test } from "vitest";
import { GRIMOIRE } from "../../packs/powers/grimoire.ts";
import { sampleLines } from "../../src/simulation/format.ts";
import { full } from "../support/actors.ts";
import { npc, run } from "./actors.js";

const POST = npc("Post", { mdc: full(100_000), attributes: { spd: 0 } });

function mage(...spells) {
  const items = spells.map(({ name, type, system }) => ({ name, type, system }));
  return npc("Mage", { level: 5, hp: full(20), ppe: full(500), attributes: { spd: 0 } }, items);
}
const texts = (result) => sampleLines(result).map(({ text }) => text);
const casts = (result, name) => texts(result).filter((text) => text.includes(name));

test("a mage picks the harder-hitting choice of a bolt, and wastes nothing on spells that do no damage", () => {
  const { twoTongues, brambleCast, tarGarden, thistledown } = GRIMOIRE;
  const result = run([mage(twoTongues, brambleCast, tarGarden, thistledown)], [POST], { fights: 1, melees: 2 });
  expect(casts(result, "Two Tongues: Frost").length).toBeGreaterThan(0);
  expect(texts(result).join()).not.toMatch(/Bramble|Tar Garden|Thistledown/);
});

test("a line is cast within its length, and held back when a friend stands in it", () => {
  const caster = mage(GRIMOIRE.ploughOfSparks);
  const lines = (side, distance) => casts(run(side, [POST], { fights: 1, melees: 1, distance }), "Plough").length;
  expect([lines([caster], 80) > 0, lines([caster], 90)]).toEqual([true, 0]);
  // The friend walks up to the post first, and then stands in the way.
  const sword = { name: "Sword", type: "weapon", system: { damage: "1D6", scale: "md" } };
  const friend = npc("Friend", { mdc: full(50), attributes: { spd: 50 }, bonuses: { initiative: 50 } }, [sword]);
  const result = run([caster, friend], [POST], { fights: 1, melees: 1, distance: 60 });
  expect([casts(result, "Sword").length > 0, casts(result, "Plough")]).toEqual([true, []]);
});
