import { makeAttack } from "../attack/attack.ts";
import { claim } from "../attack/attack-context.ts";
import { blankStrike, type Strike } from "../attack/strike.ts";
import type { Tag } from "../attack/tags.ts";
import { refuseIfGripped } from "../close-combat/grips.ts";
import { letGoToAttack } from "../close-combat/holds.ts";
import { spendLockTry } from "../close-combat/lock-contest.ts";
import { activeLockOf, endLock } from "../close-combat/lock-state.ts";
import { parseDice } from "../dice/parse.ts";
import { rollRows } from "../effects/bestow.ts";
import type { Rows, Running } from "../effects/fields.ts";
import { addRider } from "../effects/riders.ts";
import type { Command, TargetedHit } from "../engine/command.ts";
import { feetBetween, type Target } from "../engine/world.ts";
import { RuleError } from "../errors.ts";
import { who } from "../message.ts";
import { termsOf } from "../fighter.ts";
import { stopAtHulls } from "../machines/sealed.ts";
import { spendActions } from "../round/actions.ts";
import { withKinds } from "../protection/kinds.ts";
import { describeSave } from "../saves/saves.ts";
import { mapValues } from "../shapes/fill.ts";
import { MELEES_IN, timeOf } from "../time.ts";
import { isMagic, levelOf, natureOf, outcomeOfUse, refuseIfDrained, spendEnergy, type Power } from "./caster.ts";
import type { PowerHit, PowerEffect } from "./effects.ts";
import { withChosenDamage } from "./choices.ts";
import { saveAgainst, diceAt, isAimed, scaleOf } from "./figures.ts";
import { intentOf } from "./intent.ts";
import { boostFor, type Boost } from "./ley-lines.ts";
import type { PowerUse } from "./casting-time.ts";
import { aimPower, fillArea, reachOf } from "./targets.ts";
import { startZone } from "./zones.ts";

/** A use whose limits have been checked. */
type Casting = Omit<PowerUse, "refuse">;

export function durationOf(use: PowerUse, boost: Boost): number {
  const { play, caster, power } = use;
  const { amount, unit, perLevel, base } = power.system.duration;
  if (!amount) return 0;
  const rolled = play.roll("duration", caster, amount);
  const once = perLevel && base ? [play.roll("duration", caster, base)] : [];
  const units = rolled.value * (perLevel ? levelOf(use) : 1) + (once[0]?.value ?? 0);
  const melees = Math.max(1, Math.floor(units * MELEES_IN[unit] * boost.reach));
  const hasDice = [amount, ...(once.length ? [base] : [])].some((dice) => parseDice(dice).groups.length);
  play.show({ key: "Line.Lasts", data: { time: timeOf(melees) }, terms: hasDice ? [rolled, ...once] : [] });
  return melees;
}

function strikeOf(use: Casting, boost: Boost): Strike {
  const { caster, power } = use;
  const { effect, kinds } = power.system;
  return {
    ...blankStrike(caster.id),
    item: power.id,
    name: power.name,
    mode: "power",
    ranged: reachOf(use, boost).range > 0,
    tags: ["power", ...natureOf(power)],
    notes: kinds ? { kinds } : {},
    dice: effect === "damage" ? diceAt(power, levelOf(use)) : "",
    scale: scaleOf(power),
    multiplier: boost.force,
  };
}

/** An aimed circle of damage bursts as a missile does, and the rules for blasts find whom it catches. */
function isBlast(use: PowerUse, boost: Boost): boolean {
  const { radius, shape } = reachOf(use, boost);
  return use.power.system.effect === "damage" && isAimed(use.power) && radius > 0 && !shape;
}

/** Makes one strike roll for all of a power's targets. The power's range has already been checked. */
function aimedStrikes(use: PowerUse, command: Command, boost: Boost, actions: number): Strike[] {
  const { play, caster, power } = use;
  const { radius, range, shape } = reachOf(use, boost);
  const fills = radius > 0 && !isBlast(use, boost);
  // An area finds each distance from its own middle, and all whom it catches are in range.
  const fromCaster = (target: Target): Target => {
    const { origin } = command;
    const feet = origin && target.at ? feetBetween(origin, target.at) : target.feet;
    return feet === undefined ? target : { ...target, feet: Math.min(range, feet) };
  };
  const targets = fills ? command.targets.map(fromCaster) : command.targets;
  return makeAttack(play, { ...command, targets }, (attack) => {
    const { blow } = Object.assign(attack, { actions, area: attack.aims.length > 1, blow: strikeOf(use, boost) });
    claim(attack, blow.mode);
    blow.terms = [...(blow.ranged ? [] : termsOf(caster, "strike")), { label: power.name, value: power.system.strike }];
    // A cone or a line fills its length, so its far end is no long shot.
    if (range && !shape) blow.notes.range = range;
    if (radius && !fills) blow.notes.blast = radius;
    if (fills) attack.area = true;
    if (fills || !blow.dice) blow.tags.push("noCritical", ...(blow.ranged ? (["area"] as const) : []));
  }).blows;
}

/** With no strike roll there is nothing to defend against, and all who are caught share one roll of the damage. */
function certainStrikes(use: Casting, targets: Target[], boost: Boost): Strike[] {
  const blow = strikeOf(use, boost);
  const tags: Tag[] = [...blow.tags, "certain", "noDefence"];
  if (reachOf(use, boost).radius) tags.push("area", "splash");
  const rolled = use.play.roll("damage", use.caster, blow.dice);
  const exposed = stopAtHulls(use.play, targets, "id", use.caster.id);
  return (exposed.length ? exposed : [{ id: "" }]).map(({ id }) => ({ ...blow, tags: [...tags], rolled, target: id }));
}

function healingOf(use: Casting): number {
  const { play, caster, power } = use;
  if (power.system.effect !== "heal") return 0;
  const rolled = play.roll("power", caster, diceAt(power, levelOf(use)));
  const amount = Math.max(0, rolled.value);
  play.show({ key: "Line.PowerPoints", data: { amount }, terms: [rolled] });
  return amount;
}

/** A power with no strike roll is an attack too, if it is turned on someone who would not want it. */
function useAtGrips(use: PowerUse, targets: readonly Target[]): void {
  const { play, caster } = use;
  const others = targets.filter(({ id }) => id !== caster.id);
  const hostile = intentOf(play.book, use.power) === "hostile" && (others.length > 0 || !targets.length);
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

/** A weapon that a power calls up is magic or psionic, as the power is. The claws of a new form are only claws. */
function rowsOfPower(power: Power): Rows {
  const { effects } = power.system;
  if (Object.values(effects).some(({ kind }) => kind === "form")) return effects;
  return mapValues(effects, (row) =>
    row.kind === "attack" ? { ...row, kinds: withKinds(row.kinds, natureOf(power)) } : row,
  );
}

/** Rolls what a power brings to each of its targets, apart from its damage and duration. */
function rollEffect(use: Casting, force: number): PowerEffect {
  const { play, caster, power } = use;
  const required = saveAgainst(caster, power);
  return {
    name: power.name,
    caster: caster.id,
    effect: power.system.effect,
    amount: healingOf(use),
    scale: scaleOf(power),
    item: power.id,
    effects: rollRows(play, caster, rowsOfPower(power), "target", levelOf(use), force),
    melees: 0,
    halves: power.system.save === "halves",
    ...(required && { demand: required }),
  };
}

function hitsOf({ play }: Casting, working: PowerEffect, ids: string[], strikes?: Strike[]): TargetedHit<PowerHit>[] {
  if (working.demand) play.say("Line.AllowsSave", { save: describeSave(working.demand) });
  if (strikes) return strikes.map((blow) => ({ target: blow.target, data: { ...blow, working } }));
  return ids.map((target) => ({ target, data: { working } }));
}

/** What an area that has stayed does to those who enter it. */
export function hitsOfZone(use: Casting, targets: Target[], running: Running, force: number): TargetedHit<PowerHit>[] {
  const strikes = use.power.system.effect === "damage" ? certainStrikes(use, targets, { reach: 1, force }) : undefined;
  const ids = targets.map(({ id }) => id);
  return hitsOf(use, { ...rollEffect(use, force), zone: running.id }, ids, strikes);
}

/** Pays for a power and sends it on its way. */
export function takeEffect(given: PowerUse, command: Command, actions: number): TargetedHit<PowerHit>[] {
  const use = withChosenDamage(given);
  const { play, caster, power } = use;
  const { effect, cost } = power.system;
  const boost = boostFor(use);
  const aimed = aimPower(use, command, boost);
  const { caught: targets, area } = isBlast(use, boost) ? { caught: aimed } : fillArea(use, command, aimed, boost);
  const { lingers } = reachOf(use, boost);
  refuseIfDrained(caster, power);
  if (!isAimed(power)) {
    spendActions(play, caster, actions);
    useAtGrips(use, targets);
  }
  // With nobody targeted, a hostile power's card can be given its targets afterwards.
  const intent = intentOf(play.book, power);
  const isOpen = !targets.length && intent === "hostile" && !(lingers && area);
  const struck = isAimed(power) ? aimedStrikes(use, { ...command, targets }, boost, actions) : undefined;
  const harms = effect === "damage" && (isOpen || targets.length > 0);
  const strikes = struck ?? (harms ? certainStrikes(use, targets, boost) : undefined);
  spendEnergy(play, caster, power);

  const working = { ...rollEffect(use, boost.force), melees: durationOf(use, boost) };
  if (lingers) working.zone = startZone(use, area, working.melees, boost.force);
  else if (isMagic(power) && actions > 0 && strikes?.length === 1) working.refund = cost;
  if (!strikes) play.report.outcome.push(outcomeOfUse(power));
  else
    addRider(
      { play, command: { ...command, targets }, attacker: caster, blows: strikes },
      power,
      [...strikes],
      levelOf(use),
    );
  if (isOpen) return hitsOf(use, working, [""], strikes);
  // One that is only described, and lasts, runs on its caster so that its time is kept.
  const isTimed = !targets.length && intent === "neither" && working.melees > 0 && !lingers;
  return hitsOf(use, working, isTimed ? [caster.id] : targets.map(({ id }) => id), strikes);
}
