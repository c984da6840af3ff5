import { hasSwitch } from "../../rules/abilities/switches.ts";
import { powerOf } from "../../rules/abilities/use.ts";
import type { ActorData, ItemData } from "../../rules/fighter.ts";
import type { Section } from "../feature.ts";
import { SECTIONS as POWER_SECTIONS } from "../powers/sections.ts";

function appliesToAbility(path: string, ability: ActorData | ItemData): boolean {
  if (ability.type !== "ability") return true;
  const { cost, uses, budget } = ability.system;
  const shown: Record<string, boolean> = {
    pool: cost > 0,
    "uses.per": uses.max > 0,
    "uses.spent": uses.max > 0,
    // Beside a switch that it has anyway, an empty box would say that it has none.
    switchable: ability.system.switchable || !hasSwitch(ability),
    "budget.hours": hasSwitch(ability),
    "budget.perLevel": budget.hours > 0,
    "budget.spent": budget.hours > 0,
  };
  return shown[path] ?? true;
}

function appliesToDevice(path: string, gear: ActorData | ItemData): boolean {
  if (gear.type !== "gear") return true;
  const { charges, chargeCost, switchCost, duration } = gear.system.device;
  const carries = Object.keys(gear.system.powers).length > 0;
  const shown: Record<string, boolean> = {
    "device.level": carries || duration.perLevel,
    "device.charges.value": charges.max > 0,
    "device.chargeCost": charges.max > 0,
    "device.ispRate": carries || chargeCost + switchCost > 0,
    "device.needsSwitch": carries || gear.system.device.needsSwitch,
    "device.duration.amount": hasSwitch(gear),
    "device.duration.unit": duration.amount !== "",
    "device.duration.perLevel": duration.amount !== "",
  };
  return shown[path] ?? true;
}

/** An ability reaches its targets as a power does, so it has those sections too. */
const AS_A_POWER = POWER_SECTIONS.filter(({ id, types }) => id !== "powerUse" && types.includes("power")).map(
  (section): Section => ({
    ...section,
    types: ["ability"],
    shows: (path, item, options) => item.type !== "ability" || (section.shows?.(path, powerOf(item), options) ?? true),
  }),
);

export const SECTIONS: Section[] = [
  {
    id: "abilityUse",
    types: ["ability"],
    paths: ["level", "form", "actions", "cost", "pool", "uses.max", "uses.per", "uses.spent"],
    shows: appliesToAbility,
  },
  {
    id: "abilitySwitch",
    types: ["ability"],
    paths: ["switchable", "budget.hours", "budget.perLevel", "budget.spent"],
    shows: appliesToAbility,
  },
  ...AS_A_POWER,
  { id: "originAbilities", types: ["race", "class"], paths: ["abilities"] },
  {
    id: "device",
    types: ["gear"],
    paths: [
      ...["level", "charges.max", "charges.value", "chargeCost", "switchCost", "ispRate"],
      ...["duration.amount", "duration.unit", "duration.perLevel", "needsSwitch"],
    ].map((path) => `device.${path}`),
    shows: appliesToDevice,
  },
];
