import type { Attack } from "../../attack/attack-context.ts";
import { stop } from "../../attack/landing.ts";
import type { Landing } from "../../attack/landing-context.ts";
import { isOnTarget, type Strike } from "../../attack/strike.ts";
import { hasTag } from "../../attack/tags.ts";
import { scaledScore } from "../../character/attribute-scale.ts";
import { copy } from "../../engine/changes.ts";
import { numberOption } from "../../engine/options.ts";
import { runSteps } from "../../engine/pipeline.ts";
import type { Play } from "../../engine/play.ts";
import type { RuleSet } from "../../engine/rule-set.ts";
import { feetBetween, type Target, type Point } from "../../engine/world.ts";
import { phrase, term, total } from "../../message.ts";
import { hasCondition, statOf, type Fighter } from "../../fighter.ts";
import { machineAround } from "../../machines/crew.ts";
import { clamp } from "../../numbers.ts";
import { dodgeShots } from "../../shooting/defences.ts";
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

/** The angle between two lines of fire, heights included. It is a right angle for a point at the muzzle. */
function degreesApart(origin: Point, first: Point, second: Point): number {
  const [a, b, across] = [feetBetween(origin, first), feetBetween(origin, second), feetBetween(first, second)];
  const cosine = a && b ? clamp((a * a + b * b - across * across) / (2 * a * b), -1, 1) : 0;
  return (Math.acos(cosine) * 180) / Math.PI;
}

function isBehindCover(play: Play, id: string): boolean {
  const actor = play.world.actor(id);
  const inPlay = play.book.conditions.some((condition) => condition.id === "totalCover");
  return inPlay && actor !== undefined && hasCondition(actor, "totalCover");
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
  const ranged = (other: Target) => ({ ...other, feet: play.world.distance?.(attacker.id, other.id) ?? other.feet });
  return [...aims, ...others.filter(({ id }) => exposed(id) && !isBehindCover(play, id)).map(ranged)];
}

function aimCone(attack: Attack): void {
  const { play, attacker, shot, blow } = attack;
  if (!shot || spreadIn(blow) !== "miniGun") return;
  const { options } = play.book;
  const able = statOf(attacker, "ps") >= scaledScore(play.book, shot.gun.system.pattern.strength);
  if (able) blow.terms.push(term("Term.MiniGunSkill", BONUS_PER_POINT * weaponSkillRank(attacker, shot.gun)));
  else blow.terms.push(term("Term.TooWeak", -miniGunPenalty.of(options)));
  if (!attack.area || hasTag(blow, "blast")) return;
  // Nobody whom the fire cannot reach stands in the way of the rest, unless the gun is aimed at them alone.
  const shielded = ({ id }: Target) => Number(attack.aims.length > 1 && isBehindCover(play, id));
  const nearestFirst = targetsInCone(attack).toSorted(
    (first, second) => shielded(first) - shielded(second) || (first.feet ?? 0) - (second.feet ?? 0),
  );
  attack.aims = nearestFirst.slice(0, 1);
  targetsBehind.set(attack, nearestFirst.slice(1, MOST_TARGETS));
}

/** The start of a strike's landing, for what the whole cone has to know before any of it lands. */
function landingOf(play: Play, blow: Strike, target?: Fighter): Landing {
  const unlanded = { onTarget: true, critical: false, hits: blow.rounds, share: 1, amount: 0 };
  return {
    ...unlanded,
    play,
    blow,
    attacker: play.find(blow.attacker),
    target,
    total: blow.natural + total(blow.terms),
  };
}

/** The cone hits only if its primary target is hit, so that target dodges now. Any other defence waits for its turn. */
function dodgesFirst(play: Play, primary: Strike): boolean {
  if (!dodgeShots.of(play.book.options)) return false;
  const blow = copy(primary);
  blow.tags.push("noParry");
  const landing = landingOf(play, blow, play.find(blow.target));
  runSteps(
    play.book.landing.filter(({ id, stage }) => (stage === "hit" && id !== "hitTest") || stage === "defence"),
    landing,
  );
  primary.tags.push(landing.defence || hasTag(blow, "noDefence") ? "noDefence" : "noDodge");
  if (landing.defendedBy === undefined) return false;
  primary.tags.push("dodged");
  // The target's own part of the card says so.
  play.report.outcome = play.report.outcome.filter(({ key }) => key !== "Outcome.Dodged");
  return true;
}

function fillCone(attack: Attack): void {
  const { play, attacker, blows } = attack;
  const [primary] = blows;
  const others = targetsBehind.get(attack) ?? [];
  if (!primary || !others.length || !isOnTarget(primary)) return;
  const tags = [...primary.tags, "certain" as const];
  if (dodgesFirst(play, primary)) return play.say("Line.ConeDodged");
  // Every target takes a share of the same damage.
  const counting = landingOf(play, primary);
  countHits(counting);
  primary.hits = counting.hits;
  primary.rolled = play.roll("damage", attacker, primary.dice);
  const reach = Math.max(primary.feet, (primary.notes.range ?? 0) || Infinity);
  for (const { id, feet = primary.feet } of others) {
    const blow = { ...copy(primary), target: id, feet: Math.round(feet), tags: [...tags], dodgeTerms: [] };
    if (isBehindCover(play, id)) blow.foiled = phrase("Outcome.Covered");
    else if (blow.feet > reach) blow.foiled = phrase("Outcome.OutOfRange");
    else blow.notes.fringe = 10 * play.die("cone", attacker, 10);
    blows.push(blow);
  }
}

function stopIfDodged(landing: Landing): void {
  if (hasTag(landing.blow, "dodged")) stop(landing, phrase("Outcome.Dodged"));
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
  landing: [{ id: "lf-coneDodged", stage: "defence", run: stopIfDodged }],
};
