import { attackCount } from "../attack/attack.ts";
import type { Attack } from "../attack/attack-context.ts";
import { hasTag } from "../attack/tags.ts";
import { numbersOption, toggleOption, type RuleOptions } from "../engine/options.ts";
import type { Fighter, ItemData, ItemSystem } from "../fighter.ts";
import { percentOfClip } from "./fire-modes.ts";

type Gun = ItemData<"gun">;

const LENGTHS = ["short", "long", "clip"] as const;

export const burstHeat = toggleOption({ id: "lf-burstHeat", group: "failures" }, false);
export const safeBursts = numbersOption(
  { id: "lf-safeBursts", group: "failures", ours: true },
  LENGTHS.map((length) => `Mode.${length}`),
  [10, 5, 3],
  { min: 1 },
);

export function burstsInARow({ bursts }: ItemSystem<"gun">): number {
  return bursts.short + bursts.long + bursts.clip;
}

/** Bursts of mixed lengths each use up their share of the gun's limit. */
export function isPastSafeBursts(gun: ItemSystem<"gun">, options: RuleOptions): boolean {
  if (!burstHeat.of(options)) return false;
  const [short = 1, long = 1, clip = 1] = safeBursts.of(options);
  const { bursts } = gun;
  // Multiplied out, so that no rounding tips an exact count over.
  return bursts.short * long * clip + bursts.long * short * clip + bursts.clip * short * long > short * long * clip;
}

function lengthOf({ system }: Gun, rounds: number): (typeof LENGTHS)[number] {
  if (rounds <= Math.max(3, percentOfClip(20)(system))) return "short";
  return rounds <= percentOfClip(50)(system) ? "long" : "clip";
}

/** Counts an attack's bursts, by the rounds really fired. True if they overheat the gun. */
export function countBurst(attack: Attack, gun: Gun): boolean {
  const { play, attacker, blow } = attack;
  if (!burstHeat.of(play.book.options) || !attacker.melee || !hasTag(blow, "burst")) return false;
  gun.system.bursts[lengthOf(gun, blow.rounds)] += attackCount(attack);
  const tooMany = isPastSafeBursts(gun.system, play.book.options);
  if (tooMany) play.say("Line.TooManyBursts", { name: gun.name, bursts: burstsInARow(gun.system) });
  return tooMany;
}

export function forgetBursts({ system }: Gun, options: RuleOptions): void {
  if (burstHeat.of(options)) system.bursts = { short: 0, long: 0, clip: 0 };
}

/** A melee without a burst ends the run, and so does the end of the fight. */
export function coolFromBursts({ melee }: Fighter, gun: Gun, options: RuleOptions): void {
  if (!melee?.last.fired.some(({ item, rounds }) => item === gun.id && rounds > 1)) forgetBursts(gun, options);
}
