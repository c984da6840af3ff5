import type { Attack } from "../../attack/attack-context.ts";
import type { Strike } from "../../attack/strike.ts";
import { aimAtLocation, canAimAtLocation } from "../../attack/called.ts";
import { hasTag } from "../../attack/tags.ts";
import { toggleOption } from "../../engine/options.ts";
import type { RuleSet } from "../../engine/rule-set.ts";
import { phrase } from "../../message.ts";
import { convertScale, points, type Damage } from "../../protection/damage.ts";
import { evenParts, resized, sumOf, worstOnly, type Share } from "../../protection/shares.ts";
import { CHART_OPTIONS, chartFor, locationName, rollAmongLocations, actualLocation, type Chart } from "./charts.ts";
import type { Spread } from "./fields.ts";
import { locationRoll } from "./options.ts";
import { heldByForcefields, isOnePool } from "./one-pool.ts";
import { LAYOUTS, REPEATING, type Impact, type Start } from "./spreads.ts";
import { weaponSkillRank, spreadIn } from "./weapon-kinds.ts";
import { isShip } from "./spacecraft.ts";

const locationShift = toggleOption({ id: "locationShift", group: "hitLocations", shown: locationRoll.of }, false);
export const freeCalls = toggleOption({ id: "freeCalls", group: "hitLocations" }, false);

const POINTS_PER_SHIFT = 4;
/** However many rounds or missiles hit, no more locations are rolled than this. */
const MOST_ROLLS = 40;

/** With location rolls, an uncalled hit may land anywhere, so aiming at the main body is a called shot. */
function callMainBody(attack: Attack): void {
  const { play, blow } = attack;
  if (hasTag(blow, "called") || !canAimAtLocation(attack)) return;
  const called = play.form.toggle("callBody", false, blow.ranged ? {} : { fold: "more" });
  if (called) aimAtLocation(attack, "body", phrase("Location.body"));
}

function waiveCalledNumber({ shot, blow }: Attack): void {
  if (hasTag(blow, "called")) blow.needs = shot?.mode.needs ?? 0;
}

function offerShift({ play, attacker, item, blow }: Attack): void {
  const most = Math.floor(weaponSkillRank(attacker, item) / POINTS_PER_SHIFT);
  if (!most || hasTag(blow, "called") || hasTag(blow, "blast") || !blow.dice) return;
  if (play.form.toggle("shiftLocation", true, { remember: true })) blow.notes.shift = most;
}

/** Returns a function that gives each hit's location: the called one first, if any, and a rolled one after that. */
function locationRoller(damage: Damage, blow: Strike, chart: Chart): () => Start {
  const { play, victim } = damage;
  const by = { id: blow.attacker };
  const aimed = !hasTag(damage, "splash") && (hasTag(damage, "called") || hasTag(damage, "deadly"));
  let called = aimed || damage.location !== "body" ? actualLocation(victim, damage.location) : undefined;
  return () => {
    if (called !== undefined) {
      const location = called;
      const faces = chart.flatMap((row, index) => (row.includes(location) ? index + 1 : []));
      called = undefined;
      return { location, face: faces[Math.floor((faces.length - 1) / 2)] };
    }
    const roll = play.die("location", by, 10);
    const face = Math.max(1, roll - (blow.notes.shift ?? 0));
    const location = rollAmongLocations(play, by, chart[face - 1]);
    const data = { roll, face, location: locationName(victim, location) };
    play.say(face === roll ? "Line.LocationRoll" : "Line.LocationShifted", data);
    return { location, face };
  };
}

/** Divides the damage before any spread applies: per missile, per location of automatic fire, or not at all. */
function divideDamage({ amount, landing }: Damage, blow: Strike, spread: Spread, whole: boolean): number[] {
  const volley = hasTag(blow, "volley");
  const requested = volley ? blow.rounds : whole ? 1 : (blow.notes.locations ?? 1);
  if (spread === "highExplosive") return [amount];
  const count = Math.max(1, Math.min(requested, landing?.hits ?? 1, amount, MOST_ROLLS));
  // Automatic fire drops the remainder of the division.
  return volley ? evenParts(amount, count) : evenParts(amount - (amount % count), count);
}

/** Adds up the shares that fall on one location. Those of two hits that each overlap stay apart. */
function mergeByLocation({ victim }: Damage, shares: Share[], hits?: number): Share[] {
  const merged: Share[] = [];
  for (const share of shares) {
    if (share.amount <= 0) continue;
    const location = actualLocation(victim, share.location);
    const same = merged.find((each) => each.location === location && each.overlap === share.overlap);
    if (!same) merged.push({ ...share, location, hits: hits ?? share.hits });
    else {
      same.amount += share.amount;
      same.hits = hits ?? (same.hits ?? 0) + (share.hits ?? 0);
    }
  }
  return merged;
}

/** Lays out each hit in turn. What a forcefield takes of one is not repeated, and goes with its first share. */
function layOut(impact: Omit<Impact, "amount">, spread: Spread, amounts: number[]): Share[] {
  const { damage } = impact;
  const hits = evenParts(damage.landing?.hits ?? 1, amounts.length);
  const unit = convertScale(1, damage.scale, "sdc", damage.play.book.options);
  let shield = REPEATING.includes(spread) ? heldByForcefields(damage) : 0;
  const shares = amounts.flatMap((amount, index) => {
    const stopped = Math.min(amount * unit, shield);
    const held = Math.floor(stopped / unit);
    shield -= stopped;
    const spreadOut = LAYOUTS[spread]({ ...impact, amount: amount - held });
    const overlap = spreadOut[0]?.overlap;
    if (overlap && stopped % unit)
      Object.assign(overlap, { most: overlap.most * unit - (stopped % unit), scale: "sdc" });
    const kept = isOnePool(damage)
      ? worstOnly(spreadOut).map((share) => ({ ...share, overlap: undefined }))
      : spreadOut;
    if (kept[0]) kept[0].amount += held;
    return mergeByLocation(damage, kept, hits[index]);
  });
  return mergeByLocation(damage, shares);
}

function reportLocations(damage: Damage, spread: Spread): void {
  const { play, victim, shares, scale, lead = phrase("Outcome.Hit") } = damage;
  const [first] = shares;
  if (!first) return;
  damage.location = first.location;
  if (shares.length === 1) {
    damage.lead = phrase("Outcome.AtLocation", { lead, location: locationName(victim, first.location) });
    return;
  }
  damage.lead = phrase("Outcome.AtLocations", { lead, count: shares.length });
  const repeats = spread !== "mine" && REPEATING.includes(spread);
  if (spread !== "single" && !(repeats && isOnePool(damage))) play.say(`Line.Spread.${spread}`);
  for (const { location, amount } of shares) {
    play.say("Line.Share", { location: locationName(victim, location), points: points(amount, scale) });
  }
}

/** Decides which locations take a strike's damage. A ship is too large for any spread to reach a second one. */
function assignLocations(damage: Damage): void {
  const { play, victim, landing } = damage;
  if (!landing || damage.amount <= 0) return;
  const { blow } = landing;
  const ship = isShip(victim, play.book.options);
  const pattern = ship ? "single" : (spreadIn(damage) ?? "single");
  const spread = hasTag(damage, "splash") && pattern !== "highExplosive" && pattern !== "mine" ? "single" : pattern;
  const chart = chartFor(victim, play.book.options);
  const impact = { damage, by: { id: blow.attacker }, chart, start: locationRoller(damage, blow, chart) };
  const shares = layOut(impact, spread, divideDamage(damage, blow, spread, ship));
  const exact = !damage.typed || sumOf(shares) === damage.amount;
  damage.shares = exact ? shares : resized(shares, damage.amount).filter(({ amount }) => amount > 0);
  damage.amount = Math.min(damage.amount, sumOf(damage.shares));
  reportLocations(damage, spread);
}

export const locationRollRules: RuleSet = {
  id: "hitChart",
  options: [locationRoll, locationShift, freeCalls, ...CHART_OPTIONS],
  attack: [
    { id: "callMainBody", stage: "aim", when: locationRoll.of, run: callMainBody },
    { id: "freeCall", stage: "aim", when: freeCalls.of, run: waiveCalledNumber },
    {
      id: "locationShift",
      stage: "aim",
      when: (options) => locationRoll.of(options) && locationShift.of(options),
      run: offerShift,
    },
  ],
  damage: [{ id: "hitChart", stage: "locations", when: locationRoll.of, run: assignLocations }],
};
