import type { PackItem } from "../entry.ts";
import { full } from "../pick.ts";
import { stats } from "../rows.ts";

export const GRUDGE_EDGE = {
  name: "Grudge Edge",
  icon: "energy-sword",
  type: "power",
  system: {
    description: "<p>The psychic remembers an old wrong until it has a hilt. It grows keener with the years.</p>",
    kind: "psionic",
    cost: 18,
    selfOnly: true,
    duration: { amount: "3", unit: "minute", perLevel: true },
    effects: {
      blade: { kind: "attack", when: "target", dice: "2D6", perLevel: "1", kinds: "psionic", parry: 1, edged: true },
    },
  },
} satisfies PackItem<"power">;

export const ABILITIES = {
  kilnBreath: {
    name: "Kiln Breath",
    icon: "dragon-breath",
    type: "ability",
    system: {
      description: "<p>A fan of white heat that leaves the ground glazed.</p>",
      form: "ownForm",
      uses: { max: 1, per: "melee" },
      shape: "cone",
      radius: 40,
      width: 20,
      effect: "damage",
      amount: "4D6",
      kinds: "fire",
      strike: 2,
    },
  },
  pedlarsGuise: {
    name: "Pedlar's Guise",
    icon: "cowled",
    type: "ability",
    system: {
      description: "<p>The drake folds itself into a stooped pot-seller who is always a little too warm.</p>",
      budget: { hours: 2, perLevel: true },
      effects: {
        form: { kind: "form", when: "switch", name: "a pedlar", img: "systems/leyfall/icons/cowled.svg", size: 1 },
        staff: { kind: "attack", when: "switch", name: "Pedlar's Staff", dice: "2D6", scale: "sdc", parry: 1 },
      },
    },
  },
  inkedHook: {
    name: "Inked Boathook",
    icon: "harpoon-trident",
    type: "ability",
    system: {
      description: "<p>A boathook drawn from wrist to shoulder. At a touch it slides out of the skin, still wet.</p>",
      cost: 6,
      duration: { amount: "5", unit: "minute", perLevel: true },
      effects: { hook: { kind: "attack", when: "switch", dice: "2D6", kinds: "magic", reach: 10, edged: true } },
    },
  },
  inkedShell: {
    name: "Inked Turtle",
    icon: "turtle-shell",
    type: "ability",
    system: {
      description: "<p>The turtle between the shoulder blades spreads until its shell covers everything.</p>",
      level: 2,
      cost: 12,
      duration: { amount: "10", unit: "minute" },
      effects: { shell: { kind: "layer", when: "switch", amount: 10, perLevel: "8" } },
    },
  },
  inkedEel: {
    name: "Inked Eel",
    icon: "eel",
    type: "ability",
    system: {
      description: "<p>It coils down the forearm, and bites whatever is pointed at.</p>",
      level: 4,
      cost: 5,
      uses: { max: 3, per: "hour" },
      range: 60,
      effect: "damage",
      amount: "3D6",
      kinds: "electricity",
      strike: 3,
    },
  },
  inkedTide: {
    name: "Inked Tide",
    icon: "big-wave",
    type: "ability",
    system: {
      description: "<p>Once a day, the waves around the ankles come in, and carry their wearer with them.</p>",
      level: 7,
      actions: 0,
      uses: { max: 1, per: "day" },
      duration: { amount: "4" },
      effects: stats({ actions: 1, dodge: 3 }, { when: "switch" }),
    },
  },
} satisfies Record<string, PackItem<"ability">>;

export const STORM_LANTERN = {
  name: "Tinker's Storm Lantern",
  icon: "old-lantern",
  type: "gear",
  system: {
    description:
      "<p>A railway lantern with a garnet for a wick. Lit, it keeps off more than rain; shuttered and aimed, it spits.</p>",
    weight: 4,
    cost: 48000,
    device: {
      level: 4,
      charges: full(6),
      chargeCost: 4,
      switchCost: 10,
      duration: { amount: "1", unit: "minute", perLevel: true },
    },
    effects: { glow: { kind: "layer", when: "switch", name: "Lantern glow", amount: 30 } },
    powers: {
      spark: {
        name: "Wick Spark",
        description: "<p>A gout of red flame from the shutter.</p>",
        cost: 4,
        range: 120,
        effect: "damage",
        amount: "1D6",
        perLevel: true,
        kinds: "fire",
        strike: 2,
      },
      warmth: {
        name: "Hearth Warmth",
        description: "<p>Whoever is held in its light mends a little.</p>",
        charges: 2,
        cost: 8,
        effect: "heal",
        amount: "2D6",
      },
    },
  },
} satisfies PackItem<"gear">;

export default [GRUDGE_EDGE, ...Object.values(ABILITIES), STORM_LANTERN];
