import type { Landing } from "../../attack/landing-context.ts";
import { hasTag } from "../../attack/tags.ts";
import { choiceOption } from "../../engine/options.ts";
import type { RuleSet } from "../../engine/rule-set.ts";
import { isMachine } from "../../machines/crew.ts";
import { bodyPartIn, partsOf } from "../../machines/locations.ts";
import { fleshScale, lifePool } from "../../protection/body.ts";
import { amountIn, originOf, points, type LocationDamage } from "../../protection/damage.ts";
import { locationWounds, woundsByLocation } from "./options.ts";
import { spotAt, spotName, type Spot } from "./spots.ts";
import { deathSave, paralysisSave, applyInjury } from "./wound-effects.ts";
import { canBeWounded } from "./wounds.ts";

const vitalDamage = choiceOption({ id: "vitalDamage", group: "calledShots", shown: woundsByLocation }, [
  "straight",
  "overflow",
]);

/** The spot that was hit and the victim's life before it, passed from the `location` stage to the `wounds` stage. */
const struckSpots = new WeakMap<LocationDamage, { spot: Spot; before: number }>();

function spotOf({ play, damage, location, share }: LocationDamage): Spot | undefined {
  if (share.stray) return undefined;
  const { landing, victim } = originOf(damage);
  const blow = landing && hasTag(landing.blow, "called") && !hasTag(damage, "splash") ? landing.blow : undefined;
  // A shot that is called on a part of a suit is called on the part of the wearer inside it.
  const part = blow && isMachine(victim) ? partsOf(victim).find(({ id }) => id === blow.location) : undefined;
  const struck = part && isMachine(victim) ? bodyPartIn(victim, part) : blow?.location;
  if (blow && struck === location) return spotAt(location, blow.notes.spot ?? "whole");
  return locationWounds.of(play.book.options) === "all" ? spotAt(location, "whole") : undefined;
}

/** Multiplies the damage that gets past or through the armour. Bruising is exempt. */
function multiplyBySpot(locationDamage: LocationDamage): void {
  const { play, victim } = locationDamage;
  const scale = fleshScale(victim);
  const amount = amountIn(locationDamage, scale) + locationDamage.leak;
  const spot = amount > 0 && canBeWounded(victim) ? spotOf(locationDamage) : undefined;
  if (!spot) return;
  struckSpots.set(locationDamage, { spot, before: victim.system[lifePool(victim)].value });
  const { times = 1, vital = false } = spot;
  if (times === 1) return;
  const straight = vital && vitalDamage.of(play.book.options) === "straight";
  const cushioned = vital && !straight && lifePool(victim) === "hp" && !locationDamage.toHitPoints;
  const shallow = cushioned ? Math.min(amount, Math.max(0, victim.system.sdc.value)) : 0;
  Object.assign(locationDamage, { amount: shallow + (amount - shallow) * times, scale, leak: 0 });
  locationDamage.toHitPoints ||= straight;
  if (shallow === amount) return;
  const data = {
    part: spotName(locationDamage.location, spot.id),
    times,
    points: points(locationDamage.amount, scale),
  };
  // The figure would give away what a `damage` row has made of the hit.
  const secret = (locationDamage.factor ?? 1) !== 1 && { privateTo: victim.id };
  play.show({ key: straight ? "Line.VitalHit" : "Line.LocationTimes", data, ...secret });
  play.conclude(vital ? "Outcome.VitalHit" : "Outcome.LocationTimes", { times });
}

function applySpotInjury(locationDamage: LocationDamage): void {
  const { play, victim, location, taken } = locationDamage;
  const hit = struckSpots.get(locationDamage);
  if (!hit) return;
  const life = { before: hit.before, after: victim.system[lifePool(victim)].value };
  applyInjury({ play, victim, location, spot: hit.spot, taken, life });
}

/** A deadly strike is a critical, unless its called location multiplies the damage: only one multiplier counts. */
function keepOneMultiplier(landing: Landing, strikeToKill: () => void): void {
  strikeToKill();
  const { blow } = landing;
  if (!hasTag(blow, "deadly") || !hasTag(blow, "called")) return;
  if ((spotAt(blow.location, blow.notes.spot ?? "")?.times ?? 1) !== 1) landing.critical = false;
}

export const locationDamageRules: RuleSet = {
  id: "locationDamage",
  when: woundsByLocation,
  options: [locationWounds, vitalDamage, paralysisSave, deathSave],
  landing: [{ id: "lf-oneMultiplier", stage: "hits", wrap: "deadly", run: keepOneMultiplier }],
  protection: [
    { id: "locationMultiplier", stage: "location", run: multiplyBySpot },
    { id: "locationWounds", stage: "wounds", run: applySpotInjury },
  ],
};
