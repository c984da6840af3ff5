import type { Attack } from "../../attack/attack-context.ts";
import { isOnTarget } from "../../attack/strike.ts";
import { hasTag } from "../../attack/tags.ts";
import { parseDice } from "../../dice/parse.ts";
import { toggleOption } from "../../engine/options.ts";
import type { RuleSet } from "../../engine/rule-set.ts";
import { blastCentre } from "../../shooting/explosives.ts";
import { firesInPatterns } from "./options.ts";
import { gunInHand, spreadIn } from "./weapon-kinds.ts";

export const blastsByDamage = toggleOption({ id: "blastsByDamage", group: "hitLocations", shown: firesInPatterns });

const INNER_RING = 20;
const STEP = { damage: 40, feet: 5 };
const OUTER_PERCENT = 50;

/** In feet: 20 for the first 40 points of damage or less, and 5 more for each full 40 after that. */
export function blastRadius(damage: number): number {
  return INNER_RING + STEP.feet * Math.max(0, Math.floor(damage / STEP.damage) - 1);
}

/** A high-explosive or concussion weapon has a blast even when its profile lists no radius. */
function ensureBlastRadius(attack: Attack): void {
  const spread = gunInHand(attack)?.system.pattern.spread;
  if (spread === "highExplosive" || spread === "concussion") attack.blow.notes.blast = INNER_RING;
}

/** The dialog tells whom the blast could catch, so it is given the radius of the highest damage roll. */
function previewWidestBlast({ play, blow }: Attack): void {
  const area = play.form.lenient && spreadIn(blow) === "highExplosive" ? play.report.areas[0] : undefined;
  if (area && blow.dice) area.radius = blastRadius(parseDice(blow.dice).max);
}

function sizeBlastByDamage(attack: Attack, catchBystanders: () => void): void {
  const { play, attacker } = attack;
  const [direct] = attack.blows;
  if (!direct || !hasTag(direct, "blast") || spreadIn(direct) !== "highExplosive" || !isOnTarget(direct)) {
    return catchBystanders();
  }
  const { dice, notes } = direct;
  const rolled = play.roll("damage", attacker, dice);
  notes.blast = blastRadius(rolled.value);
  // The damage is already rolled, to find the radius, so the Core step gets the result in place of the dice.
  direct.dice = String(Math.max(1, rolled.value));
  catchBystanders();
  const centre = blastCentre(direct);
  const inner = centre && play.world.within?.(centre, INNER_RING);
  for (const blow of attack.blows) {
    Object.assign(blow, { dice, rolled });
    if (blow === direct) blow.tags.push("noDefence");
    else if (blow.target && inner && !inner.some(({ id }) => id === blow.target)) blow.notes.fringe = OUTER_PERCENT;
  }
}

export const highExplosiveRules: RuleSet = {
  id: "highExplosive",
  when: firesInPatterns,
  options: [blastsByDamage],
  attack: [
    { id: "burstingCharge", stage: "limits", run: ensureBlastRadius },
    { id: "lf-widestBlast", stage: "aim", run: previewWidestBlast },
    { id: "lf-blastByDamage", stage: "area", wrap: "blast", run: sizeBlastByDamage },
  ],
};
