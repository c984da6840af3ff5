import type { RuleOptions } from "../engine/options.ts";
import type { Entry } from "../engine/pipeline.ts";
import type { Localizable } from "../message.ts";
import type { Fighter } from "../fighter.ts";

export interface Circumstances {
  options: RuleOptions;
  attacker: Fighter;
  /** Undefined when there is no target. */
  target: Fighter | undefined;
  feet: number;
}

/** Something about the attacker, the target or the scene that changes a roll. Its name is `Modifier.<id>`. */
export interface Modifier extends Entry {
  side: "attacker" | "target" | "scene";
  /** One modifier of a family applies at a time. The dialog has one input for each family, named `Family.<family>`. */
  family: string;
  /** The token condition that fills it in. A scene's modifier is filled in from the scene's surroundings instead. */
  condition?: string;
  /** Picking it in the dialog gives the attacker its condition, and so the dodge adjustment that goes with it. */
  lasts?: boolean;
  /** The id of a modifier that is left out while this one applies. */
  covers?: string;
  /** It is set on the scene for other rules to read, and is no input of the attack dialog. */
  quiet?: boolean;
  /** Added to the strike roll. */
  strike: number | ((circumstances: Circumstances) => number);
  /** Added to the dodge of whoever it describes. */
  dodge?: number | ((dodger: Fighter, options: RuleOptions) => number);
  limit?: FireLimit["only"];
  /** It does not touch close combat. */
  rangedOnly?: boolean;
  /** Traits of the attacker that cancel it. */
  cancelledBy?: string[];
  /** Only a natural 20 hits, unless the attacker has one of these traits. */
  luckOnlyWithout?: string[];
  /** The attacker must first find the target, at this percent on the skill. */
  detect?: number;
  /** The target cannot be hit at all. */
  blocks?: boolean;
}

export interface FireLimit {
  only: "unaimed" | "burstOrCalled" | "wild";
  cause: Localizable;
  /** Its cause already takes the penalty for wild fire. */
  penalised?: boolean;
}
