import { numbersOption, numberOption, toggleOption } from "../engine/options.ts";

const group = "machines";

export const INTERNAL_RESULTS = [
  "sparks",
  "sensors",
  "actuators",
  "drive",
  "controls",
  "power",
  "weapon",
  "weapons",
  "shock",
] as const;

export const pilotingRolls = toggleOption({ id: "pilotingRolls", group });
export const untrainedPiloting = numberOption({ id: "untrainedPiloting", group, ours: true }, 25, 0, 100);
export const launcherLimit = toggleOption({ id: "launcherLimit", group });
export const ammoExplosions = toggleOption({ id: "ammoExplosions", group });
export const mountedCookOff = toggleOption({ id: "mountedCookOff", group });
export const energyHeat = toggleOption({ id: "energyHeat", group });
export const internalDamage = toggleOption({ id: "internalDamage", group });

/** The highest d100 roll that gives each result. */
export const internalTable = numbersOption(
  { id: "internalTable", group, ours: true, shown: (options) => internalDamage.of(options) || energyHeat.of(options) },
  INTERNAL_RESULTS.map((result) => `Machine.Internal.${result}`),
  [20, 35, 50, 62, 72, 80, 90, 96, 100],
  { die: 100 },
);

export const autoEjection = toggleOption({ id: "autoEjection", group });
export const fieldRepair = numberOption({ id: "fieldRepair", group, ours: true }, 10, 1, 100);
export const cockpitLife = toggleOption({ id: "cockpitLife", group });

export const MACHINE_OPTIONS = [
  pilotingRolls,
  untrainedPiloting,
  launcherLimit,
  ammoExplosions,
  mountedCookOff,
  energyHeat,
  internalDamage,
  internalTable,
  autoEjection,
  fieldRepair,
  cockpitLife,
];
