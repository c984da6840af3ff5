import type { Frame, Technology } from "../shooting/fields.ts";

const POWDER_PROFICIENCIES: Record<Frame, string> = {
  revolver: "revolver",
  pistol: "automaticPistol",
  shotgun: "shotgun",
  boltRifle: "boltActionRifle",
  semiRifle: "automaticRifle",
  rifle: "automaticRifle",
  smg: "subMachinegun",
  machinegun: "heavy",
  heavy: "heavy",
  launcher: "heavy",
  bow: "bow",
  grenade: "smallThrown",
};

/** The key of the proficiency that covers a gun of some kind. */
export function usualProficiency(frame: Frame, technology: Technology, name: string): string {
  if (frame === "bow" && /crossbow/i.test(name)) return "crossbow";
  if (frame === "launcher" && /grenade/i.test(name)) return "grenadeLauncher";
  if (technology === "ballistic" || technology === "explosive") return POWDER_PROFICIENCIES[frame];
  if (technology === "rail" || frame === "heavy" || frame === "machinegun") return "heavyEnergy";
  return frame === "pistol" || frame === "revolver" ? "energyPistol" : "energyRifle";
}
