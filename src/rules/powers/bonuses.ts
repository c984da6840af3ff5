import { addCondition, removeCondition } from "../character/conditions.ts";
import type { Command } from "../engine/command.ts";
import { rederive, type Derivation } from "../engine/derive.ts";
import type { Play } from "../engine/play.ts";
import type { RuleSet } from "../engine/rule-set.ts";
import { RuleError } from "../errors.ts";
import { phrase, who, type Message } from "../message.ts";
import { hasCondition, type ActorData, type ActorSystem, type Fighter, type ItemSystem } from "../fighter.ts";
import { checkComa } from "../protection/vitals.ts";
import type { Upkeep } from "../round/upkeep.ts";

export type PowerBonus = ItemSystem<"power">["boons"][string];
type ActiveBonuses = ActorSystem["boons"];

/** The bonuses that powers have given an actor. Removing the `altered` condition by hand ends them all. */
function bonusesOn(actor: ActorData): ActiveBonuses {
  return hasCondition(actor, "altered") ? actor.system.boons : [];
}

function namesOf(bonuses: ActiveBonuses): string[] {
  return [...new Set(bonuses.map(({ name }) => name))];
}

function setBonuses(play: Play, fighter: Fighter, bonuses: ActiveBonuses): void {
  if (bonuses.length) addCondition(play, fighter, "altered");
  else removeCondition(play, fighter, "altered");
  fighter.system.boons = bonuses;
  rederive(play, fighter);
  checkComa(play, fighter);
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
  bonuses: readonly PowerBonus[],
  melees: number,
): void {
  const others = bonusesOn(target).filter((bonus) => bonus.name !== name);
  setBonuses(play, target, [...others, ...bonuses.map((bonus) => ({ ...bonus, name, melees }))]);
  play.report.outcome.push(...bonuses.map(describeBonus));
}

function addBonuses({ fighter, add }: Derivation): void {
  for (const { stat, name, amount } of bonusesOn(fighter)) add(stat, name, amount);
}

function expireBonuses({ play, fighter, melees }: Upkeep): void {
  const bonuses = bonusesOn(fighter);
  if (!bonuses.length) return;
  const expired = bonuses.filter((bonus) => bonus.melees > 0 && bonus.melees <= melees);
  for (const name of namesOf(expired)) play.say("Line.ConditionEnds", { who: who(fighter), condition: name });
  const left = bonuses.filter((bonus) => !expired.includes(bonus));
  setBonuses(
    play,
    fighter,
    left.map((bonus) => ({ ...bonus, melees: Math.max(0, bonus.melees - melees) })),
  );
}

function endChosenBonus(play: Play, command: Command): undefined {
  const fighter = play.fighter(command.actor);
  const bonuses = bonusesOn(fighter);
  if (!bonuses.length) throw new RuleError("Refusal.NoBoons", { who: who(fighter) });
  const choices = namesOf(bonuses).map((name) => ({ id: name, label: name }));
  const { id: name } = play.form.select("boon", choices);
  const others = bonuses.filter((bonus) => bonus.name !== name);
  setBonuses(play, fighter, others);
  play.conclude("Outcome.BoonEnds", { name });
}

export const powerBonusRules: RuleSet = {
  id: "boons",
  conditions: [
    {
      id: "altered",
      icon: "aura",
      altersFigures: true,
      detail: (fighter) => namesOf(bonusesOn(fighter)).join(", ") || undefined,
      onEnd: ({ system }) => void (system.boons = []),
    },
  ],
  derive: [{ id: "boons", stage: "grants", run: addBonuses }],
  upkeep: [{ id: "boons", stage: "timers", run: expireBonuses }],
  commands: [
    {
      id: "endBoon",
      icon: "fa-solid fa-wand-magic",
      offered: (fighter, item) => !item && bonusesOn(fighter).length > 0 && [{ minor: true }],
      open: endChosenBonus,
    },
  ],
};
