/** What Spd and P.S. come to in feet and pounds. */
import { scaledScore } from "../character/attribute-scale.ts";
import { strengthClass } from "../close-combat/strength.ts";
import { numbersOption } from "../engine/options.ts";
import type { Rulebook } from "../engine/rule-set.ts";
import { statOf, type Fighter } from "../fighter.ts";
import { MELEES_IN } from "../time.ts";

/** The feet run in a melee for each point of Spd. */
export const FEET_PER_SPEED = 15;
const FEET_A_MILE = 5280;

/** A run, in feet for a melee and for one of its actions, and in miles an hour. */
export function paceOf(fighter: Fighter, feetPerSpeed = FEET_PER_SPEED) {
  const melee = Math.max(0, statOf(fighter, "spd")) * feetPerSpeed;
  const action = Math.floor(melee / Math.max(1, statOf(fighter, "actions")));
  return { melee, action, mph: Math.round((melee * MELEES_IN.hour * 10) / FEET_A_MILE) / 10 };
}

const BUILDS = ["ordinary", "strong", "augmented", "robotic", "supernatural"] as const;
/** The classic P.S. from which an ordinary person counts as strong. */
const STRONG = 17;
const LIFTED = 2;

export const carrying = numbersOption(
  { id: "lf-carrying", group: "characters", ours: true },
  BUILDS.map((build) => `Carrying.${build}`),
  [10, 20, 25, 30, 50],
  { min: 0, max: 10_000 },
);

/** The pounds that a fighter can carry and lift. Another scale of attributes has no classes of strength. */
export function capacityOf(book: Rulebook, fighter: Fighter) {
  const [scale] = book.attributeScales;
  const score = Math.max(0, statOf(fighter, "ps"));
  const kind = scale ? "ordinary" : strengthClass(fighter);
  const build = kind === "ordinary" && score >= scaledScore(book, STRONG) ? "strong" : kind;
  const carry = (scale?.linear?.(score) ?? score) * (carrying.of(book.options)[BUILDS.indexOf(build)] ?? 0);
  return { carry, lift: carry * LIFTED };
}
