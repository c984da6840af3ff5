import type { PackItem } from "../entry.ts";
import { stats, traits } from "../rows.ts";

export const KILN_DRAKE = {
  name: "Kiln Drake",
  icon: "dragon-head",
  type: "race",
  system: {
    description: "<p>A wagon-sized dragon that nests in brickworks, and goes to market in a borrowed shape.</p>",
    attributes: { iq: "3D6+4", ps: "4D6+12", pe: "4D6+6" },
    strength: "supernatural",
    psionics: "none",
    classless: true,
    restricted: true,
    pools: { mdc: { start: "2D6*10+80", perLevel: "3D6" } },
    abilities: "Kiln Breath, Pedlar's Guise",
    effects: {
      fire: { kind: "damage", taken: "half", kinds: "fire" },
      wings: { kind: "trait", trait: "flying", only: "ownForm" },
      claws: { kind: "attack", only: "ownForm", name: "Drake's Claws", dice: "3D6", reach: 10, edged: true },
    },
  },
} satisfies PackItem<"race">;

export const INKBOUND = {
  name: "Inkbound Ferryman",
  icon: "ink-swirl",
  type: "class",
  system: {
    description: "<p>Each crossing survived is written on the skin, and each picture can be called on.</p>",
    pools: { sdc: { start: "4D6+20" }, ppe: { start: "3D6+30", perLevel: "2D4" } },
    skills: { swim: { names: "Swimming", bonus: 15 }, style: { names: "Hand to Hand: Expert" } },
    categories: { physical: { category: "physical" }, wilderness: { category: "wilderness", bonus: 5 } },
    related: 4,
    abilities: "Inked Boathook, Inked Turtle, Inked Eel, Inked Tide",
    effects: { ...stats({ magic: 2 }, { level: 3 }), ...traits("pairedWeapons") },
  },
} satisfies PackItem<"class">;

export default [KILN_DRAKE, INKBOUND];
