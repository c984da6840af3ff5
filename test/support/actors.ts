/** Sample actors and items for browser tests. Their numbers are round, so that results can be checked by hand. */
import { full } from "../../packs/pick.ts";
import type { PartialItem } from "../../src/rules/shapes/make.ts";
import type { PlacedActor } from "./game.ts";
import type { RiggedDie } from "./table.ts";

export { full };

const STRONG = { hp: full(30), sdc: full(40) };

export const RIFLE = { name: "Rifle", type: "gun", system: { profiles: { main: { damage: "2D6" } } } };
export const PLATE = { name: "Plate", type: "armor", system: { locations: { body: full(80) } } };
export const sword = (name: string): PartialItem => ({
  name,
  type: "weapon",
  system: { damage: "1D8", edged: true, durability: full(50) },
});

const STYLE = { name: "Drill", type: "style", system: { grants: { first: { stat: "actions", amount: 4 } } } };

/** Player 1's character: four actions, no bonuses, and a rifle that she is trained in (+1 on bursts). */
export const ADA: PlacedActor = {
  name: "Ada",
  type: "character",
  player: 1,
  at: [[2, 2]],
  system: { ...STRONG, attributes: { ps: 15 } },
  items: [STYLE, RIFLE, sword("Sabre"), PLATE],
};

/** Player 2's character, 30 feet from Ada. */
export const BRAM: PlacedActor = {
  name: "Bram",
  type: "character",
  player: 2,
  at: [[8, 2]],
  system: { ...STRONG, attributes: { ps: 14 } },
  items: [STYLE, sword("Rapier"), PLATE],
};

/** Two unlinked tokens, "Thug 1" and "Thug 2", which choose their own defences. */
export const THUG: PlacedActor = {
  name: "Thug",
  type: "npc",
  at: [
    [6, 6],
    [7, 6],
  ],
  system: { ...STRONG, bonuses: { actions: 2 } },
  items: [RIFLE, PLATE],
};

/** Dice for `rig`: `d20(15, 3)` is two d20s that show 15 and 3. */
export const d20 = (...results: number[]) => results.map((result): RiggedDie => [20, result]);
export const d6 = (...results: number[]) => results.map((result): RiggedDie => [6, result]);
