import type { PackItem } from "../entry.ts";
import { traits } from "../rows.ts";

function optic(name: string, icon: string, text: string, trait: string, cost: number): PackItem<"gear"> {
  return {
    name,
    icon,
    type: "gear",
    system: { description: `<p>${text}</p>`, effects: traits(trait), weight: 1, cost },
  };
}

// prettier-ignore
export default [
  optic("Owl Goggles", "night-vision", "They make moonlight into grey noon. In total darkness the wearer has -6 instead of needing luck.", "nightVision", 2500),
  optic("Ember Visor", "cyber-eye", "It shows heat instead of light. It cancels partial darkness, and leaves -6 in total darkness.", "thermal", 6000),
  optic("Witch-Glass Monocle", "spectacle-lenses", "A lens ground on a ley line. Invisible things show in it like smoke in a jar.", "seeInvisible", 30000),
];
