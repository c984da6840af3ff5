import { addCondition, helplessCondition } from "../../character/conditions.ts";
import { drop, inHand, isNatural } from "../../close-combat/wielding.ts";
import { numberOption } from "../../engine/options.ts";
import type { Play } from "../../engine/play.ts";
import { isFromAttribute, phrase, term, who } from "../../message.ts";
import { statOf, termsOf, type Fighter } from "../../fighter.ts";
import { lifePool } from "../../protection/body.ts";
import { stun } from "../../protection/knockdown.ts";
import { kill, vitalsOf } from "../../protection/vitals.ts";
import { loseActions } from "../../round/actions.ts";
import { rollUnder } from "../../skills/skill-roll.ts";
import { woundsByLocation } from "./options.ts";
import { spotName, type Effect, type Spot } from "./spots.ts";
import { addWound, canBeWounded, canBleed } from "./wounds.ts";
import { termsToSave } from "../../saves/saves.ts";

const optionInfo = { group: "calledShots", ours: true, shown: woundsByLocation };
export const paralysisSave = numberOption({ id: "paralysisSave", ...optionInfo }, 14, 1, 30);
export const deathSave = numberOption({ id: "deathSave", ...optionInfo }, 70, 0, 100);

const SAVES = { pain: 14, stun: 12 };
const GRIP_DAMAGE = 10;
const LUNG_DAMAGE = 5;

export interface Injury {
  play: Play;
  victim: Fighter;
  location: string;
  spot: Spot;
  /** The points that the body lost, after the multiplier. */
  taken: number;
  /** Hit points, or a mega-damage being's M.D.C. */
  life: { before: number; after: number };
}

/** A wound's pain is the save against pain. The others add the bonus that P.E. gives against poison. */
function failsSave({ play, victim }: Injury, purpose: string, needs: number): boolean {
  const terms =
    purpose === "painSave"
      ? termsToSave(play, victim, { save: "pain" })
      : termsOf(victim, "poison").filter(isFromAttribute);
  return play.check(purpose, victim, terms, { needs }).total < needs;
}

function isConscious({ play, victim, life }: Injury): boolean {
  return life.after > 0 && !helplessCondition(play.book, victim);
}

function inflictCondition({ play, victim }: Injury, condition: string): void {
  addCondition(play, victim, condition);
  play.conclude("Outcome.Condition", { condition: phrase(`Condition.${condition}`) });
}

function rollToKeepGrip({ play, victim, taken }: Injury): void {
  const held = inHand(victim).find((item) => !isNatural(item));
  if (!held || taken <= GRIP_DAMAGE) return;
  const [roll, prowess] = [play.die("keepGrip", victim, 20), statOf(victim, "pp")];
  play.say(roll <= prowess ? "Line.KeepsGrip" : "Line.LosesGrip", { who: who(victim), roll, prowess });
  if (roll > prowess) drop(play, victim, held);
}

/** A victim below zero hit points is in a coma anyway, so this save is against dying at once. */
function rollDeathSave({ play, victim, life }: Injury): void {
  if (life.after >= 0 || life.after === life.before) return;
  const terms = [term("Term.Base", deathSave.of(play.book.options)), ...termsToSave(play, victim, { save: "coma" })];
  if (!rollUnder(play, "deathSave", victim, phrase("Line.DeathSave"), terms).passed) kill(play, victim);
}

function halveLife({ play, victim }: Injury): void {
  const id = lifePool(victim);
  const pool = victim.system[id];
  if (pool.value <= 0) return;
  const lost = Math.ceil(pool.value / 2);
  pool.value -= lost;
  const data = { who: who(victim), lost, pool: phrase(`Stat.${id}`), left: pool.value };
  play.show({ key: "Line.PoolLoses", data, privateTo: victim.id });
  play.conclude("Outcome.LifeHalved");
}

const EFFECTS: Record<Effect, (injury: Injury) => void> = {
  grip: rollToKeepGrip,
  coma: rollDeathSave,
  bleeding(injury) {
    if (canBleed(injury.victim)) inflictCondition(injury, "bleeding");
  },
  lungs({ play, victim, location, spot, taken }) {
    const pe = Math.floor(taken / LUNG_DAMAGE);
    if (pe) addWound(play, victim, { kind: "lungs", location, spot: spot.id }, { pe });
  },
  pain(injury) {
    if (!isConscious(injury) || !failsSave(injury, "painSave", SAVES.pain)) return;
    loseActions(injury.victim, 1);
    injury.play.conclude("Outcome.InPain");
  },
  stun(injury) {
    const { play, victim, taken } = injury;
    if (taken > statOf(victim, "pe") && isConscious(injury) && failsSave(injury, "stunSave", SAVES.stun))
      stun(play, victim);
  },
  paralysis(injury) {
    halveLife(injury);
    if (failsSave(injury, "paralysisSave", paralysisSave.of(injury.play.book.options)))
      inflictCondition(injury, "paralysed");
  },
};

/** Limbs have no points of their own, so the GM is asked whenever a hit on one reaches hit points. */
function askIfSevered({ play, victim, location, spot, taken, life }: Injury): void {
  if (!spot.severed || life.after === life.before) return;
  const answer = play.choose({
    purpose: "severed",
    by: "",
    prompt: phrase("Prompt.Severed", { who: who(victim), part: spotName(location, spot.id), taken }),
    choices: ["no", "yes"].map((id) => ({ id, label: phrase(`Severed.${id}`) })),
    fallback: "no",
  });
  if (answer === "no") return;
  const { attribute, speed = 0 } = spot.severed;
  const losses = { [attribute]: play.roll("severedLoss", victim, "1D4").value, spd: speed };
  addWound(play, victim, { kind: "severed", location, spot: spot.id }, losses);
}

export function applyInjury(injury: Injury): void {
  const { victim, spot } = injury;
  const alive = () => canBeWounded(victim) && vitalsOf(victim) !== "dead";
  for (const effect of spot.effects ?? []) if (alive()) EFFECTS[effect](injury);
  if (alive()) askIfSevered(injury);
}
