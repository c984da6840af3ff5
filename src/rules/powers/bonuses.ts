import { addCondition, removeCondition } from "../character/conditions.ts";
import type { Command } from "../engine/command.ts";
import { rederive, type Derivation } from "../engine/derive.ts";
import type { Play } from "../engine/play.ts";
import type { RuleSet } from "../engine/rule-set.ts";
import { RuleError } from "../errors.ts";
import { phrase, who, type Message } from "../message.ts";
import { hasCondition, type ActorData, type ActorSystem, type Fighter, type ItemSystem } from "../fighter.ts";
import type { Upkeep } from "../round/upkeep.ts";

export type PowerBonus = ItemSystem<"power">["boons"][string];
type Held = ActorSystem["boons"];

/** Taking the condition off by hand ends them all. */
function boonsOn(actor: ActorData): Held {
  return hasCondition(actor, "altered") ? actor.system.boons : [];
}

function namesOf(boons: Held): string[] {
  return [...new Set(boons.map(({ name }) => name))];
}

function setBoons(play: Play, fighter: Fighter, boons: Held): void {
  if (boons.length) addCondition(play, fighter, "altered");
  else removeCondition(play, fighter, "altered");
  fighter.system.boons = boons;
  rederive(play, fighter);
}

export function describeBonus({ stat, amount }: PowerBonus): Message {
  return phrase(amount < 0 ? "Powers.Lowers" : "Powers.Raises", {
    stat: phrase(`Stat.${stat}`),
    amount: Math.abs(amount),
  });
}

/** Different powers add up, and a second use of one replaces the first. */
export function giveBonuses(
  play: Play,
  target: Fighter,
  name: string,
  boons: readonly PowerBonus[],
  melees: number,
): void {
  const others = boonsOn(target).filter((boon) => boon.name !== name);
  setBoons(play, target, [...others, ...boons.map((boon) => ({ ...boon, name, melees }))]);
  play.report.outcome.push(...boons.map(describeBonus));
}

function addBoons({ fighter, add }: Derivation): void {
  for (const { stat, name, amount } of boonsOn(fighter)) add(stat, name, amount);
}

function wearOff({ play, fighter, melees }: Upkeep): void {
  const boons = boonsOn(fighter);
  if (!boons.length) return;
  const over = boons.filter((boon) => boon.melees > 0 && boon.melees <= melees);
  for (const name of namesOf(over)) play.say("Line.ConditionEnds", { who: who(fighter), condition: name });
  const left = boons.filter((boon) => !over.includes(boon));
  setBoons(
    play,
    fighter,
    left.map((boon) => ({ ...boon, melees: Math.max(0, boon.melees - melees) })),
  );
}

function endOne(play: Play, command: Command): undefined {
  const fighter = play.fighter(command.actor);
  const boons = boonsOn(fighter);
  if (!boons.length) throw new RuleError("Refusal.NoBoons", { who: who(fighter) });
  const choices = namesOf(boons).map((name) => ({ id: name, label: name }));
  const { id: name } = play.form.select("boon", choices);
  const others = boons.filter((boon) => boon.name !== name);
  setBoons(play, fighter, others);
  play.conclude("Outcome.BoonEnds", { name });
}

export const powerBonusRules: RuleSet = {
  id: "boons",
  conditions: [
    {
      id: "altered",
      icon: "aura",
      altersFigures: true,
      detail: (fighter) => namesOf(boonsOn(fighter)).join(", ") || undefined,
      onEnd: ({ system }) => void (system.boons = []),
    },
  ],
  derive: [{ id: "boons", stage: "grants", run: addBoons }],
  upkeep: [{ id: "boons", stage: "timers", run: wearOff }],
  commands: [
    {
      id: "endBoon",
      icon: "fa-solid fa-wand-magic",
      offered: (fighter, item) => !item && boonsOn(fighter).length > 0 && [{ minor: true }],
      open: endOne,
    },
  ],
};
