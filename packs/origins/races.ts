import type { PackItem } from "../entry.ts";
import { stats, traits } from "../rows.ts";

const NATIVE_TONGUE = { names: "Language", subject: "Native", bonus: 35 };

export default [
  {
    name: "Human",
    icon: "person",
    type: "race",
    system: {
      description: "<p>Still the commonest people, and the most various.</p>",
      ppeBase: "human",
      skills: { tongue: NATIVE_TONGUE },
    },
  },
  {
    name: "Cairnback",
    icon: "rock-golem",
    type: "race",
    system: {
      description:
        "<p>Slow, broad hill folk who grow a plate of stone for each year of their lives. No thought reaches them from outside, and none of them is ever psychic.</p>",
      attributes: { ma: "2D6", ps: "4D6+4", pp: "2D6+2", pe: "4D6", pb: "2D6", spd: "2D6" },
      psionics: "none",
      pools: { sdc: { start: "3D6+10", perLevel: "1D4" } },
      effects: { ...stats({ psionics: 2, poison: 1 }), ...traits("heavy") },
      skills: { tongue: NATIVE_TONGUE, climbing: { names: "Climbing", bonus: 10 } },
    },
  },
  {
    name: "Vesperkin",
    icon: "owl",
    type: "race",
    system: {
      description:
        "<p>Slight, wide-eyed wanderers from a world of long dusk. They feel a little of what their neighbours feel, so cruelty for its own sake is beyond them.</p>",
      attributes: { me: "3D6+2", ps: "2D6+1", pp: "4D6", pe: "2D6+3", spd: "4D6" },
      ppeBase: "elf",
      psionics: "minor",
      alignments: { diabolic: false },
      effects: { ...stats({ perception: 1 }), ...traits("nightVision") },
      skills: {
        tongue: NATIVE_TONGUE,
        prowl: { names: "Prowl", bonus: 10 },
        navigation: { names: "Land Navigation", bonus: 5 },
      },
    },
  },
] satisfies PackItem<"race">[];
