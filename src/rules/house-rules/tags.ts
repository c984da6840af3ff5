/** The tags, notes and marks of the house-rule sets. One set may read another's here without importing it. */
import type { DamageType, Spread } from "./hit-locations/fields.ts";

declare module "../attack/tags.ts" {
  /** Under Hit locations, a shot carries its damage type and its fire pattern. */
  interface Tags extends Record<`type:${DamageType}` | `spread:${Spread}`, true> {
    /** The target's cover has raised the target number. */
    atCover: true;
    /** The natural roll was too low to hit, whatever the bonuses. */
    naturalMiss: true;
    /** The GM is to be asked what goes wrong for the attacker. */
    mishap: true;
    /** The weapon is better than most at getting through armour. */
    piercing: true;
    /** A beam that smoke has weakened. */
    dispersed: true;
    /** Plasma that has reached the victim, and will go on burning. */
    clings: true;
    /** The primary target of a mini-gun's cone has already dodged it. */
    dodged: true;
    /** The weapon can harm a spacecraft. */
    antiShip: true;
    /** An explosion, whose shock reaches a spacecraft's crew. */
    explosion: true;
    /** Made to kill someone who is at the attacker's mercy. */
    deadly: true;
    /** Made to knock out someone who is at the attacker's mercy. */
    subdual: true;
  }

  interface Notes {
    /** The d100 that a percentile attack rolled. */
    percentile?: number;
    /** A percentile attack's chance to hit, before it is held to 5–95. */
    chance?: number;
    /** The percent that the target's dodge has taken off that chance. */
    dodge?: number;
    /** The percent that the target's cover takes off that chance. */
    cover?: number;
    /** The id of the called spot within the location, such as `heart`. */
    spot?: string;
    /** How far the attacker's skill moves the location roll toward the head. */
    shift?: number;
    /** How many locations automatic fire is spread over. */
    locations?: number;
    /** The percent of the damage that someone at the edge of a cone or a blast takes. */
    fringe?: number;
    /** The extra die that a deadly situation adds to the strike roll. */
    actionDie?: number;
  }
}

declare module "../marks.ts" {
  interface Marks {
    /** The pass in which the fighter had its free move. */
    moved: number;
  }
}
