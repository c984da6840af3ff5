import type { Landing } from "../attack/landing-context.ts";
import { removeCondition } from "../character/conditions.ts";
import type { TargetedHit } from "../engine/command.ts";
import type { Derivation } from "../engine/derive.ts";
import type { RuleSet } from "../engine/rule-set.ts";
import { RuleError } from "../errors.ts";
import { phrase, who } from "../message.ts";
import { hasCondition, statOf } from "../fighter.ts";
import { loseActions } from "../round/actions.ts";
import type { Upkeep } from "../round/upkeep.ts";
import { describeSave, offerSave, type RequiredSave } from "./saves.ts";

/** Someone who was horrified before the fight began rolls no initiative above zero. */
function loseInitiative({ fighter, add }: Derivation): void {
  if (hasCondition(fighter, "horrified")) {
    add("initiative", phrase("Condition.horrified"), -20 - statOf(fighter, "initiative"));
  }
}

/** A fighter horrified before the fight loses an action at its start. Later horror has lapsed by this stage. */
function loseFirstAction({ fighter }: Upkeep): void {
  if (hasCondition(fighter, "horrified") && fighter.melee?.now.lost === 0) loseActions(fighter, 1);
}

function denyDefenceIfHorrified({ play, blow, target }: Landing): void {
  if (!target || !hasCondition(target, "horrified")) return;
  blow.tags.push("noDefence");
  removeCondition(play, target, "horrified");
  play.say("Line.Frozen", { who: who(target) });
}

export const horrorRules: RuleSet = {
  id: "horror",
  conditions: [{ id: "horrified", icon: "screaming", brief: true, altersFigures: true }],
  derive: [{ id: "horrified", stage: "conditions", run: loseInitiative }],
  upkeep: [{ id: "horrified", stage: "start", run: loseFirstAction }],
  landing: [{ id: "horrified", stage: "hit", always: true, run: denyDefenceIfHorrified }],
  commands: [
    {
      id: "horrify",
      icon: "fa-solid fa-ghost",
      targeted: true,
      quick: true,
      offered: (fighter, item) => !item && fighter.system.horrorFactor > 0,
      open(play, command): TargetedHit<RequiredSave>[] {
        const monster = play.fighter(command.actor);
        const required: RequiredSave = { save: "horror", needs: monster.system.horrorFactor };
        if (!required.needs) throw new RuleError("Refusal.NoHorrorFactor", { who: who(monster) });
        const witnesses = command.targets.filter(({ id }) => id !== monster.id);
        play.report.outcome.push(describeSave(required));
        return witnesses.map(({ id }) => ({ target: id, data: required }));
      },
      land: (play, { target, data }: TargetedHit<RequiredSave>) =>
        void offerSave(play, play.fighter(target), data, false),
    },
  ],
};
