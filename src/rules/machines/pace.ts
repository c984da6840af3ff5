import { hasCondition, type ActorData } from "../fighter.ts";

/** Whether a machine is going at a vehicle's pace. One on legs that walks or runs is a slow vehicle. */
export function goesAt(machine: ActorData, pace: string): boolean {
  const onFoot = pace === "slowVehicle" && (hasCondition(machine, "walking") || hasCondition(machine, "running"));
  return onFoot || hasCondition(machine, pace);
}
