/** Paying for a techno-magic device: with its charges, or with its user's P.P.E. or I.S.P. */
import { switchOf } from "../effects/active.ts";
import type { Command } from "../engine/command.ts";
import type { Play } from "../engine/play.ts";
import { RuleError } from "../errors.ts";
import { isItem, itemById, type ActorData, type Fighter, type ItemData } from "../fighter.ts";
import { phrase, type Message } from "../message.ts";
import { energyIn, payEnergy, type EnergyPool, type Power, type Price } from "../powers/caster.ts";
import { spendActions } from "../round/actions.ts";
import { grantedId, isGranted } from "./granted.ts";

export type Device = ItemData<"gear">;

/** The gear that carries a power, if any does. */
export function deviceOf(actor: ActorData, power: ItemData | undefined): Device | undefined {
  const source = isItem(power, "power") && isGranted(power) ? itemById(actor, power.source) : undefined;
  return isItem(source, "gear") ? source : undefined;
}

/** The charges that a use of a power takes; 0 when it costs energy instead. */
export function chargesFor({ id, system }: Device, power: Power): number {
  const [, stored] = Object.entries(system.powers).find(([key]) => grantedId(id, key) === power.id) ?? [];
  return system.device.charges.max && stored ? stored.charges : 0;
}

export function whyDeviceFails(fighter: Fighter, device: Device, power: Power): Message | undefined {
  const [{ name }, { needsSwitch, charges }, count] = [device, device.system.device, chargesFor(device, power)];
  if (needsSwitch && !switchOf(fighter, device.id)) return phrase("Refusal.SwitchedOff", { name });
  return count > charges.value ? phrase("Refusal.DeviceTooLow", { name, count, left: charges.value }) : undefined;
}

function costIn(pool: EnergyPool, { system }: Device, ppe: number): number {
  // Rounded first, so that 10 × 1.1 is not taken for a little over 11.
  return pool === "ppe" ? ppe : Math.ceil(Number((ppe * system.device.ispRate).toFixed(6)));
}

/** Asks which pool pays some P.P.E.'s worth, and suggests one that can. */
function choosePool(play: Play, fighter: Fighter, device: Device, ppe: number): EnergyPool {
  const pools = device.system.device.ispRate > 0 ? (["ppe", "isp"] as const) : (["ppe"] as const);
  const choices = pools.map((id) => ({ id, label: phrase(`Stat.${id}`) }));
  const initial = pools.find((pool) => costIn(pool, device, ppe) <= energyIn(fighter, pool));
  return play.form.select("energy", choices, { initial, buttons: true }).id;
}

export function priceOf(play: Play, fighter: Fighter, device: Device, ppe: number): Price {
  const pool = ppe ? choosePool(play, fighter, device, ppe) : "ppe";
  return { pool, cost: costIn(pool, device, ppe) };
}

function showCharges(play: Play, fighter: Fighter, { name, system }: Device): void {
  const { value: left, max } = system.device.charges;
  play.show({ key: "Line.ChargesLeft", data: { name, left, max }, privateTo: fighter.id });
}

export function spendCharges(play: Play, fighter: Fighter, device: Device, count: number): void {
  const { charges } = device.system.device;
  charges.value = Math.max(0, charges.value - count);
  showCharges(play, fighter, device);
}

export function whyNoRecharge({ name, system }: Device): Message | undefined {
  const { charges, chargeCost } = system.device;
  if (!charges.max || !chargeCost) return phrase("Refusal.NotRechargeable", { name });
  if (!system.equipped) return phrase("Refusal.Stowed", { name });
  return charges.value >= charges.max ? phrase("Refusal.FullyCharged", { name }) : undefined;
}

/** Suggests as many charges as there is room and energy for. */
export function recharge(play: Play, command: Command): undefined {
  const fighter = play.fighter(command.actor);
  const device = itemById(fighter, command.item);
  if (!isItem(device, "gear")) throw new RuleError("Refusal.NoItem");
  const cause = whyNoRecharge(device);
  if (cause) throw new RuleError(cause.key, cause.data);
  const { charges, chargeCost } = device.system.device;
  play.report.title = device.name;
  const [pool, room] = [choosePool(play, fighter, device, chargeCost), charges.max - charges.value];
  const each = costIn(pool, device, chargeCost);
  const affordable = Math.min(room, Math.floor(energyIn(fighter, pool) / each));
  const count = play.form.number("charges", Math.max(1, affordable), { min: 1, max: room });
  spendActions(play, fighter, 1);
  payEnergy(play, fighter, device.name, { pool, cost: each * count });
  charges.value += count;
  showCharges(play, fighter, device);
  play.conclude("Outcome.Recharged", { count, cost: each * count, pool: phrase(`Stat.${pool}`) });
  return undefined;
}
