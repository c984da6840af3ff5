import type { Play } from "../engine/play.ts";
import type { Term, Localizable } from "../message.ts";
import type { Fighter } from "../fighter.ts";
import type { Strike } from "./strike.ts";

export const LANDING_STAGES = ["hit", "defence", "hits", "damage", "deliver", "effects"] as const;

export type LandingStage = (typeof LANDING_STAGES)[number];

/** One way in which a target could answer a blow. It is stored once chosen, so it is plain JSON. */
export interface Defence {
  /** The id of its rule. */
  rule: string;
  /** The item used; blank for none. */
  item: string;
  label: Localizable;
  terms: Term[];
  costsAction: boolean;
  /** The share of the damage that a success avoids, by which a fighter that defends itself chooses. */
  worth: number;
  minor?: boolean;
  /** It is no contest against the strike roll, so it has no chance to show. */
  unrolled?: boolean;
}

/** A blow arriving. Any step that stops it, stops all later ones but those marked `always`. */
export interface Landing {
  play: Play;
  blow: Strike;
  /** Undefined once the attacker has been deleted. */
  attacker: Fighter | undefined;
  target: Fighter | undefined;
  /** The strike roll with its bonuses. */
  total: number;
  /** It reached the number to hit, whatever the defence then did. */
  onTarget: boolean;
  critical: boolean;
  defence?: Defence;
  /** Asked once a defence has been paid for; true wastes it. */
  spoils?: (defence: Defence) => boolean;
  /** The defence roll less the strike roll, when the defence worked. */
  defendedBy?: number;
  hits: number;
  /** What the damage is multiplied by, last: a half for rolling with it. */
  share: number;
  amount: number;
  /** The target's own blow, when it is still to land after this one. */
  answer?: () => void;
  stopped?: boolean;
}
