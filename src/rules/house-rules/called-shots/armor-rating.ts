import { hasTag } from "../../attack/tags.ts";
import { toggleOption } from "../../engine/options.ts";
import { withDie } from "../../engine/play.ts";
import type { RuleSet } from "../../engine/rule-set.ts";
import { term, total, who } from "../../message.ts";
import { armorRating, armorAt } from "../../protection/armor.ts";
import type { LocationDamage } from "../../protection/damage.ts";

export const ratingAsNumber = toggleOption({ id: "ratingAsNumber", group: "calledShots" }, false);

const SECOND_ROLL_BONUS = 2;

/** A called shot bypasses armour if its strike roll reaches the A.R. An uncalled shot at cover gets a second roll. */
function testArmorRating(locationDamage: LocationDamage, testAsUsual: () => void): void {
  const { play, victim, damage } = locationDamage;
  const blow = damage.landing?.blow;
  const { scale, rating = 0 } = armorAt(victim, locationDamage.location)?.armor.system ?? {};
  const gapped = scale === "sdc" && rating > 0 && damage.scale === "sdc" && !locationDamage.skipsArmor;
  if (!blow || !gapped || damage.strike === undefined || !(hasTag(blow, "called") || hasTag(blow, "atCover")))
    return testAsUsual();
  let [natural, strike] = [blow.natural, damage.strike];
  if (!hasTag(blow, "called")) {
    natural = play.die("bypass", { id: blow.attacker }, 20);
    const terms = withDie(natural, [...blow.terms, term("Term.SecondRoll", SECOND_ROLL_BONUS)]);
    strike = total(terms);
    play.show({ key: "Roll.bypass", data: { who: who({ id: blow.attacker }), total: strike }, terms });
  }
  locationDamage.skipsArmor = natural === 20 || strike >= rating;
  const key = locationDamage.skipsArmor ? "Line.ReachesRating" : "Line.ShortOfRating";
  play.show({ key, data: { strike, rating }, privateTo: victim.id });
}

export const ratingRules: RuleSet = {
  id: "ratingAsNumber",
  when: (options) => ratingAsNumber.of(options) && armorRating.of(options),
  options: [ratingAsNumber],
  protection: [{ id: "lf-ratingAsNumber", stage: "rating", wrap: "armorRating", run: testArmorRating }],
};
