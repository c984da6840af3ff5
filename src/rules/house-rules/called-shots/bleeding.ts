import { isCalled } from "../../advancement/names.ts";
import { removeCondition } from "../../character/conditions.ts";
import type { Command, TargetedHit } from "../../engine/command.ts";
import { numberOption } from "../../engine/options.ts";
import type { Play } from "../../engine/play.ts";
import type { RuleSet } from "../../engine/rule-set.ts";
import { RuleError } from "../../errors.ts";
import { phrase, term, total, who } from "../../message.ts";
import { hasCondition, itemsOf, statOf, type Fighter } from "../../fighter.ts";
import { MELEES_IN } from "../../time.ts";
import { lifePool } from "../../protection/body.ts";
import { checkVitals } from "../../protection/vitals.ts";
import { spendActions } from "../../round/actions.ts";
import { ratingTerms } from "../../skills/rating.ts";
import { percentModifier, rollUnder } from "../../skills/skill-roll.ts";
import { woundsByLocation } from "./options.ts";
import { canBeWounded, canBleed } from "./wounds.ts";

const optionInfo = { group: "calledShots", ours: true, shown: woundsByLocation };
export const bleedingRate = numberOption({ id: "bleedingRate", ...optionInfo }, 1, 1, 100);
const untrainedAid = numberOption({ id: "untrainedAid", ...optionInfo }, 25, 0, 100);

const MEDICAL_SKILLS = ["firstAid", "paramedic", "medicalDoctor", "holisticMedicine"];

export function isBleeding(fighter: Fighter): boolean {
  return hasCondition(fighter, "bleeding") && canBleed(fighter);
}

function bleed(play: Play, fighter: Fighter, melees: number): void {
  const id = lifePool(fighter);
  const pool = fighter.system[id];
  const untilDeath = Math.max(1, pool.value + statOf(fighter, "pe") + 1);
  const lost = Math.min(untilDeath, melees * bleedingRate.of(play.book.options));
  pool.value -= lost;
  const data = { who: who(fighter), lost, pool: phrase(`Stat.${id}`), left: pool.value };
  play.show({ key: "Line.Bleeds", data, privateTo: fighter.id });
  checkVitals(play, fighter);
}

function bleedFor(play: Play, command: Command): undefined {
  const fighter = play.fighter(command.actor);
  if (!isBleeding(fighter)) throw new RuleError("Refusal.NotBleeding", { who: who(fighter) });
  const count = play.form.number("bleedingMelees", MELEES_IN.minute, { min: 1, max: 1000 });
  play.conclude("Outcome.BleedsFor", { count });
  bleed(play, fighter, count);
}

/** The patient is the first target who is bleeding, or else the one who gives the aid. */
function giveAid(play: Play, command: Command): TargetedHit<boolean>[] {
  const medic = play.fighter(command.actor);
  const patient = [...command.targets.flatMap(({ id }) => play.find(id) ?? []), medic].find(isBleeding);
  if (!patient) throw new RuleError("Refusal.NobodyBleeding");
  const untrained = [term("Term.Untrained", untrainedAid.of(play.book.options))];
  const skills = itemsOf(medic, "skill")
    .filter((skill) => MEDICAL_SKILLS.some((key) => isCalled(skill, key)))
    .map((skill) => ({ name: skill.name, terms: ratingTerms(play.book, medic, skill, true) }));
  const best = skills.toSorted((a, b) => total(b.terms) - total(a.terms))[0];
  const situation = term("Term.Situation", percentModifier(play));
  spendActions(play, medic, 1);
  const name = best?.name ?? phrase("Command.stopBleeding");
  const { passed } = rollUnder(play, "firstAid", medic, name, [...(best?.terms ?? untrained), situation]);
  return [{ target: patient.id, data: passed }];
}

export const bleedingRules: RuleSet = {
  id: "bleeding",
  when: woundsByLocation,
  options: [bleedingRate, untrainedAid],
  conditions: [{ id: "bleeding", icon: "bleeding-wound" }],
  upkeep: [
    {
      id: "bleeding",
      stage: "wounds",
      run({ play, fighter }) {
        if (isBleeding(fighter)) bleed(play, fighter, 1);
      },
    },
  ],
  commands: [
    {
      id: "stopBleeding",
      icon: "fa-solid fa-kit-medical",
      targeted: true,
      offered: (fighter, item) => !item && canBeWounded(fighter) && [{ minor: true }],
      open: giveAid,
      land(play, { target, data: passed }: TargetedHit<boolean>) {
        if (passed) removeCondition(play, play.fighter(target), "bleeding");
        play.conclude(passed ? "Outcome.BleedingStops" : "Outcome.StillBleeding");
      },
    },
    { id: "bleed", icon: "fa-solid fa-droplet", open: bleedFor },
  ],
};
