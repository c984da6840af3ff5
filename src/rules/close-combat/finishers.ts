import type { Attack } from "../attack/attack-context.ts";
import type { Landing } from "../attack/landing-context.ts";
import { hasTag } from "../attack/tags.ts";
import { addCondition, helplessCondition, meleesLeft } from "../character/conditions.ts";
import { numberOption, toggleOption } from "../engine/options.ts";
import type { RuleSet } from "../engine/rule-set.ts";
import { phrase } from "../message.ts";
import { hasTrait, termsOf, type Fighter } from "../fighter.ts";
import type { Threshold } from "../stats.ts";
import { specialMoves } from "./manoeuvres.ts";
import { weaponsIn } from "../attack/situational.ts";
import { asTicked } from "../effects/situational.ts";

export const finishers = toggleOption({ id: "finishers", group: "closeCombat" });
const knockoutDie = numberOption(
  { id: "knockoutDie", group: "closeCombat", ours: true, shown: finishers.of },
  4,
  1,
  100,
);

const PULL_TARGET_NUMBER = 11;
const PULLS = [100, 50, 25, 0].map((percent) => ({
  id: String(percent),
  percent,
  label: phrase(`Pull.${percent}`),
}));

function pullPunch(attack: Attack): void {
  const { play, attacker, blow, counter } = attack;
  if (blow.ranged || !blow.dice || counter) return;
  const { percent } = play.form.select("pull", PULLS, { fold: "more" });
  if (percent === 100) return;
  const read = (fighter: Fighter) => termsOf(fighter, "pullPunch");
  const terms = read(asTicked(play, attacker, read, { weapons: weaponsIn(attack, blow) }));
  const { total } = play.check("pull", attacker, terms, { needs: PULL_TARGET_NUMBER });
  if (total < PULL_TARGET_NUMBER) return play.conclude("Outcome.PullFails");
  blow.notes.pulledTo = percent;
  blow.tags.push("pulled", "noCritical");
}

function meetsThreshold({ blow, attacker }: Landing, threshold: Threshold): boolean {
  const least = blow.notes[threshold] ?? attacker?.derived.thresholds[threshold] ?? Infinity;
  return !blow.ranged && blow.dice !== "" && blow.natural >= least;
}

/** A death blow counts as a critical, so the damage is doubled only once. */
function applyDeathBlow(landing: Landing): void {
  if (!meetsThreshold(landing, "deathBlow") || hasTag(landing.blow, "pulled")) return;
  landing.critical = true;
  landing.blow.tags.push("toHitPoints");
  landing.play.conclude("Outcome.DeathBlow");
}

/** Only a blunt strike that gets through to the body can knock someone out. */
function applyKnockout(landing: Landing): void {
  const { play, blow, attacker, target, damage } = landing;
  const fromBehind = attacker && hasTrait(attacker, "sneakKnockout") && hasTag(blow, "unaware") && !blow.ranged;
  if (!target || !damage?.taken || hasTag(blow, "edged") || !(fromBehind || meetsThreshold(landing, "knockout")))
    return;
  if (helplessCondition(play.book, target) || target.type === "machine") return;
  const melees = play.die("knockout", { id: blow.attacker }, knockoutDie.of(play.book.options));
  addCondition(play, target, "dazed", Math.max(melees, meleesLeft(target, "dazed")));
  play.conclude("Outcome.Knockout", { count: melees });
}

export const finisherRules: RuleSet = {
  id: "finishers",
  options: [finishers, knockoutDie],
  traits: [{ id: "sneakKnockout", group: "moves", when: finishers.of }],
  attack: [{ id: "pullPunch", stage: "aim", when: specialMoves.of, run: pullPunch }],
  landing: [
    { id: "deathBlow", stage: "hits", when: finishers.of, run: applyDeathBlow },
    {
      id: "pulledDamage",
      stage: "damage",
      when: specialMoves.of,
      run(landing) {
        const { pulledTo } = landing.blow.notes;
        if (typeof pulledTo === "number") landing.share *= pulledTo / 100;
      },
    },
    { id: "knockout", stage: "effects", when: finishers.of, run: applyKnockout },
  ],
};
