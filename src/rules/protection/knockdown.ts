import { addCondition, leaveFamily, meleesLeft, removeCondition, sprawl, REELING } from "../character/conditions.ts";
import { refuseIfGripped } from "../close-combat/grips.ts";
import { specialMoves } from "../close-combat/manoeuvres.ts";
import type { Derivation } from "../engine/derive.ts";
import { numberOption, toggleOption } from "../engine/options.ts";
import type { Play } from "../engine/play.ts";
import type { RuleSet } from "../engine/rule-set.ts";
import { RuleError } from "../errors.ts";
import { phrase, who } from "../message.ts";
import { hasCondition, hasTrait, statOf, type Fighter } from "../fighter.ts";
import { bandOf } from "../numbers.ts";
import { actionsLeft, loseActions, spendActions } from "../round/actions.ts";
import { requireNumber, requireOneOf } from "../arguments.ts";
import { wastesAction } from "../machines/control.ts";
import { refuseIfCannotStand } from "../machines/limbs.ts";
import type { Damage } from "./damage.ts";

export type KnockdownTable = "light" | "heavy";

export const knockdown = toggleOption({ id: "knockdown", group: "damage" });
const knockdownCost = numberOption({ id: "knockdownCost", group: "damage", ours: true }, 1, 0, 10);

export const HEAVY_STRENGTH = 30;

const TABLES: Record<KnockdownTable, { from: number; percent: number }[]> = {
  light: [
    { from: 11, percent: 20 },
    { from: 21, percent: 30 },
    { from: 31, percent: 50 },
    { from: 41, percent: 70 },
    { from: 51, percent: 90 },
    { from: 61, percent: 100 },
  ],
  heavy: [
    { from: 31, percent: 10 },
    { from: 51, percent: 20 },
    { from: 71, percent: 40 },
    { from: 101, percent: 60 },
    { from: 151, percent: 80 },
    { from: 201, percent: 100 },
  ],
};

const TABLE_NAMES = Object.keys(TABLES);

/** The percent chance that an attack's damage knocks its target down. At 100 it also stuns. */
export function knockdownChance(damage: number, table: KnockdownTable): number {
  requireNumber("damage", damage);
  requireOneOf("table", table, TABLE_NAMES);
  return bandOf(TABLES[table], damage)?.percent ?? 0;
}

export function knockdownTableFor(fighter: Fighter): KnockdownTable {
  return statOf(fighter, "ps") >= HEAVY_STRENGTH || hasTrait(fighter, "heavy") ? "heavy" : "light";
}

/** Knocks a fighter prone, which costs actions. Does nothing to one who is already prone. */
export function knockDown(play: Play, fighter: Fighter): void {
  if (hasCondition(fighter, "prone")) return;
  leaveFamily(play, fighter, "movement");
  sprawl(play, fighter);
  loseActions(fighter, knockdownCost.of(play.book.options));
  play.conclude("Outcome.KnockedDown");
}

export function stun(play: Play, fighter: Fighter, melees = 0): void {
  loseActions(fighter, actionsLeft(fighter));
  addCondition(play, fighter, "stunned", Math.max(melees, meleesLeft(fighter, "stunned")));
  play.conclude("Outcome.Stunned");
}

/** The table's stun takes the melee's actions, and leaves the defences that cost none. */
function sendReeling(play: Play, fighter: Fighter): void {
  loseActions(fighter, actionsLeft(fighter));
  addCondition(play, fighter, REELING, meleesLeft(fighter, REELING));
  play.conclude("Outcome.Stunned");
}

/** With no actions at all, it cannot borrow one to dodge either. Outside a fight actions are not counted. */
function removeActionsIfReeling({ fighter, add }: Derivation): void {
  if (fighter.melee && [fighter, fighter.derived.operator].some((each) => each && hasCondition(each, REELING)))
    add("actions", phrase("Condition.lf-reeling"), -statOf(fighter, "actions"));
}

/** Rolls on a knockdown table, or skips the roll when the weapon always knocks down. */
export function testKnockdown(play: Play, victim: Fighter, amount: number, table: KnockdownTable, automatic = false) {
  const percent = knockdownChance(amount, table);
  if (automatic) play.say("Line.AutomaticKnockdown");
  else if (percent) play.say("Line.KnockdownTable", { amount, table: phrase(`Knockdown.${table}`) });
  const standing = !hasCondition(victim, "prone");
  if (standing && (automatic || play.chance("knockdown", victim, percent))) knockDown(play, victim);
  if (percent === 100) sendReeling(play, victim);
}

function knockDownFromDamage({ play, victim, force, tags }: Damage): void {
  const out = hasCondition(victim, "dead") || hasCondition(victim, "coma");
  // A machine stays up by its pilot's skill, which is a rule of its own.
  if (out || force <= 0 || victim.type === "machine" || tags.includes("noKnockdown")) return;
  testKnockdown(play, victim, force, knockdownTableFor(victim), tags.includes("knockdown"));
}

export const knockdownRules: RuleSet = {
  id: "knockdown",
  options: [knockdown, knockdownCost],
  traits: [{ id: "heavy", group: "body", when: (options) => knockdown.of(options) || specialMoves.of(options) }],
  conditions: [{ id: REELING, icon: "star-swirl", brief: true, altersFigures: true, when: knockdown.of }],
  derive: [{ id: REELING, stage: "conditions", when: knockdown.of, run: removeActionsIfReeling }],
  damage: [{ id: "knockdown", stage: "effects", when: knockdown.of, run: knockDownFromDamage }],
  commands: [
    {
      id: "stand",
      icon: "fa-solid fa-person-arrow-up-from-line",
      quick: true,
      offered: (fighter, item) => !item && hasCondition(fighter, "prone"),
      open(play, command) {
        const fighter = play.fighter(command.actor);
        if (!hasCondition(fighter, "prone")) throw new RuleError("Refusal.NotProne", { who: who(fighter) });
        refuseIfGripped(play, fighter);
        refuseIfCannotStand(play, fighter);
        spendActions(play, fighter, 1);
        if (wastesAction(play, fighter)) return undefined;
        removeCondition(play, fighter, "prone");
        play.conclude("Outcome.Stands");
        return undefined;
      },
    },
  ],
};
