import type { ActorData, ItemData } from "../../rules/fighter.ts";
import type { Section } from "../feature.ts";

/** Whether a field applies to a power of this kind and effect. */
function isRelevant(path: string, document: ActorData | ItemData): boolean {
  if (document.type !== "power") return true;
  const { kind, effect, selfOnly, radius, aimed, preparation, duration } = document.system;
  const shown: Record<string, boolean> = {
    level: kind !== "psionic",
    sense: kind === "psionic",
    "preparation.unit": preparation.amount !== "",
    range: !selfOnly,
    targets: !selfOnly && !radius,
    "duration.unit": duration.amount !== "",
    "duration.perLevel": duration.amount !== "",
    amount: effect !== "none",
    perLevel: effect !== "none",
    scale: effect === "damage",
    aimed: effect === "damage" && !selfOnly,
    strike: effect === "damage" && !selfOnly && aimed,
  };
  return shown[path] ?? true;
}

export const SECTIONS: Section[] = [
  {
    id: "powerUse",
    types: ["power"],
    paths: ["kind", "level", "cost", "preparation.amount", "preparation.unit", "sense"],
    shows: isRelevant,
  },
  {
    id: "powerReach",
    types: ["power"],
    paths: ["selfOnly", "range", "targets", "radius", "duration.amount", "duration.unit", "duration.perLevel"],
    shows: isRelevant,
  },
  {
    id: "powerEffect",
    types: ["power"],
    paths: ["effect", "amount", "scale", "perLevel", "aimed", "strike", "save"],
    shows: isRelevant,
  },
  {
    id: "battery",
    types: ["gear"],
    paths: ["battery.kind", "battery.value", "battery.max"],
    shows: (path, gear) => path === "battery.kind" || (gear.type === "gear" && gear.system.battery.kind !== "none"),
  },
  {
    id: "supernatural",
    types: ["character", "npc"],
    paths: ["psychic", "horrorFactor", "regeneration.amount", "regeneration.unit"],
    shows: (path, actor) =>
      path !== "regeneration.unit" || ("conditions" in actor && actor.system.regeneration.amount !== ""),
  },
];
