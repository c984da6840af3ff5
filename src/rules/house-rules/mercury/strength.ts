import type { Attack } from "../../attack/attack-context.ts";
import { strengthClass } from "../../close-combat/strength.ts";
import type { Command } from "../../engine/command.ts";
import type { Derivation } from "../../engine/derive.ts";
import { numbersOption } from "../../engine/options.ts";
import { rederive } from "../../engine/derive.ts";
import type { Play } from "../../engine/play.ts";
import type { RuleSet } from "../../engine/rule-set.ts";
import { phrase } from "../../message.ts";
import { hasTrait, statOf, termsOf, type Fighter } from "../../fighter.ts";
import { checkComa } from "../../protection/vitals.ts";
import { HEAVY_STRENGTH } from "../../protection/knockdown.ts";
import type { StrengthClass } from "../../stats.ts";
import { BASE_ATTRIBUTES, type BaseAttribute } from "./fields.ts";
import { onMercuryScale, toMercuryScale } from "./options.ts";
import { HIGHEST_SCORE } from "./scale.ts";

const MEGA_DAMAGE_DICE = [
  { punch: "1D4", kick: "1D6" },
  { punch: "1D6", kick: "2D4" },
  { punch: "2D6", kick: "2D8" },
  { punch: "4D6", kick: "4D8" },
  { punch: "1D6x10", kick: "1D8x10" },
];

/** The P.S. from which each row of mega-damage dice applies. */
const megaDamageStrength = numbersOption(
  { id: "mightyBlows", group: "mercuryAttributes", ours: true, shown: onMercuryScale },
  MEGA_DAMAGE_DICE.map((_row, index) => `MightyBlow.${index}`),
  [30, 36, 42, 48, 54],
  { min: 0, order: "rising" },
);

/** Multipliers that convert robotic and supernatural P.S. to the single scale. The robotic one is our own. */
const STRENGTH_FACTORS: Partial<Record<StrengthClass, number>> = { robotic: 1.25, supernatural: 1.5 };

/** The Mercury scale has no classes of strength, so P.S. alone decides whether a strike does mega-damage. */
function setDamageByStrength({ play, attacker, item, blow }: Attack): void {
  const move = item ? undefined : play.book.manoeuvres.find(({ id }) => id === blow.mode);
  if (!move?.limb) return;
  const row = megaDamageStrength.of(play.book.options).findLastIndex((from) => statOf(attacker, "ps") >= from);
  const mighty = MEGA_DAMAGE_DICE[row]?.[move.limb];
  blow.dice = mighty ?? move.dice ?? "";
  blow.scale = mighty ? "md" : "sdc";
  blow.damageTerms = mighty ? [] : [...termsOf(attacker, "damage")];
}

function markHeavy({ fighter }: Derivation): void {
  const heavy = statOf(fighter, "ps") >= toMercuryScale(HEAVY_STRENGTH);
  if (heavy && !hasTrait(fighter, "heavy")) fighter.derived.traits.push("heavy");
}

/** The Mercury score that gives the same bonuses as the actor's classic score. */
function suggestedScore(fighter: Fighter, attribute: BaseAttribute): number {
  const score = fighter.system.attributes[attribute];
  const factor = attribute === "ps" ? STRENGTH_FACTORS[strengthClass(fighter)] : undefined;
  if (factor) return Math.min(HIGHEST_SCORE, Math.round(score * factor));
  return Math.min(HIGHEST_SCORE, toMercuryScale(score));
}

function convertScores(play: Play, command: Command): undefined {
  const fighter = play.fighter(command.actor);
  const { attributes } = fighter.system;
  let count = 0;
  for (const id of BASE_ATTRIBUTES) {
    const [attribute, from] = [phrase(`Stat.${id}`), attributes[id]];
    const label = phrase("Field.ConvertedScore", { attribute, from });
    attributes[id] = play.form.number(id, suggestedScore(fighter, id), { label, max: HIGHEST_SCORE });
    if (attributes[id] === from) continue;
    count += 1;
    play.show({ key: "Line.ScoreConverted", data: { attribute, from, to: attributes[id] }, privateTo: fighter.id });
  }
  play.conclude("Outcome.ScoresConverted", { count });
  rederive(play, fighter);
  checkComa(play, fighter);
}

export const strengthRules: RuleSet = {
  id: "mercuryStrength",
  when: onMercuryScale,
  options: [megaDamageStrength],
  derive: [{ id: "heavyByScore", stage: "totals", run: markHeavy }],
  attack: [{ id: "oneStrength", stage: "means", run: setDamageByStrength }],
  commands: [
    {
      id: "convertScores",
      icon: "fa-solid fa-scale-balanced",
      gmOnly: true,
      offered: (_fighter, item) => !item && [{ minor: true }],
      open: convertScores,
    },
  ],
};
