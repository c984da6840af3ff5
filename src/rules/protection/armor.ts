import { hasTag } from "../attack/tags.ts";
import type { Scale } from "../dice/parse.ts";
import { isOneOf } from "../stats.ts";
import { numbersOption, toggleOption, type When } from "../engine/options.ts";
import type { RuleSet } from "../engine/rule-set.ts";
import { phrase, who } from "../message.ts";
import { itemsOf, type ActorData, type ItemData } from "../fighter.ts";
import { fleshScale, leakInto } from "./body.ts";
import { amountIn, originOf, points, soak, type Damage, type LocationDamage } from "./damage.ts";
import { BODY_PARTS } from "./fields.ts";

export const armorRating = toggleOption({ id: "armorRating", group: "damage" });
export const penetration = toggleOption({ id: "penetration", group: "damage" });
// Mercury's resistance is named by its id, because Core cannot import a house rule.
const testsEachHit: When = (options) => penetration.of(options) || options["resistance"] === true;
export const penetrationByRound = toggleOption(
  { id: "penetrationByRound", group: "damage", shown: testsEachHit },
  false,
);
export const armorStops = toggleOption({ id: "lf-armorStops", group: "damage" }, false);

const WARHEADS = ["piercing", "sabot", "fragmentation", "other"] as const;
const warheadPotential = numbersOption(
  { id: "warheadPotential", group: "damage", shown: penetration.of },
  WARHEADS.map((warhead) => `Warhead.${warhead}`),
  [50, 80, 25, 25],
  { min: 0, max: 100 },
);

export interface ArmorPiece {
  armor: ItemData<"armor">;
  pool: { value: number; max: number };
}

/** One suit counts at a time: the first that is equipped. */
export function wornArmor(actor: ActorData): ItemData<"armor"> | undefined {
  return itemsOf(actor, "armor").find(({ system }) => system.equipped);
}

/** Whether the worn suit has points of its own for any part but the main body. */
export function wearsParts(actor: ActorData): boolean {
  const locations = wornArmor(actor)?.system.locations;
  return BODY_PARTS.some((part) => part !== "body" && (locations?.[part].max ?? 0) > 0);
}

/** The armour over a location, even if destroyed. A suit that lists only its main body covers everything with it. */
function pieceAt(actor: ActorData, location: string): ArmorPiece | undefined {
  const armor = wornArmor(actor);
  if (!armor) return undefined;
  const own = location !== "body" && isOneOf(BODY_PARTS, location) && wearsParts(actor);
  return { armor, pool: armor.system.locations[own ? location : "body"] };
}

/** The armour over a location, while it stands. */
export function armorAt(actor: ActorData, location: string): ArmorPiece | undefined {
  const piece = pieceAt(actor, location);
  return piece && piece.pool.value > 0 ? piece : undefined;
}

/** The armour that the damage is about to strike. There is none if it has found a gap, or is already spent. */
export function armorMet({ victim, location, skipsArmor, amount }: LocationDamage): ArmorPiece | undefined {
  return skipsArmor || !amount ? undefined : armorAt(victim, location);
}

/** How many hits armour meets one by one: each missile of a volley, and by option each round of a burst. */
export function separateHits({ play, damage, share }: LocationDamage): number {
  const { options } = play.book;
  const origin = originOf(damage);
  const apart = hasTag(origin, "volley") || (testsEachHit(options) && penetrationByRound.of(options));
  return apart ? Math.max(1, share.hits ?? origin.landing?.hits ?? 1) : 1;
}

/** By option, the hit that destroys armour goes no further. S.D.C. armour never stops mega-damage. */
export function stopAtArmor(locationDamage: LocationDamage, scale: Scale): void {
  const { play, damage, amount } = locationDamage;
  if (!amount || !armorStops.of(play.book.options) || (scale === "sdc" && originOf(damage).scale === "md")) return;
  locationDamage.amount = 0;
  play.say("Line.ArmorStops");
}

/** Stopping power comes from the armour's listed maximum, however damaged it is. */
function stoppingPower(listed: number): number {
  return Math.floor(listed / 10);
}

function testArmorRating(locationDamage: LocationDamage): void {
  const { play, victim, damage } = locationDamage;
  const { strike } = damage;
  if (strike === undefined || originOf(damage).scale === "md") return;
  const { scale, rating = 0 } = armorAt(victim, locationDamage.location)?.armor.system ?? {};
  if (scale === "sdc" && rating > 0) {
    locationDamage.skipsArmor ||= strike > rating;
    play.show({
      key: strike > rating ? "Line.OverRating" : "Line.UnderRating",
      data: { strike, rating },
      privateTo: victim.id,
    });
  }
}

function testNaturalArmor(locationDamage: LocationDamage): void {
  const { play, victim, damage } = locationDamage;
  const rating = victim.system.armorRating;
  if (!rating || originOf(damage).scale === "md" || hasTag(damage, "bypassArmor")) return;
  if (damage.strike === undefined || damage.strike > rating) return;
  const { amount } = locationDamage;
  Object.assign(locationDamage, { amount: 0, bruise: 0, turned: true });
  if (!amount) return;
  play.show({ key: "Line.HideHolds", data: { strike: damage.strike, rating }, privateTo: victim.id });
  if (!play.report.outcome.some(({ key }) => key === "Outcome.HideHolds")) play.conclude("Outcome.HideHolds");
}

/** Takes the damage out of a piece of armour, reports it, and returns the points lost. */
function damageArmor(locationDamage: LocationDamage, { armor, pool }: ArmorPiece): number {
  const { play, victim } = locationDamage;
  const lost = soak(locationDamage, pool, armor.system.scale);
  const name = armor.name;
  const data = { name, location: phrase(`Location.${locationDamage.location}`), lost, left: pool.value };
  play.show({ key: lost ? "Line.ArmorTakes" : "Line.ArmorUnharmed", data, privateTo: victim.id });
  if (pool.value === 0) play.conclude("Outcome.ArmorDestroyed");
  return lost;
}

function hitArmor(locationDamage: LocationDamage): void {
  const { victim, location, damage, skipsArmor } = locationDamage;
  const standing = armorMet(locationDamage);
  if (standing) damageArmor(locationDamage, standing);
  // An earlier share of the same hit may be what destroyed it.
  const piece = skipsArmor ? undefined : pieceAt(victim, location);
  if (piece && damage.losses.has(piece.pool)) stopAtArmor(locationDamage, piece.armor.system.scale);
}

function setPotential(damage: Damage): void {
  const { play, landing, victim, tags } = damage;
  const blow = landing?.blow;
  if (tags.includes("splash") || tags.includes("noPenetration")) damage.potential = 0;
  else if (blow && blow.warhead !== "none") {
    damage.potential = warheadPotential.of(play.book.options)[WARHEADS.indexOf(blow.warhead)] ?? 0;
  } else if (blow?.rounds === 3 && tags.includes("burst") && damage.scale === "md" && isHardTarget(victim)) {
    damage.potential = 10 * play.die("potential", { id: blow.attacker }, 6);
  }
}

function isHardTarget(victim: ActorData): boolean {
  return victim.type === "machine" || wornArmor(victim)?.system.scale === "md";
}

/** The points of a mega-damage hit that penetrate armour. They come only from those that the armour absorbs. */
export function penetrationValue(locationDamage: LocationDamage, armor: { value: number; max: number }): number {
  const { play, damage, victim } = locationDamage;
  if (originOf(damage).scale !== "md" || damage.potential === 0) return 0;
  const [incoming, hits] = [amountIn(locationDamage, "md"), separateHits(locationDamage)];
  const absorbed = Math.min(incoming, armor.value);
  if (absorbed <= 0) return 0;
  // Rounds that come after the armour is gone are not tested against it.
  const rounds = Math.ceil((hits * absorbed) / incoming);
  const potential = Math.floor((absorbed * damage.potential) / 100 / rounds);
  const power = stoppingPower(armor.max);
  const through = Math.min(absorbed, Math.max(0, potential - power) * rounds);
  const data = { potential, percent: damage.potential, power, through, count: rounds };
  play.show({ key: through ? "Line.Penetrates" : "Line.NoPenetration", data, privateTo: victim.id });
  damage.penetrated += through;
  return through;
}

function penetrate(locationDamage: LocationDamage): void {
  const { play, victim } = locationDamage;
  const piece = armorMet(locationDamage);
  if (piece?.armor.system.scale !== "md") return;
  const through = penetrationValue(locationDamage, piece.pool);
  if (!through) return;
  const leak = leakInto(victim, through);
  locationDamage.leak += leak;
  const data = { who: who(victim), points: points(leak, fleshScale(victim)) };
  play.show({ key: "Line.Leak", data, privateTo: victim.id });
  if (locationDamage.damage.penetrated === through) play.conclude("Outcome.Penetrated");
}

export const armorRules: RuleSet = {
  id: "armor",
  options: [armorRating, penetration, penetrationByRound, warheadPotential, armorStops],
  damage: [{ id: "potential", stage: "amount", when: penetration.of, run: setPotential }],
  protection: [
    { id: "armorRating", stage: "rating", when: armorRating.of, run: testArmorRating },
    { id: "penetration", stage: "armor", before: "armor", when: penetration.of, run: penetrate },
    { id: "armor", stage: "armor", run: hitArmor },
    { id: "hide", stage: "armor", after: "armor", when: armorRating.of, run: testNaturalArmor },
  ],
};
