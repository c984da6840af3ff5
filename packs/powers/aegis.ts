import type { PackItem } from "../entry.ts";

const entries: PackItem<"power">[] = [
  {
    name: "Vigil Light",
    icon: "magic-shield",
    type: "power",
    system: {
      description: "<p>A candle's glow that spreads over the caster, armour and all, and takes the first blows.</p>",
      ...{ level: 2, cost: 8, selfOnly: true, duration: { amount: "2", unit: "minute", perLevel: true } },
      effects: { glow: { kind: "layer", when: "target", place: "field", perLevel: "5" } },
    },
  },
];

export default entries;
