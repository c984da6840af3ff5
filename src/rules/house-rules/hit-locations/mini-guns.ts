import type { Attack } from "../../attack/attack-context.ts";
import { isOnTarget, type Strike } from "../../attack/strike.ts";
import { hasTag } from "../../attack/tags.ts";
import { scaledScore } from "../../character/attribute-scale.ts";
import { copy } from "../../engine/changes.ts";
import { numberOption } from "../../engine/options.ts";
import type { RuleSet } from "../../engine/rule-set.ts";
import type { Target, Point } from "../../engine/world.ts";
import { term } from "../../message.ts";
import { statOf } from "../../fighter.ts";
import { machineAround } from "../../machines/crew.ts";
import { countHits } from "../../shooting/hits.ts";
import { firesInPatterns } from "./options.ts";
import { gunInHand, weaponSkillRank, spreadIn } from "./weapon-kinds.ts";

const optionInfo = { group: "hitLocations", ours: true, shown: firesInPatterns };
const miniGunPenalty = numberOption({ id: "miniGunPenalty", ...optionInfo }, 6, 0, 20);
const coneAngle = numberOption({ id: "coneAngle", ...optionInfo }, 30, 1, 180);

const BONUS_PER_POINT = 2;
const MOST_TARGETS = 10;
/** How far the cone of a gun with no listed range is followed, in feet. */
const UNLISTED_RANGE = 2000;

/** The targets in the cone behind the nearest one, passed from the `means` stage to the `area` stage. */
const targetsBehind = new WeakMap<Attack, Target[]>();

/** Marks a mini-gun attack as an area before the fire mode is chosen, so that it cannot also be a spray. */
function markAsArea(attack: Attack): void {
  if (gunInHand(attack)?.system.pattern.spread === "miniGun" && !attack.counter) attack.area = true;
}

function degreesApart(origin: Point, first: Point, second: Point): number {
  const bearing = ({ x, y }: Point) => (Math.atan2(y - origin.y, x - origin.x) * 180) / Math.PI;
  const apart = Math.abs(bearing(first) - bearing(second));
  return Math.min(apart, 360 - apart);
}

/** The targets in the cone. Several chosen targets are used as they are; with one, the scene supplies the rest. */
function targetsInCone({ play, command: { origin }, attacker, aims, blow }: Attack): Target[] {
  const [first] = aims;
  const toward = aims.length === 1 ? first?.at : undefined;
  if (!origin || !toward || !play.world.within || !play.form.toggle("wholeCone", true)) return aims;
  const half = coneAngle.of(play.book.options) / 2;
  const exposed = (id: string) => {
    const actor = play.world.actor(id);
    // The vehicle that the gun is on, and those aboard it, are at the muzzle and not in front of it.
    const [ride, own] = [
      actor && machineAround(actor, play.world.actor),
      attacker.system.aboard.machine || attacker.id,
    ];
    return actor && !ride?.system.enclosed && (ride ?? actor).id !== own;
  };
  const others = play.world
    .within(origin, (blow.notes.range ?? 0) || UNLISTED_RANGE)
    .filter(({ id, at }) => id !== attacker.id && id !== first?.id && at && degreesApart(origin, toward, at) <= half);
  return [...aims, ...others.filter(({ id }) => exposed(id))];
}

function aimCone(attack: Attack): void {
  const { play, attacker, shot, blow } = attack;
  if (!shot || spreadIn(blow) !== "miniGun") return;
  const { options } = play.book;
  const able = statOf(attacker, "ps") >= scaledScore(play.book, shot.gun.system.pattern.strength);
  if (able) blow.terms.push(term("Term.MiniGunSkill", BONUS_PER_POINT * weaponSkillRank(attacker, shot.gun)));
  else blow.terms.push(term("Term.TooWeak", -miniGunPenalty.of(options)));
  if (!attack.area || hasTag(blow, "blast")) return;
  const nearestFirst = targetsInCone(attack).toSorted((first, second) => (first.feet ?? 0) - (second.feet ?? 0));
  attack.aims = nearestFirst.slice(0, 1);
  targetsBehind.set(attack, nearestFirst.slice(1, MOST_TARGETS));
}

/** The burst's hits are counted before it lands, because every target takes a share of the same damage. */
function countBurstHits({ play, attacker }: Attack, blow: Strike): number {
  const unlanded = { total: 0, onTarget: true, critical: false, share: 1, amount: 0 };
  const landing = { ...unlanded, play, blow, attacker, target: undefined, hits: blow.rounds };
  countHits(landing);
  return landing.hits;
}

function fillCone(attack: Attack): void {
  const { play, attacker, blows } = attack;
  const [primary] = blows;
  const others = targetsBehind.get(attack) ?? [];
  if (!primary || !others.length || !isOnTarget(primary)) return;
  primary.hits = countBurstHits(attack, primary);
  primary.rolled = play.roll("damage", attacker, primary.dice);
  for (const { id, feet = primary.feet } of others) {
    const blow = { ...copy(primary), target: id, feet: Math.round(feet), dodgeTerms: [] };
    blow.tags.push("certain");
    blow.notes.fringe = 10 * play.die("cone", attacker, 10);
    blows.push(blow);
  }
}

export const miniGunRules: RuleSet = {
  id: "miniGuns",
  when: firesInPatterns,
  options: [miniGunPenalty, coneAngle],
  attack: [
    { id: "miniGunArea", stage: "limits", run: markAsArea },
    { id: "miniGun", stage: "means", run: aimCone },
    { id: "cone", stage: "area", run: fillCone },
  ],
};
