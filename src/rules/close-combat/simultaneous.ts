import { makeAttack } from "../attack/attack.ts";
import { CALLED_TARGET_NUMBER, LOCATIONS } from "../attack/called.ts";
import type { DefenceOffer } from "../attack/defence.ts";
import { isSetBack, setbacksOf } from "../attack/interruption.ts";
import { landStrike, stop } from "../attack/landing.ts";
import type { Defence, Landing } from "../attack/landing-context.ts";
import type { Strike } from "../attack/strike.ts";
import { hasTag } from "../attack/tags.ts";
import { randomAnswers } from "../engine/answers.ts";
import { makeCommand } from "../engine/command.ts";
import { playOnCopies } from "../engine/execute.ts";
import { choicesOf, Form } from "../engine/form.ts";
import { toggleOption } from "../engine/options.ts";
import type { Play } from "../engine/play.ts";
import type { RuleSet } from "../engine/rule-set.ts";
import { RuleError } from "../errors.ts";
import { phrase, who } from "../message.ts";
import { isItem, itemById, type Fighter } from "../fighter.ts";
import { hasArms } from "../machines/limbs.ts";
import { isMachine } from "../machines/crew.ts";
import { partChoices } from "../machines/locations.ts";
import { hasMark } from "../marks.ts";
import { whyHelpless } from "../round/actions.ts";
import { inHand, type Wielded } from "./wielding.ts";

export const simultaneousStrikes = toggleOption({ id: "simultaneousStrikes", group: "closeCombat" });

function makeCounterstrike(play: Play, blow: Strike, defender: Fighter, item: string): Strike[] {
  const targets = [{ id: blow.attacker, feet: blow.feet }];
  return makeAttack(play, makeCommand({ kind: "attack", actor: defender.id, item, targets }), (attack) => {
    attack.counter = true;
    attack.blow.tags.push("noDefence", "simultaneous");
  }).blows;
}

/** A gun is tried on copies of the fighters, so that whatever rule would stop the shot also stops the offer. */
function canStrikeBackWith(item: Wielded, { play, blow }: Landing, defender: Fighter): boolean {
  if (item.type === "weapon") return !blow.ranged && item.system.kind !== "shield";
  const { fault, frame } = item.system;
  if (fault !== "none" || frame === "grenade" || frame === "launcher") return false;
  const world = { ...play.world, actor: (id: string) => play.find(id) };
  // The lowest faces pass a piloting roll, which would otherwise end the trial early.
  const trial = playOnCopies(
    play.book,
    world,
    randomAnswers(() => 0),
    new Form({ mode: "snap" }, true),
  ).play;
  try {
    const [shot] = makeCounterstrike(trial, blow, defender, item.id);
    return !shot || !(shot.foiled ?? hasTag(shot, "pastLuck"));
  } catch (refusal) {
    if (!(refusal instanceof RuleError)) throw refusal;
    return false;
  }
}

function offerCounterstrikes(landing: Landing, defender: Fighter): DefenceOffer[] {
  const { blow, attacker } = landing;
  // An automatic defender never strikes back, so it is spared the trial.
  if (defender.system.autoDefend) return [];
  if (!attacker || hasTag(blow, "area") || hasTag(blow, "opposed") || hasMark(defender, "spent")) return [];
  const weapons = inHand(defender).filter((item) => canStrikeBackWith(item, landing, defender));
  return [...weapons, ...(blow.ranged || !hasArms(defender) ? [] : [{ id: "", name: phrase("Move.punch") }])].map(
    ({ id, name }) => ({
      item: id,
      label: phrase("Defence.simultaneous", { name }),
      terms: [],
      costsAction: true,
      worth: 0,
      minor: true,
      unrolled: true,
    }),
  );
}

/** Returns a test of whether the fighter has since fallen, been knocked out or lost the use of the weapon. */
function watchForInterruption(play: Play, fighter: Fighter, itemId: string, operator?: string): () => boolean {
  const before = setbacksOf(fighter);
  return () => whyHelpless(play, fighter, operator) !== undefined || isSetBack(fighter, before, itemId);
}

/** Asks where the counterstrike is aimed. A gun with no `careful` fire mode always aims at the body. */
function pickLocation(play: Play, attacker: Fighter, defender: Fighter, defence: Defence): string {
  const gun = itemById(defender, defence.item);
  if (isItem(gun, "gun")) {
    const careful = play.book.fireModes.filter(({ tags }) => tags?.includes("careful"));
    const [profile] = Object.values(gun.system.profiles);
    if (!profile || !careful.some((mode) => mode.fits(gun.system, profile))) return "body";
  }
  const choices = isMachine(attacker) ? partChoices(attacker) : LOCATIONS;
  if (choices.length === 1) return "body";
  const prompt = phrase("Prompt.AnswerAt", { who: who(defender), target: who(attacker), needs: CALLED_TARGET_NUMBER });
  return play.choose({ purpose: "answerAt", by: defender.id, prompt, choices, fallback: "body" });
}

/** Rolls the counterstrike now. The returned function lands it, and tells whether a called hit dealt damage. */
function prepareCounterstrike(
  { play, blow }: Landing,
  defender: Fighter,
  defence: Defence,
  location: string,
): () => boolean {
  const aside = play.aside(new Form({ mode: location === "body" ? "snap" : "called", location }, true));
  try {
    const blows = makeCounterstrike(aside, blow, defender, defence.item);
    return () => {
      const landings = blows.map((counterstrike) => landStrike(aside, counterstrike));
      const [lead = phrase("Outcome.Miss"), ...rest] = aside.report.outcome;
      const result = rest.reduce((first, next) => phrase("Outcome.And", { first, next }), lead);
      play.conclude("Outcome.Answer", { who: who(defender), result });
      play.report.harmful ||= aside.report.harmful;
      return landings.some((each) => hasTag(each.blow, "called") && each.damage && !each.damage.harmless);
    };
  } catch (refusal) {
    if (!(refusal instanceof RuleError)) throw refusal;
    return () => {
      play.say(refusal.key, refusal.data);
      return false;
    };
  }
}

/** Asks the GM whether a called hit stops the attacker's strike. */
function isHindered(play: Play, attacker: Fighter): boolean {
  const prompt = phrase("Prompt.Hindered", { who: who(attacker) });
  const choices = choicesOf("Hindered", ["no", "yes"]);
  return play.choose({ purpose: "hindered", by: "", prompt, choices, fallback: "no" }) === "yes";
}

/** Both sides roll to see whose strike lands first. On a tie both land, whatever the first does. */
function runSimultaneousStrike(landing: Landing, defender: Fighter, defence: Defence): void {
  const { play, attacker, blow } = landing;
  if (!attacker) return;
  blow.tags.push("simultaneous");
  const location = pickLocation(play, attacker, defender, defence);
  const lead = play.check("order", attacker, []).total - play.check("answerOrder", defender, []).total;
  const strike = prepareCounterstrike(landing, defender, defence, location);
  if (lead < 0) {
    // What has been thrown or fired is already on its way, so only a close strike still needs its weapon.
    const isStopped = watchForInterruption(play, attacker, blow.ranged ? "" : blow.item, blow.notes.striker);
    const calledHitLanded = strike();
    if (isStopped() || (calledHitLanded && isHindered(play, attacker))) stop(landing, phrase("Outcome.Forestalled"));
  } else {
    const isStopped = watchForInterruption(play, defender, defence.item);
    landing.answer = () => (lead > 0 && isStopped() ? play.conclude("Outcome.AnswerLost") : void strike());
  }
}

export const simultaneousRules: RuleSet = {
  id: "simultaneous",
  when: simultaneousStrikes.of,
  options: [simultaneousStrikes],
  defences: [{ id: "simultaneous", offers: offerCounterstrikes, run: runSimultaneousStrike }],
  landing: [{ id: "answerSecond", stage: "effects", always: true, run: ({ answer }) => answer?.() }],
};
