/** A power with more than one kind of damage to pick from. */
import { printDice } from "../dice/parse.ts";
import { phrase, type Message } from "../message.ts";
import { levelOf, type Power } from "./caster.ts";
import type { PowerUse } from "./casting-time.ts";
import { diceAt, scaleOf } from "./figures.ts";

/** The power as each of its other choices makes it. */
export function otherChoices(power: Power): { id: string; name: string; power: Power }[] {
  if (power.system.effect !== "damage") return [];
  return Object.entries(power.system.choices).map(([id, { name, extraCost, ...damage }]) => {
    const system = { ...power.system, ...damage, choices: {}, cost: power.system.cost + extraCost };
    return { id, name: name || damage.kinds, power: { ...power, system } };
  });
}

function labelOf(name: string, power: Power, level: number): Message {
  const points = phrase(`Points.${scaleOf(power)}`, { amount: printDice(diceAt(power, level)) });
  return name ? phrase("Title.With", { name, mode: points }) : points;
}

/** The use with the damage that the dialog picks. */
export function withChosenDamage(use: PowerUse): PowerUse {
  const { play, power: usual } = use;
  const others = otherChoices(usual);
  if (!others.length) return use;
  const choices = [{ id: "", name: usual.system.kinds, power: usual }, ...others];
  const offered = choices.map(({ id, name, power }) => ({ id, label: labelOf(name, power, levelOf(use)) }));
  const { id } = play.form.select("profile", offered, { label: phrase("Powers.Damage"), remember: true });
  const { name, power } = choices.find((each) => each.id === id) ?? { name: "", power: usual };
  if (name) play.report.title = phrase("Title.With", { name: play.report.title ?? usual.name, mode: name });
  return { ...use, power };
}
