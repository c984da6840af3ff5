import type { Landing } from "../attack/landing-context.ts";
import type { Tag } from "../attack/tags.ts";
import type { Scale } from "../dice/parse.ts";
import { numberOption, toggleOption, type RuleOptions } from "../engine/options.ts";
import { runSteps } from "../engine/pipeline.ts";
import { spent, type Play } from "../engine/play.ts";
import type { RuleSet } from "../engine/rule-set.ts";
import { phrase, type Message } from "../message.ts";
import type { Fighter } from "../fighter.ts";

declare module "../attack/landing-context.ts" {
  interface Landing {
    /** Set once the damage has been delivered. */
    damage?: Damage;
  }
}

export const DAMAGE_STAGES = ["amount", "locations", "absorb", "effects"] as const;
export type DamageStage = (typeof DAMAGE_STAGES)[number];

export const PROTECTION_STAGES = ["field", "rating", "armor", "location", "body", "wounds"] as const;
export type ProtectionStage = (typeof PROTECTION_STAGES)[number];

export const megaDamageRatio = numberOption({ id: "megaDamageRatio", group: "damage" }, 100, 1, 1000);
export const sdcHarmsMdc = toggleOption({ id: "sdcHarmsMdc", group: "damage" }, false);

export interface DamageInput {
  victim: Fighter;
  amount: number;
  scale: Scale;
  location?: string;
  tags?: readonly Tag[];
  /** The strike roll to hold against an Armor Rating. Without one, armour always counts. */
  strike?: number | undefined;
  /** The landing of the strike that caused the damage, if any. */
  landing?: Landing | undefined;
  /** How the one-line result names the cause. */
  lead?: Message | undefined;
}

/** Damage to one victim from one cause. */
export interface Damage extends DamageInput {
  play: Play;
  location: string;
  tags: Tag[];
  /** @internal The amount before any correction. Further damage based on this one starts here, or is corrected twice. */
  uncorrected?: number;
  /** The percent of the damage that could penetrate armour. */
  potential: number;
  /** The damage at each location. The `locations` stage may split it; otherwise it all falls at `location`. */
  shares: { location: string; amount: number }[];
  /** Points that passed through armour that still stood. */
  penetrated: number;
  /** Points that the victim's own body lost. */
  taken: number;
  stopped?: boolean;
}

/** Damage at one location. Each step takes what it stops out of `amount`. */
export interface LocationDamage {
  play: Play;
  damage: Damage;
  victim: Fighter;
  location: string;
  amount: number;
  scale: Scale;
  /** Points that get past the armour, as by penetration or bruising. They are already in the body's own scale. */
  leak: number;
  skipsArmor: boolean;
  toHitPoints: boolean;
  /** Points that the body lost at this location. */
  taken: number;
  stopped?: boolean;
}

export function points(amount: number, scale: Scale): Message {
  return phrase(`Points.${scale}`, { amount });
}

/** What some damage comes to against something of another scale. */
export function convertScale(amount: number, from: Scale, to: Scale, options: RuleOptions): number {
  if (from === to) return amount;
  const ratio = megaDamageRatio.of(options);
  if (from === "md") return amount * ratio;
  return sdcHarmsMdc.of(options) ? Math.floor(amount / ratio) : 0;
}

/** The damage still left, in some scale. Mega-damage that has passed through S.D.C. protection is still mega-damage. */
export function amountIn({ amount, scale, damage, play }: LocationDamage, to: Scale): number {
  const { options } = play.book;
  const restored = to === "md" && scale === "sdc" && damage.scale === "md";
  return restored ? Math.floor(amount / megaDamageRatio.of(options)) : convertScale(amount, scale, to, options);
}

/** Takes the damage out of a pool, and returns the points lost. Only the overflow is left in `amount`. */
export function soak(locationDamage: LocationDamage, pool: { value: number }, scale: Scale): number {
  const incoming = amountIn(locationDamage, scale);
  const lost = Math.min(incoming, pool.value);
  pool.value -= lost;
  locationDamage.amount = incoming - lost;
  locationDamage.scale = scale;
  return lost;
}

/** Runs the damage pipeline. */
export function dealDamage(play: Play, input: DamageInput): Damage {
  const { victim, amount, scale, location = "body", tags = [], strike, landing, lead } = input;
  const damage: Damage = {
    play,
    victim,
    amount,
    scale,
    location,
    tags: [...tags],
    strike,
    landing,
    lead,
    potential: 100,
    shares: [],
    penetrated: 0,
    taken: 0,
  };
  play.report.harmful = true;
  runSteps(play.book.damage, damage);
  return damage;
}

/** Points dealt to a fighter, or to something that it holds. */
export interface Harm extends Pick<DamageInput, "victim" | "amount" | "scale"> {
  /** The main blow is still to come. */
  incidental?: boolean;
}

/** The points after the card's correction, which is for the part's target alone. Every kind of harm comes through here. */
export function corrected(play: Play, { victim, amount, scale, incidental }: Harm): number {
  play.harmed.add(victim.id);
  if (play.correction?.target !== victim.id) return amount;
  const correction = incidental ? spent(play.correction) : play.correction;
  if (!incidental) play.correction = spent(correction);
  const result = "times" in correction ? Math.floor(amount * correction.times) : correction.amount;
  play.say("Line.Corrected", { points: points(result, scale) });
  return result;
}

function applyCorrection(damage: Damage): void {
  damage.uncorrected = damage.amount;
  damage.amount = corrected(damage.play, damage);
}

function runProtection(damage: Damage): void {
  const { play, victim, scale, tags, lead = phrase("Outcome.Hit") } = damage;
  play.conclude("Outcome.Damage", { lead, points: points(damage.amount, scale) });
  if (!damage.shares.length) damage.shares.push({ location: damage.location, amount: damage.amount });
  const skipsArmor = tags.includes("bypassArmor");
  const toHitPoints = tags.includes("toHitPoints");
  for (const { location, amount } of damage.shares) {
    const locationDamage: LocationDamage = {
      play,
      damage,
      victim,
      location,
      amount,
      scale,
      skipsArmor,
      toHitPoints,
      leak: 0,
      taken: 0,
    };
    if (amount > 0) runSteps(play.book.protection, locationDamage);
    damage.taken += locationDamage.taken;
  }
}

export const damageRules: RuleSet = {
  id: "damage",
  options: [megaDamageRatio, sdcHarmsMdc],
  damage: [
    { id: "correction", stage: "amount", run: applyCorrection },
    { id: "absorb", stage: "absorb", run: runProtection },
  ],
};
