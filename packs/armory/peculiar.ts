import type { PackItem } from "../entry.ts";
import { full } from "../pick.ts";
import { stats } from "../rows.ts";

const entries: PackItem<"gun" | "weapon" | "armor">[] = [
  {
    name: "Heirloom Carver",
    icon: "bowie-knife",
    type: "weapon",
    system: {
      description: "<p>A silver carving knife, from a house that no longer gives dinners.</p>",
      ...{ damage: "1D6", kinds: "silver", edged: true, proficiency: "knife", weight: 1, cost: 400 },
    },
  },
  {
    name: "Sexton's Revolver",
    icon: "revolver",
    type: "gun",
    system: {
      description: "<p>Lead for the living, and silver for the rest.</p>",
      ...{ frame: "revolver", technology: "ballistic", rateOfFire: "aimedOnly", proficiency: "revolver" },
      profiles: {
        lead: { name: "Lead", damage: "3D6", scale: "sdc" },
        silver: { name: "Silver", damage: "3D6", scale: "sdc", kinds: "silver" },
      },
      ...{ range: 140, ammo: full(6), weight: 3, cost: 900 },
    },
  },
  {
    name: "Belfry Gun",
    icon: "cannon",
    type: "gun",
    system: {
      description:
        "<p>A shoulder rail gun. Everyone within 30 feet of whoever fires it is deafened, unless they save.</p>",
      ...{ frame: "heavy", technology: "rail", rateOfFire: "aimedOnly", proficiency: "heavyEnergy" },
      profiles: { main: { damage: "5D6" } },
      effects: { din: { kind: "condition", when: "hit", condition: "lf-deafened" } },
      rider: { save: "pain", needs: 14, radius: 30, around: "user", duration: { amount: "1D4", unit: "melee" } },
      ...{ range: 2000, ammo: full(10), weight: 45, cost: 70_000 },
    },
  },
  {
    name: "Mirrorback Suit",
    icon: "armor-vest",
    type: "armor",
    system: {
      description: "<p>Polished until it hurts to look at. While it holds, lasers do half damage.</p>",
      locations: { body: full(60) },
      effects: { shine: { kind: "damage", taken: "half", kinds: "laser" } },
      ...{ weight: 16, cost: 42_000 },
    },
  },
  {
    name: "Siege Carapace",
    icon: "shoulder-armor",
    type: "armor",
    system: {
      description: "<p>Slabs of armour that bolt on to a cyborg. Nobody has ever crept anywhere in it.</p>",
      locations: {
        ...{ body: full(200), head: full(40) },
        ...{ leftArm: full(50), rightArm: full(50), leftLeg: full(80), rightLeg: full(80) },
      },
      effects: {
        ...stats({ parry: -1, dodge: -2, roll: -2 }),
        slow: { kind: "stat", stat: "spd", how: "multiply", times: 0.75 },
        prowl: { kind: "stat", stat: "skill", subject: "Prowl", amount: -30 },
      },
      ...{ weight: 240, cost: 90_000 },
    },
  },
];

export default entries;
