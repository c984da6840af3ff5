import { stats, traits } from "../rows.ts";
import { skillsIn } from "../skill-entry.ts";

const SECONDARY = { asSecondary: "yes" } as const;

/** The percentages are our own, except Oxygen Conservation's, Prowl's, and 0-G Movement's gain per level. */
export default [
  ...skillsIn("physical", "muscle-up", {}, [
    [
      "Acrobatics",
      50,
      3,
      {
        effects: {
          ...stats({ ps: 1, pp: 1, pe: 1, sdc: "1D6", roll: 2 }),
          ...traits("backflipDefence", "backflipEscape", "cartwheel"),
        },
      },
    ],
    [
      "Athletics",
      0,
      0,
      { ...SECONDARY, effects: stats({ ps: 1, spd: "1D6", sdc: "1D8", parry: 1, dodge: 1, roll: 1 }) },
    ],
    ["Body Building", 0, 0, { ...SECONDARY, effects: stats({ ps: 2, sdc: 10 }) }],
    [
      "Boxing",
      0,
      0,
      { ...SECONDARY, effects: stats({ ps: 2, sdc: "3D6", actions: 1, parry: 2, dodge: 2, roll: 1, knockout: 20 }) },
    ],
    ["Climbing", 45, 5, SECONDARY],
    [
      "Gymnastics",
      45,
      3,
      { effects: { ...stats({ ps: 2, pp: 1, pe: 2, sdc: "2D6", roll: 2 }), ...traits("cartwheel", "jumpKick") } },
    ],
    ["Oxygen Conservation", 30, 5],
    ["Prowl", 25, 5, { ...SECONDARY, secondCategory: "rogue" }],
    ["Running", 0, 0, { ...SECONDARY, effects: stats({ pe: 1, spd: "4D4", sdc: "1D6" }) }],
    ["Swimming", 55, 4, SECONDARY],
    ["S.C.U.B.A.", 45, 4, { effects: traits("underwaterTraining") }],
    [
      "Wrestling",
      0,
      0,
      {
        ...SECONDARY,
        effects: {
          ...stats({ ps: 2, pe: 1, sdc: "4D6", roll: 1 }),
          ...traits("neckHold", "armHold", "legHold", "bodyBlock", "bodyFlip", "legHook"),
        },
      },
    ],
    ["0-G Movement and Combat", 40, 4, { effects: traits("vacuumTraining") }],
  ]),
  ...skillsIn("weapon", "crossed-swords", SECONDARY, [
    ["Paired Weapons", 0, 0, { minimum: { attribute: "pp", score: 10 }, effects: traits("pairedWeapons") }],
    [
      "Sharpshooting",
      0,
      0,
      {
        description: "<p>A quick draw and a steady hand. Trick shots are as the GM allows them.</p>",
        effects: stats({ initiative: 1, shoot: 1 }),
      },
    ],
  ]),
];
