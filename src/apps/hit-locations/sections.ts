import type { RuleOptions } from "../../rules/engine/options.ts";
import type { ActorData, ItemData } from "../../rules/fighter.ts";
import {
  damageTraits,
  firesInPatterns,
  fliesShips,
  locationRoll,
} from "../../rules/house-rules/hit-locations/options.ts";
import { damageTypeOf } from "../../rules/house-rules/hit-locations/weapon-kinds.ts";
import { locationsOf } from "../../rules/machines/locations.ts";
import { isFirearm } from "../../rules/shooting/guns.ts";
import type { Section } from "../feature.ts";

/** Whether a field applies to this gun under these rules. */
function isRelevant(path: string, gun: ActorData | ItemData, options: RuleOptions): boolean {
  if (gun.type !== "gun") return false;
  const { frame, pattern } = gun.system;
  const [patterns, traits, ships] = [firesInPatterns(options), damageTraits.of(options), fliesShips(options)];
  const shown: Record<string, boolean> = {
    damageType: patterns || traits || ships,
    keepsModes: traits && ["plasma", "particle"].includes(damageTypeOf(gun.system)),
    spread: patterns,
    strength: patterns && pattern.spread === "miniGun",
    compensated: patterns && (frame === "smg" || frame === "pistol"),
    guidance: ships && frame === "launcher",
    pointDefence: ships && isFirearm(gun.system),
    techLevel: ships && (pattern.guidance !== "none" || pattern.pointDefence),
    antiShip: ships,
  };
  return shown[path.replace("pattern.", "")] ?? false;
}

// prettier-ignore
const GUN_PATHS = [
  "damageType", "spread", "strength", "guidance", "techLevel", "keepsModes", "compensated", "pointDefence", "antiShip",
];

export const SECTIONS: Section[] = [
  {
    id: "firePattern",
    types: ["gun"],
    when: (options) => locationRoll.of(options) || damageTraits.of(options),
    paths: GUN_PATHS.map((path) => `pattern.${path}`),
    shows: isRelevant,
  },
  {
    id: "powerPack",
    types: ["gun"],
    when: damageTraits.of,
    paths: ["charge.value", "charge.max", "packs"],
    shows: (_path, gun) => gun.type === "gun" && damageTypeOf(gun.system) === "magnetic",
  },
  { id: "helmet", types: ["armor"], when: firesInPatterns, paths: ["bareHead"] },
  {
    id: "powerPlant",
    types: ["machine"],
    when: locationRoll.of,
    paths: ["hitChart.volatile"],
    shows: (_path, actor) => actor.type === "machine" && locationsOf(actor).some(({ role }) => role === "powerPlant"),
  },
  {
    id: "ship",
    types: ["machine"],
    when: fliesShips,
    paths: ["ship.armor", "ship.hull", "ship.crew.value", "ship.crew.max", "ship.flak"],
    shows: (_path, actor) => actor.type === "machine" && actor.system.kind === "spacecraft",
  },
];
