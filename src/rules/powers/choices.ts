/** A power with more than one kind of damage to pick from. */
import { printDice } from "../dice/parse.ts";
import { phrase, type Message } from "../message.ts";
import { poolOf, type Power } from "./caster.ts";
import type { PowerUse } from "./casting-time.ts";
import { diceAt, scaleOf } from "./figures.ts";

/** The power as each of its other choices makes it. */
export function otherChoices(power: Power): { id: string; name: string; power: Power }[] {
  if (power.system.effect !== "damage") return [];
  return Object.entries(power.system.choices).map(([id, { name, extraCost, ...damage }]) => {
    const system = { ...power.system, ...damage, cost: power.system.cost + extraCost };
    return { id, name: name || damage.kinds, power: { ...power, system } };
  });
}

function labelOf(name: string, power: Power, level: number, extra: number): Message {
  const points = phrase(`Points.${scaleOf(power)}`, { amount: printDice(diceAt(power, level)) });
  const what = name ? phrase("Title.With", { name, mode: points }) : points;
  return extra ? phrase("Powers.CostsMore", { what, extra, pool: phrase(`Stat.${poolOf(power)}`) }) : what;
}

/** The use with the damage that the dialog picks. */
export function withChosenDamage(use: PowerUse): PowerUse {
  const { play, caster, power: usual } = use;
  const others = otherChoices(usual);
  if (!others.length) return use;
  const choices = [{ id: "", name: usual.system.kinds, power: usual }, ...others].map((each) => ({
    ...each,
    label: labelOf(each.name, each.power, caster.system.level, each.power.system.cost - usual.system.cost),
  }));
  const { id } = play.form.select(
    "profile",
    choices.map(({ id, label }) => ({ id, label })),
    { label: phrase("Powers.Damage"), remember: true },
  );
  const { name, power } = choices.find((each) => each.id === id) ?? { name: "", power: usual };
  if (name) play.report.title = phrase("Title.With", { name: play.report.title ?? usual.name, mode: name });
  return { ...use, power };
}
