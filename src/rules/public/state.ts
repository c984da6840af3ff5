import { stateRowsOf } from "../engine/changes.ts";
import { storedState, type State } from "../engine/state.ts";
import { RuleError } from "../errors.ts";
import type { ActorData } from "../fighter.ts";
import { registeredRules } from "../registry.ts";

/** The state of each rule set, by its id. A module adds its own by declaration merging, to have `stateOf` typed. */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type -- Only modules fill it in.
export interface States {}

/**
 * What a rule set stores on an actor, over the starting values in the set's `state`. A step or a command changes the
 * result in place, and undo covers that. Anywhere else it is only for reading.
 */
export function stateOf<Id extends keyof States>(actor: Pick<ActorData, "system">, ruleSet: Id): States[Id];
export function stateOf(actor: Pick<ActorData, "system">, ruleSet: string): State;
export function stateOf({ system, liveState }: Pick<ActorData, "system" | "liveState">, ruleSet: string): State {
  const initial = registeredRules().find(({ id }) => id === ruleSet)?.state;
  if (!initial) throw new RuleError("Refusal.NoState", { id: String(ruleSet) });
  const read = () => storedState(stateRowsOf({ system }), ruleSet, initial);
  if (!liveState) return Object.freeze(read());
  return (liveState[ruleSet] ??= { initial, values: read() }).values;
}
