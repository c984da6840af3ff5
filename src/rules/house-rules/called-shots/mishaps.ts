import type { Attack } from "../../attack/attack-context.ts";
import type { Landing } from "../../attack/landing-context.ts";
import { hasTag } from "../../attack/tags.ts";
import { drop, isNatural, isWielded } from "../../close-combat/wielding.ts";
import { choicesOf } from "../../engine/form.ts";
import { toggleOption } from "../../engine/options.ts";
import type { RuleSet } from "../../engine/rule-set.ts";
import { phrase, who } from "../../message.ts";
import { isItem, itemById } from "../../fighter.ts";
import { knockDown } from "../../protection/knockdown.ts";
import { loseActions } from "../../round/actions.ts";
import { isFirearm } from "../../shooting/guns.ts";
import { setFault } from "../../shooting/heat.ts";

export const naturalMisses = toggleOption({ id: "naturalMisses", group: "calledShots" }, false);

const HIGHEST_MISS = 3;
const WEAPON_FAILURES = ["Outcome.Fault", "Outcome.CookOff"];

function flagNaturalMisses({ blows }: Attack): void {
  for (const blow of blows) {
    if (blow.natural > HIGHEST_MISS || blow.foiled || hasTag(blow, "certain")) continue;
    blow.foiled = phrase("Outcome.NaturalMiss", { roll: blow.notes.percentile ?? blow.natural });
    blow.tags.push("naturalMiss");
  }
}

/** An attack has one mishap at most, and a failure of the weapon itself comes first. */
function flagMishap({ play, blows }: Attack): void {
  if (play.report.outcome.some(({ key }) => WEAPON_FAILURES.includes(key))) return;
  blows.find((blow) => blow.natural === 1 && !hasTag(blow, "certain"))?.tags.push("mishap");
}

function askForMishap({ play, blow, attacker }: Landing): void {
  if (!attacker || !hasTag(blow, "mishap")) return;
  const item = itemById(attacker, blow.item);
  const held = isWielded(item) && !isNatural(item) && attacker.type !== "machine" && !item.system.dropped;
  const jams = isItem(item, "gun") && isFirearm(item.system) && play.book.commands.some(({ id }) => id === "repair");
  const mishap = play.choose({
    purpose: "mishap",
    by: "",
    prompt: phrase("Prompt.Mishap", { who: who(attacker) }),
    choices: choicesOf("Mishap", ["told", "action", "fall", ...(held ? ["drop"] : []), ...(jams ? ["jam"] : [])]),
    fallback: "told",
  });
  play.conclude(`Outcome.Mishap.${mishap === "action" || mishap === "fall" ? mishap : "told"}`, { who: who(attacker) });
  if (mishap === "action") loseActions(attacker, 1);
  if (mishap === "fall") knockDown(play, attacker);
  if (mishap === "drop" && held) drop(play, attacker, item);
  if (mishap === "jam" && jams) setFault(play, item, "jammed");
}

export const mishapRules: RuleSet = {
  id: "naturalMisses",
  when: naturalMisses.of,
  options: [naturalMisses],
  attack: [
    { id: "naturalMiss", stage: "roll", after: "strikeRoll", run: flagNaturalMisses },
    { id: "mishap", stage: "heat", run: flagMishap },
  ],
  landing: [{ id: "mishap", stage: "effects", always: true, run: askForMishap }],
};
