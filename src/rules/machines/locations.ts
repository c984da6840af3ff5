import type { Scale } from "../dice/parse.ts";
import type { Choice } from "../engine/answers.ts";
import { phrase, type Localizable } from "../message.ts";
import { statOf, type ActorData } from "../fighter.ts";
import type { Machine } from "./crew.ts";
import type { Role } from "./fields.ts";

export const MAIN_BODY = "body";

/** The main body or one of a machine's locations. */
export interface Part {
  id: string;
  name: Localizable;
  role: Role | "body";
  /** The stored points, which rules change in place. */
  pool: { value: number };
  max: number;
}

/** Maps a person's body parts to a machine's locations: the first (0) or last (-1) location with that role. */
const BY_ROLE: Record<string, { role: Role; at: number }> = {
  head: { role: "head", at: 0 },
  leftArm: { role: "arm", at: 0 },
  rightArm: { role: "arm", at: -1 },
  leftLeg: { role: "leg", at: 0 },
  rightLeg: { role: "leg", at: -1 },
};

/** An ordinary vehicle has no M.D.C., and is made of S.D.C. throughout. */
export function hullPool(machine: Machine): "mdc" | "sdc" {
  return statOf(machine, "mdc") === 0 && statOf(machine, "sdc") > 0 ? "sdc" : "mdc";
}

export function hullScale(machine: Machine): Scale {
  return hullPool(machine) === "mdc" ? "md" : "sdc";
}

export function mainBody(machine: Machine): Part {
  const pool = hullPool(machine);
  const name = phrase("Machine.MainBody");
  return { id: MAIN_BODY, name, role: "body", pool: machine.system[pool], max: statOf(machine, pool) };
}

/** The parts other than the main body. A location with no points filled in is left out, so it cannot be hit. */
export function locationsOf({ system }: ActorData<"machine">): Part[] {
  return Object.entries(system.locations).flatMap(([id, pool]): Part[] => {
    const name = pool.name || phrase("Machine.Unnamed");
    return pool.max > 0 && id !== MAIN_BODY ? [{ id, name, role: pool.role, pool, max: pool.max }] : [];
  });
}

export function partsOf(machine: Machine): Part[] {
  return [mainBody(machine), ...locationsOf(machine)];
}

export function isDestroyed({ pool }: Part): boolean {
  return pool.value <= 0;
}

/** The part that a strike at some location hits. If that part is missing or destroyed, it hits the main body. */
export function partAt(machine: Machine, location: string): Part {
  const limbs = locationsOf(machine);
  const like = Object.hasOwn(BY_ROLE, location) ? BY_ROLE[location] : undefined;
  const part =
    limbs.find(({ id }) => id === location) ?? (like && limbs.filter(({ role }) => role === like.role).at(like.at));
  return part && !isDestroyed(part) ? part : mainBody(machine);
}

/** The part of a wearer that is inside a part of a suit. A limb's name tells its side, or else its place in the list. */
export function bodyPartIn(machine: Machine, { id, name, role }: Part): string {
  if (role !== "arm" && role !== "leg") return role === "head" ? role : "body";
  const named = typeof name === "string" ? /\b(left|right)\b/i.exec(name)?.[1]?.toLowerCase() : undefined;
  const first = locationsOf(machine).find((part) => part.role === role)?.id === id;
  return (named ?? (first ? "left" : "right")) + (role === "arm" ? "Arm" : "Leg");
}

export function lostPart(machine: ActorData<"machine">, role: Role): Part | undefined {
  return locationsOf(machine).find((part) => part.role === role && isDestroyed(part));
}

/** Robots and power armour, which take training and can fall over. */
export function isWalker({ system }: ActorData<"machine">): boolean {
  return system.kind === "powerArmor" || system.kind === "robot";
}

/** The parts that can be aimed at, the main body first. */
export function partChoices(machine: Machine): Choice[] {
  const parts = [mainBody(machine), ...locationsOf(machine).filter((part) => !isDestroyed(part))];
  return parts.map(({ id, name }) => ({ id, label: name }));
}
