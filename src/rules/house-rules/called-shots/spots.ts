import { isOneOf } from "../../stats.ts";
import { phrase, type Message } from "../../message.ts";
import { BODY_PARTS, type BodyPart } from "../../protection/fields.ts";

export type Effect = "bleeding" | "lungs" | "coma" | "pain" | "stun" | "paralysis" | "grip";

/** A place that an attack can be called on. Its name is `Spot.<id>`. */
export interface Spot {
  id: string;
  /** The target number to hit the spot; 0 for the usual one. */
  needs: number;
  /** The multiplier for damage that reaches the spot. */
  times?: number;
  /** The multiplied damage goes straight to hit points. */
  vital?: boolean;
  effects?: Effect[];
  /** The cost of having the part severed: 1D4 of one attribute, and sometimes Speed. */
  severed?: { attribute: "pb" | "pp"; speed?: number };
  /** Only a fighter who knows vital points, such as an assassin or a commando, can call the spot. */
  trained?: boolean;
  fromBehind?: boolean;
}

const VITAL = { times: 2, vital: true };
const ARTERIES: Spot = { id: "arteries", needs: 16, ...VITAL, effects: ["bleeding"], trained: true };
const NERVES: Spot = { id: "nerves", needs: 18, effects: ["paralysis"], trained: true };
const DISFIGURES = { severed: { attribute: "pb" } } as const;
const LAMES = { severed: { attribute: "pp" } } as const;

/** The first spot of each list is the part as a whole. */
const BODY: Spot[] = [
  { id: "whole", needs: 0 },
  { id: "guts", needs: 12, effects: ["coma"] },
  { id: "lungs", needs: 14, ...VITAL, effects: ["lungs"] },
  { id: "genitals", needs: 14, effects: ["pain"] },
  { id: "heart", needs: 18, ...VITAL, effects: ["bleeding"] },
  ARTERIES,
  { id: "spine", needs: 16, ...VITAL, effects: ["paralysis"], trained: true, fromBehind: true },
  NERVES,
];

const HEAD: Spot[] = [
  { id: "whole", needs: 12, times: 2, effects: ["stun"] },
  { id: "temple", needs: 16, times: 3, effects: ["stun"] },
  { id: "neck", needs: 16, ...VITAL, effects: ["coma"] },
  { id: "throat", needs: 18, ...VITAL, effects: ["coma"] },
  { id: "eye", needs: 18, times: 2, effects: ["coma"] },
  { id: "nose", needs: 18, times: 2, ...DISFIGURES },
  { id: "ear", needs: 18, times: 2, ...DISFIGURES },
  ARTERIES,
  { ...NERVES, times: 2 },
];

const ARM: Spot[] = [
  { id: "whole", needs: 12, effects: ["grip", "coma"], ...DISFIGURES },
  { id: "shoulder", needs: 16, effects: ["grip"], ...DISFIGURES },
  { id: "elbow", needs: 16, effects: ["grip"], ...DISFIGURES },
  { id: "hand", needs: 16, effects: ["grip"], ...DISFIGURES },
  { id: "fingers", needs: 18, effects: ["grip"], ...DISFIGURES },
  ARTERIES,
  NERVES,
];

const LEG: Spot[] = [
  { id: "whole", needs: 12, effects: ["coma"], severed: { attribute: "pp", speed: 2 } },
  { id: "hip", needs: 16, ...LAMES },
  { id: "knee", needs: 16, ...LAMES },
  { id: "foot", needs: 16, ...LAMES },
  { id: "toes", needs: 18 },
  ARTERIES,
  NERVES,
];

export const SPOTS: Record<BodyPart, Spot[]> = {
  body: BODY,
  head: HEAD,
  leftArm: ARM,
  rightArm: ARM,
  leftLeg: LEG,
  rightLeg: LEG,
};

export function spotAt(location: string, id: string): Spot | undefined {
  return isOneOf(BODY_PARTS, location) ? SPOTS[location].find((spot) => spot.id === id) : undefined;
}

export function spotName(location: string, id: string): Message {
  const part = phrase(`Location.${location}`);
  return id === "whole" ? part : phrase("Spot.Named", { spot: phrase(`Spot.${id}`), part });
}
