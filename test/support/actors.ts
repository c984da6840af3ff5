/** Small fighters with round figures, so that tests can be worked by hand. */
const pool = (points) => ({ value: points, max: points });
const STRONG = { hp: pool(30), sdc: pool(40) };

export const RIFLE = { name: "Rifle", type: "gun", system: { profiles: { main: { damage: "2D6" } } } };
export const PLATE = { name: "Plate", type: "armor", system: { locations: { body: pool(80) } } };
export const sword = (name) => ({ name, type: "weapon", system: { damage: "1D8", edged: true, durability: pool(50) } });

const STYLE = { name: "Drill", type: "style", system: { grants: { first: { stat: "actions", amount: 4 } } } };

/** Player 1's: four actions, no bonuses, and a rifle that needs no proficiency (+1 on bursts). */
export const ADA = {
  name: "Ada",
  type: "character",
  player: 1,
  at: [[2, 2]],
  system: { ...STRONG, attributes: { ps: 15 } },
  items: [STYLE, RIFLE, sword("Sabre"), PLATE],
};

/** Player 2's, 30 feet from Ada. */
export const BRAM = {
  name: "Bram",
  type: "character",
  player: 2,
  at: [[8, 2]],
  system: { ...STRONG, attributes: { ps: 14 } },
  items: [STYLE, sword("Rapier"), PLATE],
};

/** Two unlinked tokens, "Thug 1" and "Thug 2", that defend themselves. */
export const THUG = {
  name: "Thug",
  type: "npc",
  at: [
    [6, 6],
    [7, 6],
  ],
  system: { ...STRONG, bonuses: { actions: 2 } },
  items: [RIFLE, PLATE],
};

export const d20 = (...faces) => faces.map((face) => [20, face]);
export const d6 = (...faces) => faces.map((face) => [6, face]);
