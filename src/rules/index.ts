/** `leyfall/rules`, and `game.system.api.rules`. Everything here is public and stays; nothing else in the core is. */

// These add to the types that are exported below.
import "./entry-kinds.ts";
import "./house-rules/tags.ts";

// The tables
export { parseDice, type Dice, type Scale } from "./dice/parse.ts";
export { disruptionChance } from "./powers/disruption.ts";
export { knockdownChance } from "./protection/knockdown.ts";
export { burstActions, burstHits, splitBurst } from "./shooting/bursts.ts";
export { sprayHits } from "./shooting/spray.ts";

// Actors and rulebooks
export type { RuleOptions } from "./engine/options.ts";
export type { Rulebook } from "./engine/rule-set.ts";
export type { World } from "./engine/world.ts";
export { hasCondition, type ActorData, type Fighter, type ItemData } from "./fighter.ts";
export { presetOptions } from "./presets.ts";
export { derive, hasTrait, makeActor, rulebook, statOf } from "./public/checked.ts";
export type { Stat } from "./stats.ts";

// Playing commands
export { applyChanges, type Change } from "./engine/changes.ts";
export type { Command } from "./engine/command.ts";
export type { Answer, DiceRequest, Question } from "./engine/answers.ts";
export type { Report } from "./engine/play.ts";
export { resolveLanding, type Resolution } from "./engine/resolve.ts";
export { RuleError } from "./errors.ts";
export { makeCommand, resolveOpening, toText } from "./public/checked.ts";
export { playCommand, startMelee, undoCommand, type Answerer, type Played } from "./public/play-command.ts";

// Writing rules
export { removeCondition } from "./character/conditions.ts";
export { choiceOption, numberOption, toggleOption } from "./engine/options.ts";
export { operatorOf } from "./machines/crew.ts";
export { phrase, term, who } from "./message.ts";
export { addMark, hasMark } from "./marks.ts";
export { dealDamage } from "./protection/damage.ts";
export { addCondition } from "./public/checked.ts";
export { stateOf } from "./public/state.ts";
export { registerRules } from "./registry.ts";
export { spendActions } from "./round/actions.ts";

// What a rule set's entries are written against
export type { Attack } from "./attack/attack-context.ts";
export type { Strike } from "./attack/strike.ts";
export type { DefenceRule } from "./attack/defence.ts";
export type { Landing } from "./attack/landing-context.ts";
export type { ConditionRule } from "./character/conditions.ts";
export type { Manoeuvre } from "./close-combat/manoeuvres.ts";
export type { CommandRule } from "./engine/command-rule.ts";
export type { Derivation } from "./engine/derive.ts";
export type { Step } from "./engine/pipeline.ts";
export type { Play } from "./engine/play.ts";
export type { RuleSet } from "./engine/rule-set.ts";
export type { Message, Term } from "./message.ts";
export type { Damage, LocationDamage } from "./protection/damage.ts";
export type { Upkeep } from "./round/upkeep.ts";
export type { FireMode } from "./shooting/fire-modes.ts";
export type { Modifier } from "./situation/modifier.ts";
export type { Rating } from "./skills/rating.ts";

// What a module adds its own names to, by declaration merging
export type { Notes, Tag, Tags } from "./attack/tags.ts";
export type { Marks } from "./marks.ts";
export type { States } from "./public/state.ts";
