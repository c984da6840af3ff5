/** What lists and dialogs say of abilities, switches and devices. */
import { localize, t } from "../../platform/localize.ts";
import { chargesFor, type Device } from "../../rules/abilities/devices.ts";
import { suitsForm } from "../../rules/abilities/forms.ts";
import { reachesOut } from "../../rules/abilities/granted.ts";
import { isPassive } from "../../rules/abilities/index.ts";
import { dailyMelees, meleesLeftToday, usesLeft, type Ability } from "../../rules/abilities/limits.ts";
import { powerOf } from "../../rules/abilities/use.ts";
import { switchOf } from "../../rules/effects/active.ts";
import type { Rulebook } from "../../rules/engine/rule-set.ts";
import type { Fighter, ItemData } from "../../rules/fighter.ts";
import { phrase } from "../../rules/message.ts";
import type { Power } from "../../rules/powers/caster.ts";
import { powerFacts } from "../../rules/powers/facts.ts";
import { clockTime } from "../../rules/time.ts";

/** The facts of a power that has no spell timing, and may cost nothing or reach nobody. */
function useFacts(book: Rulebook, power: Power, user: Fighter): string[] {
  const unsaid = ["Powers.Takes"];
  if (!power.system.cost) unsaid.push("Powers.Amount");
  if (!reachesOut(power.system)) unsaid.push("Powers.Touch", "Powers.Self");
  const facts = powerFacts(book, power, user);
  return facts.flatMap((fact) => (unsaid.includes(Object(fact).key) ? [] : localize(fact)));
}

export function abilityFacts(book: Rulebook, fighter: Fighter, ability: Ability): string[] {
  const { actions, uses } = ability.system;
  const daily = dailyMelees(fighter.system.level, ability);
  const today = daily < Infinity ? meleesLeftToday(fighter, ability) : 0;
  const count = { left: Math.min(uses.max, usesLeft(fighter, ability)), max: uses.max };
  const facts = [
    uses.max > 0 && t(`Abilities.Uses.${uses.per}`, count),
    daily < Infinity && t(today ? "Abilities.LeftToday" : "Abilities.NoneToday", { time: clockTime(today) }),
    !isPassive(ability) && actions !== 1 && (actions ? t("Sheet.Actions", { count: actions }) : t("Abilities.Free")),
  ];
  return [...facts.filter((fact) => fact !== false), ...useFacts(book, powerOf(ability), fighter)];
}

/** The facts of a device's power, at the device's level. */
export function carriedFacts(book: Rulebook, fighter: Fighter, device: Device, power: Power): string[] {
  const [count, { level }] = [chargesFor(device, power), device.system.device];
  const priced = { ...power, system: { ...power.system, cost: count ? 0 : power.system.cost } };
  const facts = useFacts(book, { ...priced, standIn: { pool: "ppe", level } }, fighter);
  return count ? [t("Abilities.Charges", { count }), ...facts] : facts;
}

export function deviceFacts({ system: { device, powers } }: Device): string[] {
  const price = (amount: number) => phrase("Powers.Amount", { amount, pool: phrase("Stat.ppe") });
  const facts = [
    Object.keys(powers).length > 0 && t("Abilities.DeviceLevel", { level: device.level }),
    device.switchCost > 0 && t("Abilities.ToSwitchOn", { price: price(device.switchCost) }),
    device.charges.max > 0 && device.chargeCost > 0 && t("Abilities.ACharge", { price: price(device.chargeCost) }),
  ];
  return facts.filter((fact) => fact !== false);
}

/** Why a fighter does not have an ability or a weapon just now, in a word or two. */
export function lackOf(fighter: Fighter, item: ItemData<"ability" | "weapon">): string | undefined {
  if (item.type === "ability" && item.system.level > fighter.system.level)
    return t("Abilities.FromLevel", { level: item.system.level });
  return suitsForm(fighter, item) ? undefined : t(fighter.derived.form ? "Abilities.OwnForm" : "Abilities.OtherForm");
}

/** Says that an item is on, and for how much longer. */
export function switchState(fighter: Fighter, { id }: ItemData): string | undefined {
  const running = switchOf(fighter, id);
  return running && (running.melees ? t("Abilities.OnFor", { time: clockTime(running.melees) }) : t("Abilities.On"));
}
