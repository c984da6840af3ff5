import { addAttributeBonuses, chartBonus, type ChartRow } from "../../character/attributes.ts";
import { parseDice } from "../../dice/parse.ts";
import type { Derivation } from "../../engine/derive.ts";
import { numberOption, toggleOption, type RuleOptions } from "../../engine/options.ts";
import type { RuleSet } from "../../engine/rule-set.ts";
import { hasKey, phrase, term, total, type Term } from "../../message.ts";
import { itemsOf, statOf, termsOf, type ActorData, type ItemType } from "../../fighter.ts";
import { BASE_ATTRIBUTES, type BaseAttribute } from "./fields.ts";
import { attributeScale, onMercuryScale, SCALE_SHIFT, toMercuryScale } from "./options.ts";

const optionInfo = { group: "mercuryAttributes", shown: onMercuryScale };
export const humanCap = numberOption({ id: "humanCap", ...optionInfo }, 20, 1, 100);
export const trainingAugments = toggleOption({ id: "trainingAugments", ...optionInfo }, false);

export const HIGHEST_SCORE = 100;
const LAST_LINEAR = 50;
const AVERAGE = { from: 10, to: 11 };
const LOW_SHIFT = 2;
const LAST_CHARTED = 30;
const HUMAN_DICE_MAX = 18;

function mercuryBonus(row: ChartRow, score: number, options: RuleOptions): number {
  if (score > AVERAGE.to) return chartBonus(row, Math.min(LAST_CHARTED, score + SCALE_SHIFT), options);
  return score < AVERAGE.from ? chartBonus(row, Math.max(1, score - LOW_SHIFT), options) : 0;
}

/** The scale is linear up to 50, and each point above that doubles the attribute. This counts the doublings. */
export function doublings(score: number): number {
  return Math.max(0, score - LAST_LINEAR);
}

function linear(score: number): number {
  return Math.min(score, LAST_LINEAR) * 2 ** doublings(score);
}

/** A race's cap is the human cap, plus the amount by which its best roll differs from 18. */
function racialCap(actor: ActorData, attribute: BaseAttribute, options: RuleOptions): number {
  const dice = itemsOf(actor, "race")[0]?.system.attributes[attribute];
  const cap = humanCap.of(options) + (dice ? parseDice(dice).max - HUMAN_DICE_MAX : 0);
  return Math.min(HIGHEST_SCORE, Math.max(1, cap));
}

/** A test for natural terms: the base score and items of the given types, as opposed to implants, classes and magic. */
function naturalIn(actor: ActorData, types: readonly ItemType[]): (term: Term) => boolean {
  return (each) =>
    hasKey(each, "Term.Base") || actor.items.some(({ name, type }) => name === each.label && types.includes(type));
}

function applyCaps({ fighter, options, add }: Derivation): void {
  const isNatural = naturalIn(fighter, trainingAugments.of(options) ? ["race"] : ["race", "skill", "style"]);
  for (const attribute of BASE_ATTRIBUTES) {
    const holdTo = (limit: number, score: number) =>
      add(attribute, phrase("Term.Limit", { limit }), Math.min(0, limit - score));
    // An NPC's printed score already says whether it is augmented.
    if (fighter.type === "character") {
      const cap = fighter.system.naturalCaps[attribute] ?? racialCap(fighter, attribute, options);
      holdTo(cap, total(termsOf(fighter, attribute).filter(isNatural)));
    }
    holdTo(HIGHEST_SCORE, statOf(fighter, attribute));
  }
}

/** Speed is the mean of P.S., P.E. and P.P., except for a machine or an implant that sets Speed outright. */
function deriveSpeed({ fighter }: Derivation): void {
  const terms = termsOf(fighter, "spd");
  const replaced = terms.length > 0 && !terms.some((each) => hasKey(each, "Term.Base"));
  if (fighter.type === "machine" || (replaced && fighter.system.attributes.spd > 0)) return;
  const mean = Math.round((statOf(fighter, "ps") + statOf(fighter, "pe") + statOf(fighter, "pp")) / 3);
  const isNatural = naturalIn(fighter, ["race", "skill", "style"]);
  fighter.derived.stats.spd = [term("Term.DerivedSpeed", mean), ...terms.filter((each) => !isNatural(each))];
}

export const scaleRules: RuleSet = {
  id: "mercuryScale",
  when: onMercuryScale,
  options: [attributeScale, humanCap, trainingAugments],
  attributeScales: [{ id: "lf-mercury", convert: toMercuryScale, linear, derived: ["spd"] }],
  derive: [
    { id: "naturalCaps", stage: "limits", replaces: ["attributeLimits"], run: applyCaps },
    { id: "derivedSpeed", stage: "limits", run: deriveSpeed },
    {
      id: "attributeBonuses",
      override: true,
      stage: "attributes",
      run: (derivation) => addAttributeBonuses(derivation, mercuryBonus),
    },
  ],
};
