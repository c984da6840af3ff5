import { makeAttack } from "../attack/attack.ts";
import { claim } from "../attack/attack-context.ts";
import { blankStrike, type Strike } from "../attack/strike.ts";
import type { Tag } from "../attack/tags.ts";
import { refuseIfGripped } from "../close-combat/grips.ts";
import { letGoToAttack } from "../close-combat/holds.ts";
import { spendLockTry } from "../close-combat/lock-contest.ts";
import { REELING } from "../character/conditions.ts";
import { activeLockOf, endLock } from "../close-combat/lock-state.ts";
import { parseDice } from "../dice/parse.ts";
import { rollRows } from "../effects/bestow.ts";
import type { Command, TargetedHit } from "../engine/command.ts";
import type { Target } from "../engine/world.ts";
import { RuleError } from "../errors.ts";
import { who } from "../message.ts";
import { termsOf } from "../fighter.ts";
import { stopAtHulls } from "../machines/sealed.ts";
import { spendActions } from "../round/actions.ts";
import { describeSave } from "../saves/saves.ts";
import { MELEES_IN, timeOf } from "../time.ts";
import { isMagic, outcomeOfUse, refuseIfDrained, spendEnergy } from "./caster.ts";
import type { PowerHit, PowerEffect } from "./effects.ts";
import { saveAgainst, diceAt, scaleOf } from "./figures.ts";
import { boostFor, type Boost } from "./ley-lines.ts";
import type { PowerUse } from "./casting-time.ts";
import { aimPower, isAimed, rowsForTarget, targetsInRadius } from "./targets.ts";

export function durationOf({ play, caster, power }: PowerUse, boost: Boost): number {
  const { amount, unit, perLevel } = power.system.duration;
  if (!amount) return 0;
  const rolled = play.roll("duration", caster, amount);
  const melees = Math.max(
    1,
    Math.floor(rolled.value * MELEES_IN[unit] * (perLevel ? caster.system.level : 1) * boost.reach),
  );
  play.show({
    key: "Line.Lasts",
    data: { time: timeOf(melees) },
    terms: parseDice(amount).groups.length ? [rolled] : [],
  });
  return melees;
}

function strikeOf({ caster, power }: PowerUse, boost: Boost): Strike {
  return {
    ...blankStrike(caster.id),
    item: power.id,
    name: power.name,
    mode: "power",
    ranged: power.system.range > 0,
    tags: power.standIn?.mundane ? ["power"] : ["power", isMagic(power) ? "magic" : "psionic"],
    dice: diceAt(power, caster.system.level),
    scale: scaleOf(power),
    multiplier: boost.force,
  };
}

/** Makes one strike roll for all of a power's targets. The power's range has already been checked. */
function aimedStrikes(use: PowerUse, command: Command, boost: Boost, actions: number): Strike[] {
  const { play, caster, power } = use;
  const { strike, radius, range } = power.system;
  return makeAttack(play, command, (attack) => {
    const { blow } = Object.assign(attack, { actions, area: attack.aims.length > 1, blow: strikeOf(use, boost) });
    claim(attack, blow.mode);
    blow.terms = [...(blow.ranged ? [] : termsOf(caster, "strike")), { label: power.name, value: strike }];
    if (range) blow.notes.range = Math.floor(range * boost.reach);
    if (radius) blow.notes.blast = radius;
  }).blows;
}

/** With no strike roll there is nothing to defend against, and all who are caught share one roll of the damage. */
function certainStrikes(use: PowerUse, targets: Target[], boost: Boost): Strike[] {
  const blow = strikeOf(use, boost);
  const tags: Tag[] = [...blow.tags, "certain", "noDefence"];
  if (use.power.system.radius) tags.push("area", "splash");
  const rolled = use.play.roll("damage", use.caster, blow.dice);
  const exposed = stopAtHulls(use.play, targets, "id", use.caster.id);
  return (exposed.length ? exposed : [{ id: "" }]).map(({ id }) => ({ ...blow, tags: [...tags], rolled, target: id }));
}

function healingOf({ play, caster, power }: PowerUse): number {
  if (power.system.effect !== "heal") return 0;
  const rolled = play.roll("power", caster, diceAt(power, caster.system.level));
  const amount = Math.max(0, rolled.value);
  play.show({ key: "Line.PowerPoints", data: { amount }, terms: [rolled] });
  return amount;
}

/** With the helpless ones, the conditions that nobody would want. */
const HINDRANCES = [
  "held",
  "entangled",
  "prone",
  "dazed",
  REELING,
  "terrified",
  "horrified",
  "burning",
  "bleeding",
  "concussed",
];

/** Whether a power is one to turn on an enemy. One that allows no save is judged by what it gives. */
function isHostile({ play, power }: PowerUse): boolean {
  const { effect, save } = power.system;
  if (effect !== "none") return effect === "damage";
  const rows = rowsForTarget(power);
  if (rows.some(({ kind }) => kind === "layer")) return false;
  const amounts = rows.flatMap((row) => (row.kind === "stat" ? row.amount : []));
  const isHindrance = (condition: string) =>
    HINDRANCES.includes(condition) || play.book.conditions.some(({ id, helpless }) => helpless && id === condition);
  const hinders = rows.some((row) => row.kind === "condition" && isHindrance(row.condition));
  return save !== "none" || hinders || (amounts.length > 0 && Math.max(...amounts) < 0);
}

/** A power with no strike roll is an attack too, if it is turned on someone who would not want it. */
function useAtGrips(use: PowerUse, targets: readonly Target[]): void {
  const { play, caster } = use;
  const others = targets.filter(({ id }) => id !== caster.id);
  const hostile = isHostile(use) && (others.length > 0 || !targets.length);
  if (hostile) {
    refuseIfGripped(play, caster);
    letGoToAttack(play, caster, others);
  }
  const partner = activeLockOf(play.book, caster);
  if (!partner) return;
  spendLockTry(caster);
  if (!hostile) return;
  if (!others.some(({ id }) => id === partner)) throw new RuleError("Refusal.InLock", { who: who(caster) });
  endLock(play, caster);
  play.conclude("Outcome.BreaksOff");
}

/** Pays for a power and sends it on its way. */
export function takeEffect(use: PowerUse, command: Command, actions: number): TargetedHit<PowerHit>[] {
  const { play, caster, power } = use;
  const { effect, cost, save } = power.system;
  const boost = boostFor(use);
  const aimed = aimPower(use, command, boost);
  const targets = isAimed(power) ? aimed : targetsInRadius(use, command, aimed, boost);
  refuseIfDrained(caster, power);
  if (!isAimed(power)) {
    spendActions(play, caster, actions);
    useAtGrips(use, targets);
  }
  const struck = isAimed(power) ? aimedStrikes(use, { ...command, targets }, boost, actions) : undefined;
  const strikes = struck ?? (effect === "damage" ? certainStrikes(use, targets, boost) : undefined);
  spendEnergy(play, caster, power);

  const required = saveAgainst(caster, power);
  const powerEffect: PowerEffect = {
    name: power.name,
    caster: caster.id,
    effect,
    amount: healingOf(use),
    scale: scaleOf(power),
    item: power.id,
    effects: rollRows(play, caster, power.system.effects, "target", boost.force),
    melees: durationOf(use, boost),
    halves: save === "halves",
    ...(required && { demand: required }),
  };
  if (required) play.say("Line.AllowsSave", { save: describeSave(required) });
  if (strikes) {
    if (isMagic(power) && actions > 0 && strikes.length === 1) powerEffect.refund = cost;
    return strikes.map((blow) => ({ target: blow.target, data: { ...blow, working: powerEffect } }));
  }
  play.report.outcome.push(outcomeOfUse(power));
  // With nobody targeted, the card names the save, and can be given its targets afterwards.
  return (targets.length || !required ? targets : [{ id: "" }]).map(({ id }) => ({
    target: id,
    data: { working: powerEffect },
  }));
}
