import type { Command } from "../engine/command.ts";
import type { Play } from "../engine/play.ts";
import type { Target } from "../engine/world.ts";
import type { Fighter, ItemData } from "../fighter.ts";
import type { Profile } from "../shooting/fields.ts";
import type { FireMode } from "../shooting/fire-modes.ts";
import type { FireLimit, Modifier } from "../situation/modifier.ts";
import type { Strike } from "./strike.ts";

export const ATTACK_STAGES = [
  "limits",
  "means",
  "aim",
  "cost",
  "targets",
  "modifiers",
  "roll",
  "area",
  "heat",
] as const;

export type AttackStage = (typeof ATTACK_STAGES)[number];

/** An attack being put together. `blow` is the template strike that the `targets` stage copies into `blows`. */
export interface Attack {
  play: Play;
  command: Command;
  /** For a machine, `operatorOf` gives the pilot or gunner who attacks with it. */
  attacker: Fighter;
  item: ItemData | undefined;
  /** True once a step has taken charge of the attack, so the gun and close combat steps skip it. See `claim`. */
  claimed: boolean;
  /** Set by the `means` stage when a gun is fired. */
  shot?: { gun: ItemData<"gun">; profile: Profile; mode: FireMode };
  aims: Target[];
  /** Limits on how a gun may be fired, each with its cause. */
  limits: FireLimit[];
  /** The id of the fire mode that a faulty gun is stuck on. */
  stuckOn?: string;
  /** The most rounds that the gun can fire, where something besides its ammunition limits them. */
  mostRounds?: number;
  /** The attacker's and the scene's modifiers, which are read before the fire mode because they limit it. */
  situation: Modifier[];
  /** The actions that the attack costs: for each target, or once if `area` is set. */
  actions: number;
  /** One strike roll and one cost serve every target. */
  area: boolean;
  /** True for a counterstrike, whose action was already paid as a defence. */
  counter: boolean;
  blow: Strike;
  blows: Strike[];
  stopped?: boolean;
}

/** Takes charge of an attack, naming the fire mode or manoeuvre with which it is made. */
export function claim(attack: Attack, mode: string): void {
  attack.claimed = true;
  attack.blow.mode = mode;
}

/** A module may also claim an attack just by giving its strike a mode, and that has to go on working. */
export function isClaimed(attack: Attack): boolean {
  return attack.claimed || Boolean(attack.blow.mode);
}
