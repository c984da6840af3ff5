import { rollDefence, type DefenceRule } from "../attack/defence.ts";
import { stop } from "../attack/landing.ts";
import type { Landing } from "../attack/landing-context.ts";
import { hasTag } from "../attack/tags.ts";
import { dodgeOffer, parryOffer, parryTerms, runDodge, weaponsAgainst } from "../close-combat/defences.ts";
import { rollStrikeDamage } from "../close-combat/wear.ts";
import { damageItem, drop, isBroken, isNatural, isWielded } from "../close-combat/wielding.ts";
import { toggleOption } from "../engine/options.ts";
import type { RuleSet } from "../engine/rule-set.ts";
import { phrase, term } from "../message.ts";
import { itemById } from "../fighter.ts";

export const dodgeShots = toggleOption({ id: "dodgeShots", group: "shooting" });
export const parryShots = toggleOption({ id: "parryShots", group: "shooting" });

const DODGE_PENALTY = -8;
const PARRY_PENALTY = -10;
/** A parry that succeeds by this much or less knocks the item out of the defender's hand. */
const WRENCH_MARGIN = 2;

/** A shot at this target alone, as against a spray or a blast. */
export function isAimedAtOne({ blow }: Landing): boolean {
  return blow.ranged && !hasTag(blow, "area");
}

const dodgeShot: DefenceRule = {
  id: "dodgeShot",
  when: dodgeShots.of,
  evasive: true,
  offers: (landing, defender) =>
    isAimedAtOne(landing) ? [dodgeOffer(landing, defender, [term("Term.AgainstShot", DODGE_PENALTY)])] : [],
  run: runDodge,
};

const parryShot: DefenceRule = {
  id: "parryShot",
  when: parryShots.of,
  offers(landing, defender) {
    if (!isAimedAtOne(landing)) return [];
    const weapons = weaponsAgainst(landing, defender).filter((weapon) => !isNatural(weapon));
    return weapons.map((weapon) => ({
      ...parryOffer("parry", defender, weapon),
      terms: [...parryTerms(defender, weapon, landing.play.book.options), term("Term.AgainstShot", PARRY_PENALTY)],
      costsAction: true,
      worth: 0.8 / landing.blow.rounds,
      minor: weapon.system.kind !== "shield",
    }));
  },
  run(landing, defender, defence) {
    rollDefence(landing, defender, "parry", defence.terms);
  },
};

/** A parry stops only one round, so this step runs after the hits have been counted. */
function parryOneRound(landing: Landing): void {
  const { play, blow, target, defence, defendedBy } = landing;
  if (!target || defence?.rule !== parryShot.id || defendedBy === undefined) return;
  landing.hits -= 1;
  if (landing.hits > 0) play.conclude("Outcome.ParriedOne");
  else stop(landing, phrase("Outcome.Parried"));
  const weapon = itemById(target, defence.item);
  if (!isWielded(weapon)) return;
  if (blow.dice) {
    const amount = Math.ceil(rollStrikeDamage(landing) / blow.diceRounds);
    damageItem(play, weapon, { victim: target, amount, scale: blow.scale, incidental: landing.hits > 0 });
  }
  if (defendedBy <= WRENCH_MARGIN && !isBroken(weapon)) drop(play, target, weapon);
}

export const shotDefenceRules: RuleSet = {
  id: "shotDefences",
  options: [dodgeShots, parryShots],
  defences: [dodgeShot, parryShot],
  landing: [{ id: "parriedRound", stage: "hits", when: parryShots.of, run: parryOneRound }],
};
