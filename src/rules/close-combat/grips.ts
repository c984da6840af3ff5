import { hasActiveCondition } from "../character/conditions.ts";
import type { Play } from "../engine/play.ts";
import type { Rulebook } from "../engine/rule-set.ts";
import { RuleError } from "../errors.ts";
import { phrase, who } from "../message.ts";
import type { ActorData } from "../fighter.ts";

const GRIPS = ["held", "entangled"] as const;

export type Grip = (typeof GRIPS)[number];

export function gripOn(book: Rulebook, actor: ActorData): Grip | undefined {
  return GRIPS.find((grip) => hasActiveCondition(book, actor, grip));
}

/** Refuses an action that needs free hands or feet if the actor is held or entangled. */
export function refuseIfGripped(play: Play, actor: ActorData): void {
  const grip = gripOn(play.book, actor);
  if (grip) throw new RuleError("Refusal.Gripped", { who: who(actor), condition: phrase(`Condition.${grip}`) });
}
