import { expect, test } from "vitest";
import { fight } from "../support/fight.ts";

test("a long burst that lands four rounds wears armour, penetrates it and knocks down", () => {
  const rifle = { name: "Rifle", type: "gun", system: { profiles: { main: { damage: "4D6" } } } };
  const plate = { name: "Plate", type: "armor", system: { locations: { body: { value: 80, max: 80 } } } };
  const pools = { hp: { value: 30, max: 30 }, sdc: { value: 40, max: 40 } };
  const { play, actor, item } = fight([
    { name: "Grunt", type: "npc", system: { level: 3, bonuses: { actions: 3 } }, items: [rifle] },
    { name: "Mark", type: "character", system: pools, items: [plate] },
  ]);
  const before = structuredClone(actor("Mark"));

  const { outcome, undo } = play(
    { kind: "attack", actor: "Grunt", item: "Rifle", target: "Mark", feet: 100, given: { mode: "long" } },
    { strike: 12, defence: "none", hits: 11, damage: [3, 4, 5, 2], knockdown: 90 },
  );

  // 11 + 2 on the far table is 4 hits of 14: 56 M.D., and 56 less a stopping power of 8 gets through.
  expect(item("Grunt", "Rifle").ammo.value).toBe(10);
  expect(item("Mark", "Plate").locations.body.value).toBe(24);
  expect(actor("Mark").system).toMatchObject({ sdc: { value: 0 }, hp: { value: 22 } });
  expect(outcome).toEqual(["Damage", "Penetrated", "KnockedDown"]);
  undo();
  expect(actor("Mark")).toEqual(before);
});
