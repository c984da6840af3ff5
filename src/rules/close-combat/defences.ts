import { rollDefence, type DefenceOffer, type DefenceRule } from "../attack/defence.ts";
import { stop } from "../attack/landing.ts";
import type { Defence, Landing } from "../attack/landing-context.ts";
import { hasTag } from "../attack/tags.ts";
import { damageScale } from "../dice/parse.ts";
import { toggleOption, type RuleOptions } from "../engine/options.ts";
import type { RuleSet } from "../engine/rule-set.ts";
import { phrase, total, type Term } from "../message.ts";
import { hasTrait, isItem, itemById, statOf, termsOf, type Fighter, type ItemData } from "../fighter.ts";
import { hasArms } from "../machines/limbs.ts";
import { hasMark } from "../marks.ts";
import { fleshScale } from "../protection/body.ts";
import { proficiencyTerms } from "../skills/proficiency.ts";
import { autoDodgeTerms } from "./auto-dodge.ts";
import { shieldBonus } from "./strength.ts";
import { blockWear, parryWear } from "./wear.ts";
import { inHand, isNatural } from "./wielding.ts";

type Weapon = ItemData<"weapon">;

export const itemDamage = toggleOption({ id: "itemDamage", group: "closeCombat" });
export const shieldStrength = toggleOption({ id: "shieldStrength", group: "closeCombat" });

export function parryWeaponsOf(defender: Fighter): Weapon[] {
  return inHand(defender).filter((item) => isItem(item, "weapon"));
}

export function parryTerms(defender: Fighter, weapon?: Weapon, options: RuleOptions = {}): Term[] {
  const terms = [...termsOf(defender, "parry")];
  if (!weapon) return terms;
  const { kind, parry, weightless } = weapon.system;
  terms.push(...proficiencyTerms(defender, weapon, "parry"), { label: weapon.name, value: parry });
  const strength = statOf(defender, "ps");
  if (kind !== "shield" || !shieldStrength.of(options)) return terms;
  return [...terms, { label: phrase("Term.Shield", { strength }), value: shieldBonus(strength, weightless) }];
}

export function ordinaryDodge({ blow }: Landing, defender: Fighter, penalty: Term[] = []): DefenceOffer {
  const terms = [...termsOf(defender, "dodge"), ...blow.dodgeTerms, ...penalty];
  return { label: phrase("Defence.dodge"), terms, costsAction: true, worth: 1 };
}

/** An automatic dodge if the defender has one, with the ordinary dodge beside it where that is better. */
export function dodgeOffer(landing: Landing, defender: Fighter, penalty: Term[] = []): DefenceOffer {
  const [ordinary, own] = [ordinaryDodge(landing, defender, penalty), autoDodgeTerms(defender)];
  if (!own) return ordinary;
  const terms = [...own, ...landing.blow.dodgeTerms, ...penalty];
  const offer: DefenceOffer = { label: phrase("Defence.autoDodge"), terms, costsAction: false, worth: 1 };
  if (total(ordinary.terms) > total(terms)) offer.paid = { label: ordinary.label, terms: ordinary.terms };
  return offer;
}

/** Whether the usual close combat defences apply. An opposed move, such as a disarm, has its own contest. */
export function isPlainStrike({ blow }: Landing): boolean {
  return !blow.ranged && !hasTag(blow, "opposed");
}

/** A parry or block with one item or bare arms. It is free for the trained, unless both hands have just struck. */
export function parryOffer(
  rule: string,
  defender: Fighter,
  weapon: Weapon | undefined,
  options?: RuleOptions,
): DefenceOffer {
  return {
    item: weapon?.id ?? "",
    label: phrase(`Defence.${rule}`, { name: weapon?.name ?? phrase("Defence.Arms") }),
    terms: parryTerms(defender, weapon, options),
    costsAction: !hasTrait(defender, "trained") || hasMark(defender, "bothHands"),
    worth: 1,
  };
}

/** Nothing S.D.C. can meet mega-damage. Bare arms are of the body's scale, and so at least are claws and fangs. */
function canMeet({ blow }: Landing, defender: Fighter, weapon?: Weapon): boolean {
  if (blow.scale === "sdc" || (weapon && damageScale(weapon.system) === "md")) return true;
  return (weapon && !isNatural(weapon) ? weapon.system.durability.scale : fleshScale(defender)) === "md";
}

/** The weapons in hand that can parry or block a strike or a shot. */
export function weaponsAgainst(landing: Landing, defender: Fighter): Weapon[] {
  return parryWeaponsOf(defender).filter((weapon) => canMeet(landing, defender, weapon));
}

/** The share of a strike that a parry keeps off a defender whose own body meets it. */
const BODY_PARRY_WORTH = 0.66;

const parry: DefenceRule = {
  id: "parry",
  offers(landing, defender) {
    if (!isPlainStrike(landing)) return [];
    const offers = weaponsAgainst(landing, defender).map((weapon) => ({
      ...parryOffer("parry", defender, weapon, landing.play.book.options),
      worth: isNatural(weapon) ? BODY_PARRY_WORTH : 1,
    }));
    if (!canMeet(landing, defender) || !hasArms(defender)) return offers;
    const cuts = hasTag(landing.blow, "edged");
    const bare = { worth: cuts ? 0 : BODY_PARRY_WORTH, minor: cuts || offers.length > 0 };
    return [...offers, { ...parryOffer("parry", defender, undefined), ...bare }];
  },
  run(landing, defender, defence) {
    if (!rollDefence(landing, defender, "parry", defence.terms)) return;
    stop(landing, phrase("Outcome.Parried"));
    const wears = landing.blow.dice && itemDamage.of(landing.play.book.options);
    if (wears) parryWear(landing, defender, itemById(defender, defence.item));
  },
};

/** A successful block stops the whole strike, even if the blocking weapon breaks. */
export function runBlock(landing: Landing, defender: Fighter, defence: Defence): void {
  if (!rollDefence(landing, defender, "block", defence.terms)) return;
  stop(landing, phrase("Outcome.Blocked"));
  const weapon = itemById(defender, defence.item);
  if (isItem(weapon, "weapon") && itemDamage.of(landing.play.book.options)) blockWear(landing, defender, weapon);
}

const block: DefenceRule = {
  id: "block",
  offers(landing, defender) {
    if (!isPlainStrike(landing)) return [];
    const { options } = landing.play.book;
    return weaponsAgainst(landing, defender).map((weapon) => ({
      ...parryOffer("block", defender, weapon, options),
      worth: isNatural(weapon) ? 0 : 0.9,
    }));
  },
  run: runBlock,
};

const dodge: DefenceRule = {
  id: "dodge",
  evasive: true,
  offers: (landing, defender) => (isPlainStrike(landing) ? [dodgeOffer(landing, defender)] : []),
  run: runDodge,
};

export function runDodge(landing: Landing, defender: Fighter, defence: Defence): void {
  if (rollDefence(landing, defender, "dodge", defence.terms)) stop(landing, phrase("Outcome.Dodged"));
}

const rollWithImpact: DefenceRule = {
  id: "roll",
  offers(landing, defender) {
    if (!isPlainStrike(landing) || !landing.blow.dice || hasTag(landing.blow, "edged")) return [];
    return [{ label: phrase("Defence.roll"), terms: termsOf(defender, "roll"), costsAction: true, worth: 0.5 }];
  },
  run(landing, defender, defence) {
    if (!rollDefence(landing, defender, "roll", defence.terms)) return;
    landing.share /= 2;
    landing.play.conclude("Outcome.Rolled");
  },
};

export const closeDefenceRules: RuleSet = {
  id: "closeDefences",
  options: [itemDamage, shieldStrength],
  traits: [{ id: "autoDodge", group: "moves" }],
  defences: [parry, block, dodge, rollWithImpact],
};
