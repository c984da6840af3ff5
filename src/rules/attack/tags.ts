/**
 * What one step can tell a later one about a strike, or about damage. Both are stored on cards. A module adds its own
 * to these interfaces by declaration merging.
 */
import type { Technology } from "../shooting/fields.ts";

/** Facts that are true or absent. A shot also carries its gun's technology, such as `laser`. */
export interface Tags extends Record<Technology, true> {
  // How it was made
  /** A shot that takes time to line up, so it cannot be made on the move. */
  aimed: true;
  /** A shot that may pick a location. */
  careful: true;
  /** A fire mode that is offered only from a vehicle, or for striking back. */
  hurried: true;
  /** It is aimed at a location. */
  called: true;
  /** Its hits are counted on the burst tables. */
  burst: true;
  /** Several missiles, on one strike roll. */
  volley: true;
  /** It covers an area, so it cannot be dodged or parried as a single shot can. */
  area: true;
  spray: true;
  /** A spray with less than one round for each foot of its width. */
  thinSpray: true;
  blast: true;
  /** The target is caught in a blast, and not hit directly. */
  splash: true;
  /** A spell or a psionic power. It is also `magic` or `psionic`. */
  power: true;
  magic: true;
  psionic: true;
  /** Made with a blade. */
  edged: true;
  /** A pulled punch. */
  pulled: true;
  /** One of two strikes that are made at once. */
  simultaneous: true;
  /** The attacker wants a lock if it is blocked. */
  seeksLock: true;
  /** It is made from a lock, and ends it. */
  breaksLock: true;

  // Special moves
  /** It must be the attacker's first and only attack of the melee. */
  opener: true;
  /** The attacker must be jumping or flying. */
  airborne: true;
  /** The attacker ends up prone. */
  drop: true;
  /** The attacker springs clear afterwards. */
  disengage: true;
  /** The target resists with a roll of its own, in place of the usual defences. */
  opposed: true;
  trip: true;
  hold: true;
  disarm: true;
  entangle: true;

  // Hitting and defending
  /** It hits without a strike roll. */
  certain: true;
  /** Only a natural 20 hits. */
  luckOnly: true;
  /** It is so far past its range that a natural 20 is no sure hit. */
  pastLuck: true;
  noCritical: true;
  /** The target does not know that it is coming. */
  unaware: true;
  noDefence: true;
  noParry: true;
  noDodge: true;
  /** It was shot down on its way. */
  intercepted: true;
  /** The target has saved against the power. */
  saved: true;

  // Damage
  /** It knocks down without a roll. */
  knockdown: true;
  noKnockdown: true;
  bypassField: true;
  bypassArmor: true;
  noPenetration: true;
  /** It skips S.D.C. */
  toHitPoints: true;
  /** An explosion inside a machine, which runs on from its location into the main body. */
  fromWithin: true;
}

export type Tag = keyof Tags;

/** Values that the attack pipeline hands on to the landing. */
export interface Notes {
  /** @internal The attacker's thresholds, where a row changes them for this strike alone. */
  critical?: number;
  /** @internal */
  knockout?: number;
  /** @internal */
  deathBlow?: number;
  /** The weapon's range in feet; 0 for no limit. */
  range?: number;
  /** Where near range ends for this strike, in feet. */
  near?: number;
  /** The radius of its blast, in feet. */
  blast?: number;
  /** Where the blast is centred on the scene, in feet. */
  x?: number;
  y?: number;
  z?: number;
  /** The width of a spray, in feet. */
  width?: number;
  /** The id of the weapon in the other hand. */
  paired?: string;
  /** The percent of its damage that a pulled punch does. */
  pulledTo?: number;
  /** The id of whoever makes it: the attacker, or a machine's operator. The strike is lost if they become helpless. */
  striker?: string;
  /** @internal For one of several strikes, the setbacks that the attacker already had. */
  setbacks?: number;
  /** The kinds of its damage, such as "fire, silver", besides those that its tags give. */
  kinds?: string;
  /** How many of its warheads failed to arm. */
  duds?: number;
}

export function hasTag({ tags }: { tags: readonly Tag[] }, tag: Tag): boolean {
  return tags.includes(tag);
}
