import type { PackItem } from "../entry.ts";
import { stats, traits } from "../rows.ts";

function implant(name: string, icon: string, text: string, system: PackItem<"implant">["system"]): PackItem<"implant"> {
  return { name, icon, type: "implant", system: { description: `<p>${text}</p>`, ...system } };
}

export default [
  implant("Headjack", "jack-plug", "A socket at the base of the skull. Cyberjacking needs one.", { cost: 6000 }),
  implant("Coalsight Eye", "cyber-eye", "A glass eye that sees heat and gathers starlight.", {
    cost: 18_000,
    effects: { ...stats({ perception: 1 }), ...traits("thermal", "nightVision") },
  }),
  implant("Sieve Liver", "liver", "Strains most poisons out of the blood, and all of the drink.", {
    cost: 9000,
    effects: stats({ poison: 3, pe: 1 }),
  }),
  implant("Hair-Trigger Spine", "spinal-coil", "Wires that answer before the brain is asked.", {
    cost: 55_000,
    effects: stats({ actions: 1, initiative: 2 }),
  }),
  implant("Wrist Sickle", "wolverine-claws", "A humming blade that folds into the forearm.", {
    grade: "bionic",
    cost: 14_000,
    attack: { damage: "1D6", scale: "md", edged: true },
  }),
  implant("Heron Legs", "robot-leg", "Long sprung legs, as fast for one owner as for the next.", {
    grade: "bionic",
    cost: 70_000,
    effects: stats({ spd: 48 }, { how: "set" }),
  }),
  implant("Ironmonger Frame", "cyborg-face", "A whole new body, with little of the old one left inside.", {
    grade: "bionic",
    cost: 900_000,
    effects: { ...stats({ ps: 26, pp: 18, spd: 40, mdc: 140 }, { how: "set" }), ...traits("roboticStrength", "heavy") },
  }),
];
