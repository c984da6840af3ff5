import type { PackItem } from "../entry.ts";
import { inflicts, stats } from "../rows.ts";

export const PSIONICS = {
  knuckleOfWill: {
    name: "Knuckle of Will",
    icon: "psychic-waves",
    type: "power",
    system: {
      description: "<p>A blow with no fist behind it, which lands wherever the psychic is staring.</p>",
      kind: "psionic",
      cost: 6,
      range: 80,
      effect: "damage",
      amount: "3D4",
      strike: 4,
    },
  },
  stubbornAir: {
    name: "Stubborn Air",
    icon: "shield-reflect",
    type: "power",
    system: {
      description: "<p>The psychic refuses to be touched, and for a while the air agrees.</p>",
      kind: "psionic",
      cost: 12,
      selfOnly: true,
      effects: { field: { kind: "layer", when: "target", amount: 25 } },
      duration: { amount: "2", unit: "minute" },
    },
  },
  halfSecondAhead: {
    name: "Half a Second Ahead",
    icon: "aura",
    type: "power",
    system: {
      description: "<p>The psychic remembers each blow a moment before it is thrown.</p>",
      kind: "psionic",
      cost: 10,
      selfOnly: true,
      effects: stats({ initiative: 3, dodge: 2 }, { when: "target" }),
      duration: { amount: "1", unit: "minute" },
    },
  },
  whiteNoise: {
    name: "White Noise",
    icon: "brain",
    type: "power",
    system: {
      description: "<p>One mind fills with hiss, and has to shout over it to think.</p>",
      kind: "psionic",
      cost: 8,
      range: 40,
      save: "negates",
      effects: inflicts("dazed"),
      duration: { amount: "1D4" },
    },
  },
  borrowedPulse: {
    name: "Borrowed Pulse",
    icon: "glowing-hands",
    type: "power",
    system: {
      description: "<p>The psychic matches heartbeats with someone hurt, then leads theirs back to a steady pace.</p>",
      kind: "psionic",
      cost: 8,
      preparation: { amount: "2" },
      effect: "heal",
      amount: "2D8",
    },
  },
  headcount: {
    name: "Headcount",
    icon: "third-eye",
    type: "power",
    system: {
      description: "<p>The psychic knows how many waking minds are within range, though not where or whose.</p>",
      kind: "psionic",
      cost: 3,
      range: 200,
      targets: 0,
      sense: true,
      duration: { amount: "1", unit: "minute" },
    },
  },
} satisfies Record<string, PackItem<"power">>;

export default Object.values(PSIONICS);
