/** The armour in a hit's way, from the outside in: `over` layers, the suit, what is under it, and a part's own points. */
import { hasTag } from "../attack/tags.ts";
import { allLayers, type Layer } from "../effects/layers.ts";
import { runSteps } from "../engine/pipeline.ts";
import type { RuleSet } from "../engine/rule-set.ts";
import type { Fighter } from "../fighter.ts";
import { isMachine } from "../machines/crew.ts";
import { phrase } from "../message.ts";
import { armorRating, armorStops, plateOf, wearsParts, wornArmor, type Plate } from "./armor.ts";
import { fleshScale, leakInto } from "./body.ts";
import { amountIn, keyOf, kindsOf, noteLoss, originOf, soak, type Damage, type LocationDamage } from "./damage.ts";
import { countAsHitPoints, holdsAgainst, meetBodyRows, meetRowsOf } from "./immunities.ts";
import { spareSuits, wornUnder } from "./suits.ts";

/** Where a hit is going, and what it passes by. */
export type Path = Pick<Damage, "victim" | "location" | "tags">;

/** The steps that deal with one piece of armour. They run for the suit in their places, and again for each layer. */
const FOR_EACH_PLATE = ["resistance", "penetration", "armor"];

/** The layers at one place that cover a location against some kinds of damage, even if they are spent. */
export function layersOver({ victim, location }: Path, place: Layer["place"], kinds: readonly string[]): Layer[] {
  return allLayers(victim, place).filter(
    ({ active: { row } }) => (row.location === "all" || row.location === location) && holdsAgainst(row, kinds),
  );
}

/** Every plate on a path in order, even those that are spent. */
export function platesOn(path: Path, kinds: readonly string[]): Plate[] {
  const { victim, location } = path;
  const layers = (place: "over" | "under" | "body") =>
    layersOver(path, place, kinds).map((layer): Plate => {
      const { name, scale, source, active } = layer;
      return { name, scale, source, place, pool: layer, whole: active.row.location === "all", rating: 0 };
    });
  if (hasTag(path, "bypassArmor")) return layers("body");
  const suits = [wornArmor(victim) ?? [], wornUnder(victim)].flat().map((armor) => plateOf(armor, location));
  return [...layers("over"), ...suits, ...layers("under"), ...layers("body")];
}

export function stands({ pool }: Plate): boolean {
  return pool.value > 0;
}

/** Whether any layer, or any armour under the suit, has points of its own for one part of the body. */
export function hasLayersByPart(victim: Fighter, armored = true): boolean {
  const counts = ({ place }: Layer) => armored || place === "body";
  const byPart = allLayers(victim).some((each) => each.value && each.active.row.location !== "all" && counts(each));
  return byPart || (armored && wornUnder(victim).some((armor) => wearsParts(victim, armor)));
}

/** The plates that this hit meets. It may have found a gap in the suit, or in what is worn under that. */
function platesMet(locationDamage: LocationDamage): Plate[] {
  const { play, victim, location, damage, skipsArmor } = locationDamage;
  if (!victim.derived.rows.length && !wornUnder(victim).length) return [];
  const gaps = armorRating.of(play.book.options) && originOf(damage).scale === "sdc";
  const isMissed = ({ place, rating }: Plate) =>
    place === "suit" ? skipsArmor : gaps && rating > 0 && (damage.strike ?? 0) > rating;
  return platesOn({ victim, location, tags: damage.tags }, kindsOf(damage)).filter((plate) => !isMissed(plate));
}

/** The layers of armour, besides the suit, that still stand in a hit's way. */
export function layersMet(locationDamage: LocationDamage): Plate[] {
  return platesMet(locationDamage).filter((plate) => plate.place !== "suit" && stands(plate));
}

/** One pool over several parts pays once for the points that a blast repeats at them, and never more than the hit. */
function coverRepeats(locationDamage: LocationDamage, { pool, scale }: Plate): void {
  const { play, damage, share, factor = 1 } = locationDamage;
  const { overlap } = share;
  const paid = (overlap && damage.paid?.get(overlap)?.get(keyOf(pool))) ?? 0;
  if (!overlap || !factor || !(paid || pool.value)) return;
  const incoming = amountIn(locationDamage, scale);
  const most = Math.ceil(amountIn({ play, damage, amount: overlap.most, scale: overlap.scale }, scale) * factor);
  const amount = Math.max(0, Math.min(incoming, most) - paid);
  if (amount === incoming) return;
  damage.dealt -= amountIn({ play, damage, amount: Math.round((incoming - amount) / factor), scale }, damage.scale);
  Object.assign(locationDamage, { amount, scale, worn: true });
}

/** What has penetrated one plate costs the next what it would cost a body: point for point, or half in M.D.C. */
function catchLeak(locationDamage: LocationDamage, { name, pool, scale, place }: Plate): void {
  const { play, victim, damage, share, leak } = locationDamage;
  // What has come through power armour is past any suit already.
  const past = place === "over" || place === "suit" ? Math.min(leak, share.leak ?? 0) : 0;
  const through = (leak - past) * (fleshScale(victim) === "md" ? 2 : 1);
  if (!through) return;
  const each = scale === "md" ? 2 : 1;
  const lost = Math.min(pool.value, Math.floor(through / each));
  pool.value -= lost;
  const holds = pool.value > 0 || (scale === "md" && armorStops.of(play.book.options));
  const rest = holds ? 0 : through - lost * each;
  if (lost) noteLoss(locationDamage, pool, lost);
  locationDamage.leak = past + leakInto(victim, rest);
  damage.penetrated = Math.max(0, damage.penetrated - (through - rest));
  play.show({ key: "Line.CatchesLeak", data: { name, lost, left: pool.value }, privateTo: victim.id });
  if (!pool.value && place !== "body") play.conclude("Outcome.ArmorDestroyed");
}

function comeTo(locationDamage: LocationDamage, plate: Plate, plates: Plate[]): void {
  const isIn = stands(plate) || locationDamage.damage.losses.has(keyOf(plate.pool));
  if (isIn && plate.place !== "body") meetRowsOf(locationDamage, plate.source);
  if (plate.whole) coverRepeats(locationDamage, plate);
  if (stands(plate)) catchLeak(locationDamage, plate);
  locationDamage.backed = plates.slice(plates.indexOf(plate) + 1).some(stands);
}

function hitLayers(locationDamage: LocationDamage, plates: Plate[], place: Plate["place"]): void {
  for (const plate of plates.filter((each) => each.place === place)) {
    comeTo(locationDamage, plate, plates);
    locationDamage.plate = plate;
    const steps = locationDamage.play.book.protection.filter(({ id }) => FOR_EACH_PLATE.includes(id));
    runSteps(steps, locationDamage);
    locationDamage.plate = undefined;
  }
}

function hitOverSuit(locationDamage: LocationDamage): void {
  const plates = platesMet(locationDamage);
  hitLayers(locationDamage, plates, "over");
  for (const plate of plates) if (plate.place === "suit") comeTo(locationDamage, plate, plates);
}

/** A part's own points are flesh or frame, so nothing penetrates them and they resist nothing. */
function hitPart(locationDamage: LocationDamage, plate: Plate): void {
  const { play, victim, location, damage } = locationDamage;
  const [{ name, pool, scale }, stood] = [plate, stands(plate)];
  comeTo(locationDamage, plate, []);
  if (stands(plate) && locationDamage.amount) {
    const lost = soak(locationDamage, pool, scale);
    const data = { name, location: phrase(`Location.${location}`), lost, left: pool.value };
    play.show({ key: lost ? "Line.ArmorTakes" : "Line.ArmorUnharmed", data, privateTo: victim.id });
  }
  if (!stood || stands(plate) || !damage.losses.has(keyOf(pool))) return;
  if (plate.whole || location === "body") play.conclude("Outcome.ArmorDestroyed");
  else play.conclude("Outcome.PartDestroyed", { location: phrase(`Location.${location}`) });
}

function reachBody(locationDamage: LocationDamage): void {
  if (!locationDamage.victim.derived.rows.length) return;
  if (!isMachine(locationDamage.victim)) meetBodyRows(locationDamage);
  for (const plate of platesMet(locationDamage)) if (plate.place === "body") hitPart(locationDamage, plate);
  countAsHitPoints(locationDamage);
}

function noteSpareSuits({ play, victim }: Damage): void {
  for (const { name } of spareSuits(victim))
    play.show({ key: "Caution.SpareSuit", data: { name }, privateTo: victim.id });
}

export const plateRules: RuleSet = {
  id: "lf-plates",
  damage: [{ id: "lf-spareSuits", stage: "absorb", run: noteSpareSuits }],
  protection: [
    // A hull has rules of its own in every later stage, so a machine's rows act before them all.
    { id: "lf-hullRows", stage: "field", run: (each) => void (isMachine(each.victim) && meetBodyRows(each)) },
    { id: "lf-overSuit", stage: "rating", run: hitOverSuit },
    { id: "lf-underSuit", stage: "armor", before: "hide", run: (each) => hitLayers(each, platesMet(each), "under") },
    { id: "lf-bodyRows", stage: "location", before: "lf-onePool", run: reachBody },
  ],
};
