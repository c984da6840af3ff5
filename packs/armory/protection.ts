import type { PackItem } from "../entry.ts";
import { traits } from "../rows.ts";
import { full } from "../pick.ts";

type Armor = PackItem<"armor">;
type Forcefield = PackItem<"forcefield">;

function armor(name: string, icon: string, text: string, system: Armor["system"]): Armor {
  return { name, icon, type: "armor", system: { description: `<p>${text}</p>`, ...system } };
}

function forcefield(name: string, icon: string, text: string, system: Forcefield["system"]): Forcefield {
  return { name, icon, type: "forcefield", system: { description: `<p>${text}</p>`, ...system } };
}

function suit(body: number, head: number, arm: number, leg: number) {
  const limbs = { leftArm: full(arm), rightArm: full(arm), leftLeg: full(leg), rightLeg: full(leg) };
  return { body: full(body), head: full(head), ...limbs };
}

// prettier-ignore
export default [
  armor("Tyre-Tread Coat", "leather-vest", "A long coat faced with strips of tyre. A strike over its Armor Rating finds a gap.",
    { scale: "sdc", rating: 11, locations: { body: full(35) }, weight: 14, cost: 80 }),
  armor("Constable's Vest", "kevlar-vest", "Woven plates from before the fall. It stops bullets, and is tissue paper to a laser.",
    { scale: "sdc", rating: 15, locations: { body: full(90) }, weight: 11, cost: 1200 }),
  armor("Patchwork Plate", "layered-armor", "Offcuts of vehicle armour, riveted to a harness. One pool covers the whole wearer.",
    { locations: { body: full(90) }, weight: 30, cost: 14000 }),
  armor("Wayfarer Suit", "chest-armor", "Light plates for people who walk all day. It is open at the face, so magic and psionics can be used from inside it.",
    { locations: suit(55, 25, 18, 28), weight: 13, cost: 23000 }),
  armor("Bulwark Sealed Suit", "space-suit", "A full environmental suit with its own air, and night vision in the visor.",
    { sealed: true, locations: suit(90, 45, 30, 50), effects: traits("nightVision"), weight: 24, cost: 48000 }),
  forcefield("Soap Bubble", "bubble-field", "A prototype that wraps its wearer in a wobbling sphere. Near misses glance off it, and a hard hit may pop it.",
    { tech: "low", capacity: full(40), weight: 12, cost: 30000 }),
  forcefield("Second Skin Harness", "energy-shield", "A close-fitting field that fails only under a heavy hit.",
    { tech: "medium", capacity: full(80), weight: 5, cost: 95000 }),
  forcefield("Stillglass Torc", "shield-reflect", "Nobody knows who made it. Its field never fails, and mends itself a little each melee.",
    { tech: "high", capacity: full(60), recharge: 3, weight: 1, cost: 400000 }),
];
