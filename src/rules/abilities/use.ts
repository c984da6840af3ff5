/** Using an ability, a device's power or a switch. Each goes through the rules of powers, without a spell's timing. */
import { spendLockTry } from "../close-combat/lock-contest.ts";
import { activeLockOf } from "../close-combat/lock-state.ts";
import { isBeyondReach } from "../close-combat/reach.ts";
import type { Command, TargetedHit } from "../engine/command.ts";
import type { Play } from "../engine/play.ts";
import type { Target } from "../engine/world.ts";
import { RuleError } from "../errors.ts";
import { isItem, type Fighter, type ItemData } from "../fighter.ts";
import { phrase, type Message } from "../message.ts";
import { beginUse, refuseIfDrained, spendEnergy, type Power, type Price } from "../powers/caster.ts";
import type { PowerUse } from "../powers/casting-time.ts";
import { losePower } from "../powers/concentration.ts";
import type { PowerHit } from "../powers/effects.ts";
import { reachAt } from "../powers/figures.ts";
import { boostFor, type Boost } from "../powers/ley-lines.ts";
import { durationOf, takeEffect } from "../powers/take-effect.ts";
import { spendActions } from "../round/actions.ts";
import { fill } from "../shapes/fill.ts";
import { ITEM_SHAPES } from "../shapes/items.ts";
import { chargesFor, deviceOf, priceOf, spendCharges, whyDeviceFails, type Device } from "./devices.ts";
import { itemIn, powersIn, reachesOut } from "./granted.ts";
import { spendUse, whyLacking, whySpent, type Ability } from "./limits.ts";
import { hasSwitch, turnOn, whyNoSwitch } from "./switches.ts";

type Hits = TargetedHit<PowerHit>[];

const BLANK = fill(ITEM_SHAPES.power, { cost: 0 });

/** An ability is magic or psionics by what it costs, and neither if it costs nothing. */
export function powerOf({ id, name, system }: Ability): Power {
  const { cost, pool } = system;
  const shared = Object.fromEntries(Object.entries(system).filter(([key]) => key in BLANK));
  const kind = cost && pool === "isp" ? "psionic" : "spell";
  const standIn = { pool, mundane: !cost };
  return { id, name, type: "power", system: { ...BLANK, ...shared, kind, level: 1 }, standIn };
}

function refuseFor(cause: Message | undefined): void {
  if (cause) throw new RuleError(cause.key, cause.data);
}

/** Pays for a power that only switches its item on, and gives how long that lasts. */
function payForSwitch(use: PowerUse, actions: number, boost: Boost = { reach: 1, force: 1 }): number {
  const { play, caster, power } = use;
  refuseIfDrained(caster, power);
  spendActions(play, caster, actions);
  if (actions && activeLockOf(play.book, caster)) spendLockTry(caster);
  spendEnergy(play, caster, power);
  return durationOf(use, boost);
}

/** Lets a power take effect, and switches its item on if that has a switch. */
export function bringAbout(use: PowerUse, command: Command, actions: number, item: ItemData = use.power): Hits {
  if (!hasSwitch(item)) return takeEffect(use, command, actions);
  const { play, caster, power } = use;
  const hits = reachesOut(power.system) ? takeEffect(use, command, actions) : undefined;
  const melees = hits
    ? (hits[0]?.data.working.melees ?? durationOf(use, { reach: 1, force: 1 }))
    : payForSwitch(use, actions, boostFor(use));
  turnOn(play, caster, item, melees);
  return hits ?? [];
}

/** It cannot be disrupted as a spell can, and whoever stops for it loses the spell that they were casting. */
function withoutTiming({ play, caster }: PowerUse, actions: number, hits: Hits): Hits {
  for (const { data } of hits) delete data.working.refund;
  if (actions) losePower(play, caster);
  return hits;
}

/** One that is only described, and has no reach, is not stopped by a distant token that was left targeted. */
function targetsFor({ system }: Power, { targets }: Command): Target[] {
  const { range, radius } = reachAt({ system }, 1);
  const hasReach = reachesOut(system) || range + radius > 0;
  return hasReach ? targets : targets.filter((target) => !isBeyondReach(target));
}

function useAbility(play: Play, command: Command, fighter: Fighter, ability: Ability): Hits {
  refuseFor(whyLacking(fighter, ability) ?? (hasSwitch(ability) ? whyNoSwitch(fighter, ability) : undefined));
  const [use, spent, { actions }] = [
    beginUse(play, fighter, powerOf(ability)),
    whySpent(fighter, ability),
    ability.system,
  ];
  if (spent) use.refuse(spent.key, spent.data);
  const hits = bringAbout(use, { ...command, targets: targetsFor(use.power, command) }, actions, ability);
  spendUse(play, fighter, ability);
  return withoutTiming(use, actions, hits);
}

export function useCarried(play: Play, command: Command, device: Device, carried: Power): Hits {
  const fighter = play.fighter(command.actor);
  const charges = chargesFor(device, carried);
  const { pool, cost } = priceOf(play, fighter, device, charges ? 0 : carried.system.cost);
  const use = beginUse(play, fighter, {
    ...carried,
    system: { ...carried.system, cost },
    standIn: { pool, level: device.system.device.level },
  });
  const failure = whyDeviceFails(fighter, device, carried);
  if (failure) use.refuse(failure.key, failure.data);
  play.say("Line.DeviceLevel", { name: device.name, level: device.system.device.level });
  const hits = takeEffect(use, { ...command, item: carried.id }, 1);
  if (charges) spendCharges(play, fighter, device, charges);
  return withoutTiming(use, 1, hits);
}

function chooseCarried(play: Play, fighter: Fighter, device: Device): Power {
  refuseFor(device.system.equipped ? undefined : phrase("Refusal.Stowed", { name: device.name }));
  const choices = powersIn(device).map((power) => ({ id: power.id, label: power.name, power }));
  const initial = choices.find(({ power }) => !whyDeviceFails(fighter, device, power))?.id;
  return play.form.select("devicePower", choices, { initial, remember: true }).power;
}

/** Anything but an ability takes one action to switch on, and only a device costs energy. */
function switchOnItem(play: Play, fighter: Fighter, item: ItemData): Hits {
  if (item.type === "power") throw new RuleError("Refusal.CastIt", { name: item.name });
  refuseFor(whyNoSwitch(fighter, item));
  const device = isItem(item, "gear") ? item : undefined;
  const { switchCost = 0, duration = BLANK.duration } = device?.system.device ?? {};
  const { pool, cost }: Price = device ? priceOf(play, fighter, device, switchCost) : { pool: "ppe", cost: 0 };
  const system = { ...BLANK, cost, duration };
  const standIn = { pool, ...(device && { level: device.system.device.level }) };
  const use = beginUse(play, fighter, { ...item, type: "power", system, standIn });
  turnOn(play, fighter, item, payForSwitch(use, 1));
  return withoutTiming(use, 1, []);
}

export function switchOn(play: Play, command: Command): Hits {
  const fighter = play.fighter(command.actor);
  const item = itemIn(fighter, command.item);
  if (item.type === "ability" && hasSwitch(item)) return useAbility(play, command, fighter, item);
  return switchOnItem(play, fighter, item);
}

export function useItem(play: Play, command: Command): Hits {
  const fighter = play.fighter(command.actor);
  const item = itemIn(fighter, command.item);
  if (item.type === "ability") return useAbility(play, command, fighter, item);
  const device = deviceOf(fighter, item);
  if (device && item.type === "power") return useCarried(play, command, device, item);
  if (item.type === "gear" && Object.keys(item.system.powers).length)
    return useCarried(play, command, item, chooseCarried(play, fighter, item));
  if (item.type === "power" || hasSwitch(item)) return switchOnItem(play, fighter, item);
  throw new RuleError("Refusal.NothingToUse", { name: item.name });
}
