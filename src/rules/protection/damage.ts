import type { Landing } from "../attack/landing-context.ts";
import type { Tag } from "../attack/tags.ts";
import type { Scale } from "../dice/parse.ts";
import { Layer } from "../effects/layers.ts";
import { numberOption, toggleOption, type RuleOptions } from "../engine/options.ts";
import { runSteps } from "../engine/pipeline.ts";
import { spent, type Play } from "../engine/play.ts";
import type { RuleSet } from "../engine/rule-set.ts";
import { phrase, who, type Message } from "../message.ts";
import type { Fighter } from "../fighter.ts";
import { fleshScale } from "./body.ts";
import { allKinds, kindsOfStrike } from "./kinds.ts";
import { resized, sumOf, type Overlap, type Share } from "./shares.ts";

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
  /** Its kinds, such as "fire, silver". Without them, it has those of the strike that caused it. */
  kinds?: string | undefined;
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
  shares: Share[];
  /** Points that passed through armour that still stood. */
  penetrated: number;
  /** Points that the victim's own body lost. */
  taken: number;
  /** @internal The GM typed the amount, so the shares must add up to it. */
  typed?: boolean;
  /** @internal The damage to a machine that this is the rest of. */
  from?: Damage | undefined;
  /** @internal The points that the card's face reports: what landed at all the locations. */
  dealt: number;
  /** @internal The points that count toward a knockdown or any other side effect. Those that cannot harm are left out. */
  force: number;
  /** @internal As `force`, but with the harmless points that struck the victim's own hide. */
  felt: number;
  /** @internal Pieces of the result that are about others, and so follow the victim's own. */
  toldLast?: Message[];
  /** @internal There were points, and none of them could harm the victim. */
  harmless?: boolean;
  /** @internal The points that each pool of a field, suit or hull has lost. */
  losses: Map<object, number>;
  /** @internal The most that has reached the body at any one of the locations that overlap. */
  worst: Map<Overlap, number>;
  /** @internal The points that each pool has lost to shares that overlap. */
  paid?: Map<Overlap, Map<object, number>>;
  /** @internal The points that the victim's `damage` rows have added or, below 0, taken away. */
  adjusted: number;
  /** @internal Read it with `kindsOf`. */
  everyKind?: string[];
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
  /** Points that get past the armour, by penetration. They are already in the body's own scale. */
  leak: number;
  /** @internal The S.D.C. that the wearer feels of a blow to the armour. It causes no wound. */
  bruise: number;
  /** @internal */
  share: Share;
  /** @internal A field, suit or hull has lost points here. */
  worn?: boolean;
  /** @internal Some layer, such as a natural A.R., would turn all of the share. */
  turned?: boolean;
  /** @internal A machine's points here stand for this many points of damage each. */
  toughness?: number;
  /** @internal What the `damage` rows met so far have multiplied it by. At 0, the victim is immune. */
  factor?: number;
  /** @internal The items and effects whose `damage` rows it has met. */
  passed?: string[];
  /** @internal More armour stands behind the piece that it has come to. */
  backed?: boolean;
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

/** The hit that some damage began as, before it came through any machine. */
export function originOf(damage: Damage): Damage {
  return damage.from ?? damage;
}

/** Every kind of some damage, as plain words. */
export function kindsOf(damage: Damage): string[] {
  const origin = originOf(damage);
  const { kinds, landing, tags, scale } = origin;
  return (origin.everyKind ??= allKinds({ kinds: kinds ?? (landing && kindsOfStrike(landing.blow)), tags, scale }));
}

/** The damage still left, in some scale. Mega-damage that has passed through S.D.C. protection is still mega-damage. */
export function amountIn(
  { amount, scale, damage, play }: Pick<LocationDamage, "amount" | "scale" | "damage" | "play">,
  to: Scale,
): number {
  const { options } = play.book;
  const restored = to === "md" && scale === "sdc" && originOf(damage).scale === "md";
  return restored ? Math.floor(amount / megaDamageRatio.of(options)) : convertScale(amount, scale, to, options);
}

/** Takes the damage out of a pool, and returns the points lost. Only the overflow is left in `amount`. */
export function soak(locationDamage: LocationDamage, pool: { value: number }, scale: Scale): number {
  const incoming = amountIn(locationDamage, scale);
  const lost = Math.min(incoming, Math.max(0, pool.value));
  pool.value -= lost;
  locationDamage.amount = incoming - lost;
  locationDamage.scale = scale;
  if (!lost) return 0;
  noteLoss(locationDamage, pool, lost);
  const { damage, share } = locationDamage;
  if (share.overlap) {
    const paid = (damage.paid ??= new Map()).get(share.overlap) ?? new Map<object, number>();
    damage.paid.set(share.overlap, paid.set(keyOf(pool), (paid.get(keyOf(pool)) ?? 0) + lost));
  }
  return lost;
}

/** What a pool's losses are kept under. A layer is made afresh each time that it is looked up. */
export function keyOf(pool: object): object {
  return pool instanceof Layer ? pool.key : pool;
}

export function noteLoss(locationDamage: LocationDamage, pool: object, lost: number): void {
  const { losses } = locationDamage.damage;
  losses.set(keyOf(pool), (losses.get(keyOf(pool)) ?? 0) + lost);
  locationDamage.worn = true;
}

/** Changes what lands at a location, as a kind of weapon does, and with it the figure on the card's face. */
export function restate(locationDamage: LocationDamage, amount: number): void {
  const { damage } = locationDamage;
  damage.dealt -= amountIn(locationDamage, damage.scale);
  locationDamage.amount = amount;
  damage.dealt += amountIn(locationDamage, damage.scale);
}

function runDamage(play: Play, input: DamageInput, inherited?: Partial<Damage>): Damage {
  const { victim, amount, scale, location = "body", tags = [], kinds, strike, landing, lead } = input;
  const damage: Damage = {
    play,
    victim,
    amount,
    scale,
    location,
    tags: [...tags],
    kinds,
    strike,
    landing,
    lead,
    potential: 100,
    shares: [],
    penetrated: 0,
    taken: 0,
    dealt: 0,
    force: 0,
    felt: 0,
    adjusted: 0,
    losses: new Map(),
    worst: new Map(),
    ...inherited,
  };
  play.report.harmful = true;
  runSteps(play.book.damage, damage);
  if (damage.toldLast) play.report.outcome.push(...damage.toldLast);
  return damage;
}

/** Runs the damage pipeline. */
export function dealDamage(play: Play, input: DamageInput): Damage {
  return runDamage(play, input);
}

/** What a hit keeps of its nature when it comes through a hull. */
const CARRIED: readonly Tag[] = ["splash", "noPenetration", "piercing", "toHitPoints"];

/** Hands what has come through a machine to someone inside, location by location. */
export function passOn(from: Damage, victim: Fighter, shares: Share[], scale: Scale): void {
  const { play, strike, potential } = from;
  const tags: Tag[] = [...from.tags.filter((tag) => CARRIED.includes(tag)), "noKnockdown"];
  const lead = phrase("Outcome.HurtInside", { who: who(victim) });
  const penetrated = shares.reduce((sum, { leak = 0 }) => sum + leak, 0);
  const location = shares[0]?.location ?? "body";
  const input = { victim, amount: sumOf(shares), scale, location, tags, strike, lead };
  runDamage(play, input, { from, shares, potential, penetrated });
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
  const { play, victim, from } = damage;
  damage.uncorrected = damage.amount;
  // What comes through a hull follows from a hit that is already corrected.
  if (from) return;
  damage.typed = play.correction?.target === victim.id && "amount" in play.correction;
  damage.amount = corrected(play, damage);
}

/** The bruising as points of the victim's own body. */
export function bruiseFelt({ play, victim }: Pick<Damage, "play" | "victim">, bruise: number): number {
  return convertScale(bruise, "sdc", fleshScale(victim), play.book.options);
}

/** The points on the card's face. Someone in power armour may be dealt what penetrates and what is left over too. */
function headline(damage: Damage): Message {
  const { victim, shares, dealt, scale } = damage;
  const past = shares.reduce((sum, { leak = 0, bruise = 0 }) => sum + leak + bruiseFelt(damage, bruise), 0);
  const [first, next] = [points(dealt, scale), points(past, fleshScale(victim))];
  if (!past) return first;
  if (scale === fleshScale(victim)) return points(dealt + past, scale);
  return dealt ? phrase("Points.Both", { first, next }) : next;
}

/** The results that already say why a hit did nothing. */
const EXPLAINED = ["Outcome.HideHolds", "Outcome.ResistedByArmor"];

function runProtection(damage: Damage): void {
  const { play, victim, amount, scale, tags, lead = phrase("Outcome.Hit") } = damage;
  const { outcome } = play.report;
  // The figure is filled in last, since what lands can depend on what it meets.
  const place = outcome.push(phrase("Outcome.Damage", { lead, points: points(amount, scale) })) - 1;
  if (!damage.shares.length) damage.shares.push({ location: damage.location, amount });
  else if (damage.from && amount !== damage.uncorrected) damage.shares = resized(damage.shares, amount);
  damage.dealt = sumOf(damage.shares);
  const skipsArmor = tags.includes("bypassArmor");
  const toHitPoints = tags.includes("toHitPoints");
  for (const share of damage.shares) {
    const { location, leak = 0, bruise = 0 } = share;
    const locationDamage: LocationDamage = {
      play,
      damage,
      victim,
      share,
      location,
      amount: share.amount,
      scale,
      skipsArmor,
      toHitPoints,
      leak,
      bruise,
      taken: 0,
    };
    if (share.amount > 0 || leak + bruise > 0) runSteps(play.book.protection, locationDamage);
    damage.taken += locationDamage.taken;
  }
  // Points that are repeated at several locations have the force of the one hit.
  damage.force = Math.min(damage.force, amount);
  damage.felt = Math.min(damage.felt, amount);
  const untouched = !damage.taken && !damage.losses.size;
  damage.harmless = amount > 0 && !damage.force && !damage.taken;
  outcome[place] = phrase("Outcome.Damage", { lead, points: headline(damage) });
  // The headline is for everyone, so only those who may know the victim's rows are told what those made of it.
  const counted = damage.dealt + damage.adjusted;
  if (damage.adjusted && counted > 0)
    play.show({
      key: "Caution.CountsAs",
      data: { who: who(victim), points: points(counted, scale) },
      privateTo: victim.id,
    });
  const arrived = amount > 0 || damage.shares.some(({ leak = 0 }) => leak > 0);
  if (arrived && untouched && !outcome.slice(place).some(({ key }) => EXPLAINED.includes(key)))
    play.conclude("Outcome.Harmless");
}

export const damageRules: RuleSet = {
  id: "damage",
  options: [megaDamageRatio, sdcHarmsMdc],
  damage: [
    { id: "correction", stage: "amount", run: applyCorrection },
    { id: "absorb", stage: "absorb", run: runProtection },
  ],
};
