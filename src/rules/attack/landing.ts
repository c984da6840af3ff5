import type { TargetedHit } from "../engine/command.ts";
import { runSteps } from "../engine/pipeline.ts";
import type { Play } from "../engine/play.ts";
import type { RuleSet } from "../engine/rule-set.ts";
import { nonZero, phrase, total, type Message } from "../message.ts";
import { dealDamage, points } from "../protection/damage.ts";
import { isOneBurst, isOnTarget, strikeLine, type Strike } from "./strike.ts";
import { defend } from "./defence.ts";
import { isInterrupted } from "./interruption.ts";
import type { Landing } from "./landing-context.ts";
import { hasTag } from "./tags.ts";

/** Runs the landing pipeline for one strike. */
export function landStrike(play: Play, blow: Strike): Landing {
  const landing: Landing = {
    play,
    blow,
    attacker: play.find(blow.attacker),
    target: blow.target ? play.fighter(blow.target) : undefined,
    total: blow.natural + total(blow.terms),
    onTarget: false,
    critical: false,
    hits: blow.hits ?? blow.rounds,
    share: 1,
    amount: 0,
  };
  if (isInterrupted(play, blow)) stop(landing, phrase("Outcome.Interrupted"));
  else runSteps(play.book.landing, landing);
  return landing;
}

/** The `land` function of any command that makes strikes. */
export function landTargetedStrike(play: Play, { target, data }: TargetedHit<Strike>): void {
  landStrike(play, { ...data, target });
}

export function isCritical({ blow, attacker }: Landing): boolean {
  const threshold = blow.ranged ? 20 : (blow.notes.critical ?? attacker?.derived.thresholds.critical ?? 20);
  return blow.natural >= threshold && !hasTag(blow, "noCritical");
}

/** Ends a landing, saying why. */
export function stop(landing: Landing, outcome: Message): void {
  landing.play.conclude(outcome.key, outcome.data);
  landing.stopped = true;
}

function testHit(landing: Landing): void {
  const { play, blow } = landing;
  if (blow.foiled) return stop(landing, blow.foiled);
  if (hasTag(blow, "certain")) return void (landing.onTarget = true);
  play.show(strikeLine(blow));
  landing.onTarget = isOnTarget(blow);
  if (!landing.onTarget) return stop(landing, phrase("Outcome.Miss"));
  landing.critical = isCritical(landing);
}

/** A critical adds the damage roll once more, so it doubles a plain hit and triples a power punch. */
function rollDamage(landing: Landing): void {
  const { play, blow, hits, critical } = landing;
  if (!blow.dice) return;
  const terms = [blow.rolled ?? play.roll("damage", { id: blow.attacker }, blow.dice), ...nonZero(blow.damageTerms)];
  const each = Math.max(1, total(terms));
  const times = hits * blow.multiplier + Number(critical);
  play.show({ key: "Line.DamageRoll", data: { points: points(each, blow.scale) }, terms });
  if (critical) play.say(blow.diceRounds > 1 ? "Line.CriticalRound" : "Line.Critical", { natural: blow.natural });
  landing.amount = Math.max(1, Math.floor((each * times) / blow.diceRounds));
  if (times === blow.diceRounds) return;
  const data = { each, times, rounds: blow.diceRounds, points: points(landing.amount, blow.scale) };
  play.say(blow.diceRounds === 1 ? "Line.DamageTimes" : "Line.DamageShare", data);
}

function hitMessage({ blow, hits, critical }: Landing): Message {
  if (hasTag(blow, "splash")) return phrase("Outcome.Splash");
  if (hits > 1 && hasTag(blow, "volley")) {
    return phrase(critical ? "Outcome.MissilesHitCritical" : "Outcome.MissilesHit", { count: hits });
  }
  if (blow.rounds > 1 && !hasTag(blow, "volley")) {
    if (isOneBurst(blow) && hits === blow.rounds)
      return phrase(critical ? "Outcome.BurstCritical" : "Outcome.BurstHits");
    return phrase(critical ? "Outcome.RoundsHitCritical" : "Outcome.RoundsHit", { count: hits, rounds: blow.rounds });
  }
  return phrase(critical ? "Outcome.Critical" : "Outcome.Hit");
}

function deliverDamage(landing: Landing): void {
  const { play, blow, target, share } = landing;
  const lead = hitMessage(landing);
  if (!blow.dice) return play.conclude(lead.key, lead.data);
  if (share !== 1) {
    landing.amount = Math.floor(landing.amount * share);
    play.say("Line.DamageReduced", { points: points(landing.amount, blow.scale) });
  }
  if (!target) return play.conclude("Outcome.Damage", { lead, points: points(landing.amount, blow.scale) });
  const announced = Math.max(0, play.report.outcome.length - 1);
  landing.damage = dealDamage(play, {
    victim: target,
    amount: landing.amount,
    scale: blow.scale,
    location: blow.location,
    tags: blow.tags,
    strike: hasTag(blow, "splash") || hasTag(blow, "certain") ? undefined : landing.total,
    landing,
    lead,
  });
  // A death blow is announced before its damage is known.
  const deathBlow = play.report.outcome.findLastIndex(({ key }) => key === "Outcome.DeathBlow");
  if (landing.damage.harmless && deathBlow >= announced) play.report.outcome.splice(deathBlow, 1);
}

export const landingRules: RuleSet = {
  id: "landing",
  landing: [
    { id: "hitTest", stage: "hit", run: testHit },
    { id: "defence", stage: "defence", run: defend },
    { id: "damageRoll", stage: "damage", run: rollDamage },
    { id: "deliver", stage: "deliver", run: deliverDamage },
  ],
};
