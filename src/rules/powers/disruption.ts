import { requireNumber, requireWhole } from "../arguments.ts";
import { hasTag } from "../attack/tags.ts";
import { ATTRIBUTE_CHART, chartBonus } from "../character/attributes.ts";
import { helplessCondition } from "../character/conditions.ts";
import { toggleOption } from "../engine/options.ts";
import type { Play } from "../engine/play.ts";
import type { RuleSet } from "../engine/rule-set.ts";
import { isFromAttribute, nonZero, term, who } from "../message.ts";
import { statOf, termsOf, type Fighter } from "../fighter.ts";
import { clamp } from "../numbers.ts";
import type { Damage } from "../protection/damage.ts";
import { HIGHEST_LEVEL } from "../shapes/common.ts";
import { isMagic } from "./caster.ts";
import { losePower, powerBeingCast } from "./concentration.ts";

export const disruption = toggleOption({ id: "disruption", group: "powers" });

const LAST_WHOLE_RATE = 10;
const VETERAN_RATE = 0.5;

/** Quick spells on their way to a target, which only a simultaneous strike can still spoil. */
export const spellsInFlight = new WeakMap<Fighter, { disrupted: boolean }>();

function ratePerPoint(level: number, meBonus: number): number {
  const rate = level > LAST_WHOLE_RATE ? VETERAN_RATE : LAST_WHOLE_RATE + 1 - level;
  return Math.max(0, rate - meBonus / 2);
}

/** The percent chance, 0 to 100, that damage spoils a spell. `damage` includes what penetrated armour. */
export function disruptionChance(damage: number, level: number, meBonus: number): number {
  requireNumber("damage", damage);
  requireWhole("casterLevel", level, 1, HIGHEST_LEVEL);
  requireNumber("meBonus", meBonus);
  return clamp(damage * ratePerPoint(level, meBonus), 0, 100);
}

/** The M.E. bonus to save against psionics. An NPC's listed total does not show it, so the chart is read instead. */
function meBonusOf(play: Play, caster: Fighter): number {
  const own = termsOf(caster, "psionics").find(isFromAttribute);
  const row = ATTRIBUTE_CHART.find(({ attribute }) => attribute === "me");
  return own?.value ?? (row ? chartBonus(row, statOf(caster, "me"), play.book.options) : 0);
}

function disrupts({ play, victim, felt: amount, penetrated }: Damage): boolean {
  const [{ level }, meBonus] = [victim.system, meBonusOf(play, victim)];
  const percent = disruptionChance(amount + penetrated, level, meBonus);
  play.show({
    key: "Line.Disruption",
    data: { who: who(victim), points: amount + penetrated, rate: ratePerPoint(level, meBonus), percent },
    terms: nonZero([term("Term.DamageDealt", amount), term("Term.Penetration", penetrated)]),
    privateTo: victim.id,
  });
  return play.chance("disruption", victim, percent);
}

function testConcentration(damage: Damage): void {
  const { play, victim, felt, penetrated, landing } = damage;
  // A harmless hit on the caster's own hide still counts, as the house rules' example of the titan has it.
  if (felt + penetrated <= 0) return;
  const quick = landing && hasTag(landing.blow, "simultaneous") ? spellsInFlight.get(victim) : undefined;
  if (quick) quick.disrupted ||= helplessCondition(play.book, victim) !== undefined || disrupts(damage);
  const power = powerBeingCast(victim);
  if (!power || !isMagic(power)) return;
  if (disrupts(damage)) losePower(play, victim, "Outcome.Disrupted");
  else play.conclude("Outcome.KeepsCasting");
}

export const disruptionRules: RuleSet = {
  id: "disruption",
  when: disruption.of,
  options: [disruption],
  damage: [{ id: "disruption", stage: "effects", run: testConcentration }],
};
