import type { Play } from "../engine/play.ts";
import type { Term, Localizable } from "../message.ts";
import type { Fighter } from "../fighter.ts";
import type { Strike } from "./strike.ts";

export const LANDING_STAGES = ["hit", "defence", "hits", "damage", "deliver", "effects"] as const;

export type LandingStage = (typeof LANDING_STAGES)[number];

/** One way for a target to defend against a strike. It is stored once chosen, so it is plain JSON. */
export interface Defence {
  /** The id of its rule. */
  rule: string;
  /** The item used; blank for none. */
  item: string;
  label: Localizable;
  terms: Term[];
  costsAction: boolean;
  /** Roughly the share of the damage that a success avoids. Automatic defenders use it to choose. */
  worth: number;
  minor?: boolean;
  /** True if the defence is not rolled against the strike, so no chance of success is shown. */
  unrolled?: boolean;
  /** @internal Tells it from another of the same rule and item. */
  variant?: string;
  /** @internal It counts a tick-box, which only a person can vouch for, so it is never picked automatically. */
  claimed?: boolean;
}

/** A strike being resolved against its target. Once a step stops it, only the steps marked `always` still run. */
export interface Landing {
  play: Play;
  blow: Strike;
  /** Undefined once the attacker has been deleted. */
  attacker: Fighter | undefined;
  target: Fighter | undefined;
  /** The strike roll with its bonuses. */
  total: number;
  /** True if the strike roll reached the target number, even if a defence then stopped the strike. */
  onTarget: boolean;
  critical: boolean;
  defence?: Defence;
  /** Called after the defender has paid for a defence. If it returns true, the defence fails without a roll. */
  spoils?: (defence: Defence) => boolean;
  /** The defence roll less the strike roll, when the defence worked. */
  defendedBy?: number;
  hits: number;
  /** The last multiplier on the damage, such as 0.5 after a roll with impact. */
  share: number;
  amount: number;
  /** Lands the target's simultaneous strike, when that comes second. */
  answer?: () => void;
  stopped?: boolean;
}
