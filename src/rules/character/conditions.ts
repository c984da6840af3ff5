import { dropRowsShownBy } from "../effects/active.ts";
import { rederive, type Derivation } from "../engine/derive.ts";
import type { Entry } from "../engine/pipeline.ts";
import type { Play } from "../engine/play.ts";
import type { Rulebook, RuleSet } from "../engine/rule-set.ts";
import type { World } from "../engine/world.ts";
import { phrase, who, type Localizable } from "../message.ts";
import { hasCondition, hasStoredCondition, statOf, type ActorData, type Derived, type Fighter } from "../fighter.ts";
import type { Upkeep } from "../round/upkeep.ts";
import { rederiveWithPools } from "./maxima.ts";

/** A state shown on a token. Its name is `Condition.<id>` and its effect is described at `ConditionHint.<id>`. */
export interface ConditionRule extends Entry {
  /** A name from the game-icons set, or the path of an image. */
  icon: string;
  /** Conditions of one family exclude each other. */
  family?: string;
  /** A fighter with this condition can neither act nor defend. */
  helpless?: boolean;
  /** The condition ends with the melee, unless it has a timer. */
  brief?: boolean;
  /** A derive step reads this condition, so stats are derived again when it is added or removed. */
  altersFigures?: boolean;
  /** What the tracker prints beside it, such as whom a lock is with. */
  detail?(fighter: Fighter): Localizable | undefined;
  /** Clears the stored data that goes with it. Called when it ends, and when it is put on afresh by hand. */
  onEnd?(fighter: Fighter): void;
  /** @internal Whether it needs a partner who no longer keeps it up. It then counts for nothing, though on the token. */
  hasLapsed?(book: Rulebook, actor: ActorData, find: World["actor"]): boolean;
}

/** The knockdown table's stun, which takes a fighter's actions and leaves its free defences. */
export const REELING = "lf-reeling";

export function helplessCondition(book: Rulebook, actor: ActorData & { derived?: Derived }): string | undefined {
  const granted = actor.derived?.granted;
  const all = granted ? [...actor.conditions, ...granted] : actor.conditions;
  if (!all.length) return undefined;
  return all.find((condition) => book.conditions.some(({ id, helpless }) => helpless && id === condition));
}

/** A condition left on a token counts for nothing once its rule is switched off. */
export function hasActiveCondition(book: Rulebook, actor: ActorData, condition: string): boolean {
  return hasCondition(actor, condition) && book.conditions.some(({ id }) => id === condition);
}

/** The melees left on a condition's timer; 0 when it has none. */
export function meleesLeft(actor: ActorData, id: string): number {
  const timer = actor.system.timers.find(({ condition }) => condition === id);
  return timer && hasStoredCondition(actor, id) ? timer.melees : 0;
}

/** Gives a condition, for some melees (this one included) or until it is removed. */
export function addCondition(play: Play, fighter: Fighter, id: string, melees = 0): void {
  const rule = play.book.conditions.find((known) => known.id === id);
  if (rule?.family) leaveFamily(play, fighter, rule.family, id);
  // An old partner's name would make the new condition lapse at once.
  if (rule?.hasLapsed && !hasStoredCondition(fighter, id)) rule.onEnd?.(fighter);
  dropTimer(fighter, id);
  if (melees) fighter.system.timers.push({ condition: id, melees });
  if (hasStoredCondition(fighter, id)) return;
  fighter.conditions.push(id);
  followCondition(play, fighter, rule);
}

function followCondition(play: Play, fighter: Fighter, rule: ConditionRule | undefined): void {
  if (fighter.derived.followsConditions) rederiveWithPools(play, fighter);
  else if (rule?.altersFigures) rederive(play, fighter);
}

/** Puts a fighter on the ground any old how, which is no firing position. */
export function sprawl(play: Play, fighter: Fighter): void {
  addCondition(play, fighter, "prone");
  fighter.system.sprawled = true;
}

export function removeCondition(play: Play, fighter: Fighter, id: string): void {
  if (!hasStoredCondition(fighter, id)) return;
  fighter.conditions = fighter.conditions.filter((condition) => condition !== id);
  clearConditionData(play, fighter, id);
}

export function clearConditionData(play: Play, fighter: Fighter, id: string): void {
  dropTimer(fighter, id);
  const rule = play.book.conditions.find((known) => known.id === id);
  rule?.onEnd?.(fighter);
  if (dropRowsShownBy(fighter, id)) rederiveWithPools(play, fighter);
  else followCondition(play, fighter, rule);
}

/** Ends every condition of a family except `kept`. */
export function leaveFamily(play: Play, fighter: Fighter, family: string, kept = ""): void {
  for (const condition of fighter.conditions) {
    const rule = condition === kept ? undefined : play.book.conditions.find(({ id }) => id === condition);
    if (rule?.family === family) removeCondition(play, fighter, condition);
  }
}

export function dropTimer({ system }: Fighter, id: string): void {
  system.timers = system.timers.filter(({ condition }) => condition !== id);
}

/** Lets some melees pass, and ends the conditions that have run out. */
function runDownTimers({ play, fighter, melees: passed }: Upkeep): void {
  const timed = fighter.system.timers.filter(({ condition }) => hasStoredCondition(fighter, condition));
  fighter.system.timers = timed.map((timer) => ({ ...timer, melees: Math.max(0, timer.melees - passed) }));
  for (const { id, brief } of play.book.conditions) {
    const timer = fighter.system.timers.find(({ condition }) => condition === id);
    if (!hasStoredCondition(fighter, id) || (timer ? timer.melees > 0 : !brief)) continue;
    removeCondition(play, fighter, id);
    play.say("Line.ConditionEnds", { who: who(fighter), condition: phrase(`Condition.${id}`) });
  }
}

/** Hides lapsed conditions from the fighter, and so from every rule, sheet and tracker. The actor keeps them. */
function hideLapsed({ book, world, fighter }: Derivation): void {
  // Without a world around the fighter, there is no telling what its partner does.
  if (!fighter.conditions.length || !world.actor(fighter.id)) return;
  for (const { id, hasLapsed } of book.conditions) {
    if (hasLapsed && hasCondition(fighter, id) && hasLapsed(book, fighter, (other) => world.actor(other)))
      fighter.conditions = fighter.conditions.filter((condition) => condition !== id);
  }
}

function applyDaze({ fighter, add }: Derivation): void {
  if (!hasCondition(fighter, "dazed")) return;
  const label = phrase("Condition.dazed");
  add("actions", label, Math.min(0, 1 - statOf(fighter, "actions")));
  for (const bonus of ["initiative", "strike", "parry", "dodge", "roll", "shoot"] as const) {
    add(bonus, label, Math.min(0, -statOf(fighter, bonus)));
  }
}

export const conditionRules: RuleSet = {
  id: "conditions",
  conditions: [
    { id: "dead", icon: "death-skull", helpless: true },
    { id: "coma", icon: "sleepy", helpless: true },
    { id: "stunned", icon: "knocked-out-stars", helpless: true, brief: true },
    { id: "paralysed", icon: "spinal-coil", helpless: true },
    { id: "dazed", icon: "knockout", altersFigures: true },
    { id: "prone", icon: "falling", family: "posture", onEnd: ({ system }) => void (system.sprawled = false) },
  ],
  derive: [
    { id: "lf-lapsed", stage: "base", run: hideLapsed },
    { id: "dazed", stage: "conditions", run: applyDaze },
  ],
  upkeep: [{ id: "timers", stage: "timers", run: runDownTimers }],
  commands: [
    {
      id: "condition",
      icon: "fa-solid fa-hourglass-half",
      open(play, command) {
        const fighter = play.fighter(command.actor);
        const choices = play.book.conditions.map(({ id }) => ({ id, label: phrase(`Condition.${id}`) }));
        const { id, label } = play.form.select("condition", choices, { initial: "stunned" });
        const melees = play.form.number("melees", 1, { max: 1000 });
        addCondition(play, fighter, id, melees);
        play.conclude(melees ? "Outcome.ConditionFor" : "Outcome.Condition", { condition: label, count: melees });
        return undefined;
      },
      offered: (_fighter, item) => !item && [{ minor: true }],
    },
  ],
};
