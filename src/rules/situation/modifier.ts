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
  /** The token condition that selects this modifier. A scene's modifier is selected by the surroundings instead. */
  condition?: string;
  /** Picking this modifier gives the attacker its condition, which then also adjusts the attacker's dodge. */
  lasts?: boolean;
  /** The id of a modifier that is left out while this one applies. */
  covers?: string;
  /** The modifier is set on the scene for other rules to read, and has no input in the attack dialog. */
  quiet?: boolean;
  /** Added to the strike roll. */
  strike: number | ((circumstances: Circumstances) => number);
  /** Added to the target's dodge. */
  dodge?: number | ((dodger: Fighter, options: RuleOptions) => number);
  limit?: FireLimit["only"];
  /** The modifier does not apply in close combat. */
  rangedOnly?: boolean;
  /** Traits of the attacker that cancel it. */
  cancelledBy?: string[];
  /** Only a natural 20 hits, unless the attacker has one of these traits. */
  luckOnlyWithout?: string[];
  /** The attacker must first find the target with Detect Concealment, with this added to the percentage. */
  detect?: number;
  /** The target cannot be hit at all. */
  blocks?: boolean;
}

export interface FireLimit {
  only: "unaimed" | "burstOrCalled" | "wild";
  cause: Localizable;
  /** True if the cause has its own penalty, so the penalty for wild fire is not added as well. */
  penalised?: boolean;
}
