import type { PackItem } from "../entry.ts";
import { stats, traits, type PackRows } from "../rows.ts";

function parts(points: Partial<Record<"head" | "leftArm" | "rightArm" | "leftLeg" | "rightLeg", number>>): PackRows {
  const rows = Object.entries(points).map(([location, amount]) => [
    location,
    { kind: "layer", place: "body", location, amount },
  ]);
  return Object.fromEntries(rows);
}

const entries: PackItem<"race" | "implant">[] = [
  {
    name: "Cellar Vampire",
    icon: "vampire-dracula",
    type: "race",
    system: {
      description: "<p>What is left of someone who hid underground for too long. Guns only annoy it.</p>",
      strength: "supernatural",
      horrorFactor: 11,
      effects: {
        banes: { kind: "damage", taken: "only", kinds: "silver, wood, magic, sunlight" },
        silver: { kind: "damage", taken: "double", kinds: "silver" },
        points: { kind: "damage", taken: "asHitPoints" },
        mending: { kind: "regenerate", dice: "2D6", unit: "melee" },
        ...traits("nightVision"),
      },
    },
  },
  {
    name: "Oathmail",
    icon: "chain-mail",
    type: "implant",
    system: {
      description:
        "<p>A mesh that is laid under a knight's skin on the day of the oath. Any suit can be worn over it.</p>",
      effects: { mesh: { kind: "layer", place: "under", amount: 30 } },
    },
  },
  {
    name: "Foundling Chassis",
    icon: "cyborg-face",
    type: "implant",
    system: {
      description:
        "<p>A whole body, built a limb at a time. Each limb has its own M.D.C., and the right arm hides a spike.</p>",
      grade: "bionic",
      cost: 1_200_000,
      effects: {
        ...stats({ ps: 28, pp: 20, spd: 60, mdc: 160 }, { how: "set" }),
        ...traits("roboticStrength", "heavy"),
        ...parts({ head: 60, leftArm: 40, rightArm: 40, leftLeg: 70, rightLeg: 70 }),
        spike: { kind: "attack", name: "Forearm Spike", dice: "2D6", edged: true },
      },
    },
  },
];

export default entries;
