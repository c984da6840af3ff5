import { strengthClass } from "../close-combat/strength.ts";
import { numbersOption, toggleOption, type RuleOptions } from "../engine/options.ts";
import type { RuleSet } from "../engine/rule-set.ts";
import { phrase } from "../message.ts";
import { statOf } from "../fighter.ts";
import { column } from "../numbers.ts";
import type { Derivation } from "../engine/derive.ts";
import { ATTRIBUTES, COMBAT_BONUSES, isOneOf, type Attribute, type Bonus } from "../stats.ts";

const FIRST_HIGH = 16;
const LAST_HIGH = 30;
const HIGH_SCORES = Array.from({ length: 15 }, (_, index) => String(FIRST_HIGH + index));
const STEPS = [1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8];

export interface ChartRow {
  attribute: Attribute;
  bonuses: Bonus[];
  /** For scores 1 to 7. */
  low?: number[];
  /** For scores 16 to 30. */
  high?: ReturnType<typeof numbersOption>;
  /** What is added for the points above 30. */
  beyond?(points: number): number;
}

function chart(name: string, values: number[]) {
  return numbersOption({ id: `chart-${name}`, group: "attributeChart" }, HIGH_SCORES, values, { order: "level" });
}

export const ATTRIBUTE_CHART: ChartRow[] = [
  {
    attribute: "iq",
    bonuses: ["skills"],
    low: [-9, -8, -7, -6, -5, -4, -3],
    high: chart("iq", [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16]),
  },
  {
    attribute: "me",
    bonuses: ["psionics", "insanity", "mindControl", "possession"],
    low: [-5, -4, -4, -3, -3, -2, -1],
    high: chart("me", STEPS),
  },
  {
    attribute: "ma",
    bonuses: ["trust"],
    low: [-50, -43, -36, -29, -23, -15, -9],
    high: chart("ma", [40, 45, 50, 55, 60, 65, 70, 75, 80, 84, 88, 92, 94, 96, 97]),
  },
  {
    attribute: "ps",
    bonuses: ["damage"],
    low: [-9, -8, -7, -6, -5, -4, -3],
    high: chart("ps", [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]),
    beyond: (points) => points,
  },
  {
    attribute: "pp",
    bonuses: ["strike", "parry", "dodge"],
    low: [-5, -5, -4, -4, -3, -2, -1],
    high: chart("pp", STEPS),
  },
  { attribute: "pp", bonuses: ["initiative"], beyond: (points) => Math.floor(points / 3) },
  {
    attribute: "pe",
    bonuses: ["magic", "poison", "disease", "pain"],
    low: [-5, -5, -4, -4, -3, -2, -1],
    high: chart("pe", STEPS),
  },
  {
    attribute: "pe",
    bonuses: ["coma"],
    low: [-16, -14, -12, -10, -8, -6, -4],
    high: chart("coma", [4, 5, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30]),
    beyond: (points) => points,
  },
  {
    attribute: "pb",
    bonuses: ["charm"],
    high: chart("pb", [30, 35, 40, 45, 50, 55, 60, 65, 70, 75, 80, 83, 86, 90, 92]),
  },
  { attribute: "pb", bonuses: ["provoke"], low: [17, 15, 13, 10, 9, 7, 3] },
];

const LIMITS: Record<Attribute, number> = { iq: 70, me: 70, ma: 70, ps: 50, pp: 45, pe: 100, pb: 40, spd: 150 };
const SUPERNATURAL_LIMITS: Record<Attribute, number> = { ...LIMITS, ps: 100, spd: 500 };

export const lowAttributes = toggleOption({ id: "lowAttributes", group: "characters" });
export const attributeLimits = toggleOption({ id: "attributeLimits", group: "characters" });

export function chartBonus(row: ChartRow, score: number, options: RuleOptions): number {
  if (score <= 7) return row.low && lowAttributes.of(options) ? column(row.low, score) : 0;
  if (score < FIRST_HIGH) return 0;
  const listed = row.high ? column(row.high.of(options), score - FIRST_HIGH + 1) : 0;
  return listed + (score > LAST_HIGH ? (row.beyond?.(score - LAST_HIGH) ?? 0) : 0);
}

/** Adds the attribute chart's bonuses, as `bonusFor` reads them. An NPC's combat totals already include them. */
export function addAttributeBonuses(
  { fighter, flat, options, add }: Derivation,
  bonusFor: typeof chartBonus = chartBonus,
): void {
  const areTotals = flat && !(fighter.type === "npc" && fighter.system.addsAttributes);
  for (const row of ATTRIBUTE_CHART) {
    const score = statOf(fighter, row.attribute);
    const value = bonusFor(row, score, options);
    if (!value) continue;
    const label = phrase("Term.Attribute", { attribute: phrase(`Stat.${row.attribute}`), score });
    for (const bonus of row.bonuses) {
      const printed = areTotals && (isOneOf(COMBAT_BONUSES, bonus) || fighter.system.bonuses[bonus] !== 0);
      if (!printed) add(bonus, label, value);
    }
  }
}

function capAttributes({ fighter, add }: Derivation): void {
  if (fighter.type === "machine") return;
  const limits = strengthClass(fighter) === "supernatural" ? SUPERNATURAL_LIMITS : LIMITS;
  for (const attribute of ATTRIBUTES) {
    const excess = statOf(fighter, attribute) - limits[attribute];
    if (excess > 0) add(attribute, phrase("Term.Limit", { limit: limits[attribute] }), -excess);
  }
}

export const attributeRules: RuleSet = {
  id: "attributes",
  options: [lowAttributes, attributeLimits, ...ATTRIBUTE_CHART.flatMap(({ high }) => high ?? [])],
  derive: [
    { id: "attributeLimits", stage: "limits", when: attributeLimits.of, run: capAttributes },
    { id: "attributeBonuses", stage: "attributes", run: (derivation) => addAttributeBonuses(derivation) },
  ],
};
