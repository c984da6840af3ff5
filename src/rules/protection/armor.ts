import { isOneOf } from "../stats.ts";
import { numbersOption, toggleOption } from "../engine/options.ts";
import type { RuleSet } from "../engine/rule-set.ts";
import { phrase, who } from "../message.ts";
import { itemsOf, type ActorData, type ItemData } from "../fighter.ts";
import { bodyScale } from "./body.ts";
import { amountIn, points, soak, type Damage, type LocationDamage } from "./damage.ts";
import { BODY_PARTS } from "./fields.ts";

export const armorRating = toggleOption({ id: "armorRating", group: "damage" });
export const penetration = toggleOption({ id: "penetration", group: "damage" });
export const penetrationByRound = toggleOption(
  { id: "penetrationByRound", group: "damage", shown: penetration.of },
  false,
);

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

/** The armour over a location, while it stands. A suit that lists only its main body covers everything with it. */
export function armorAt(actor: ActorData, location: string): ArmorPiece | undefined {
  const armor = wornArmor(actor);
  if (!armor) return undefined;
  const { locations } = armor.system;
  const listsParts = location !== "body" && BODY_PARTS.some((part) => part !== "body" && locations[part].max > 0);
  const pool = listsParts && isOneOf(BODY_PARTS, location) ? locations[location] : locations.body;
  return pool.value > 0 ? { armor, pool } : undefined;
}

/** Stopping power comes from the armour's listed maximum, however damaged it is. */
function stoppingPower(listed: number): number {
  return Math.floor(listed / 10);
}

function testArmorRating(locationDamage: LocationDamage): void {
  const { play, victim, damage } = locationDamage;
  const { strike } = damage;
  if (strike === undefined || damage.scale === "md") return;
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
  if (!rating || !locationDamage.amount || damage.scale === "md") return;
  if (damage.strike === undefined || damage.strike > rating) return;
  locationDamage.amount = 0;
  play.show({ key: "Line.HideHolds", data: { strike: damage.strike, rating }, privateTo: victim.id });
  play.conclude("Outcome.HideHolds");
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
  const piece =
    locationDamage.skipsArmor || !locationDamage.amount
      ? undefined
      : armorAt(locationDamage.victim, locationDamage.location);
  if (piece) damageArmor(locationDamage, piece);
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

/** The points of a mega-damage hit that penetrate armour of some listed M.D.C. The armour still takes the full hit. */
export function penetrationValue(locationDamage: LocationDamage, listed: number): number {
  const { play, damage, victim } = locationDamage;
  if (damage.scale !== "md" || damage.potential === 0) return 0;
  const rounds = penetrationByRound.of(play.book.options) ? Math.max(1, damage.landing?.hits ?? 1) : 1;
  const potential = Math.floor((amountIn(locationDamage, "md") * damage.potential) / 100 / rounds);
  const power = stoppingPower(listed);
  const through = Math.max(0, potential - power) * rounds;
  const data = { potential, percent: damage.potential, power, through, count: rounds };
  play.show({ key: through ? "Line.Penetrates" : "Line.NoPenetration", data, privateTo: victim.id });
  damage.penetrated += through;
  return through;
}

function penetrate(locationDamage: LocationDamage): void {
  const { play, victim } = locationDamage;
  const piece =
    locationDamage.skipsArmor || !locationDamage.amount ? undefined : armorAt(victim, locationDamage.location);
  if (piece?.armor.system.scale !== "md") return;
  const through = penetrationValue(locationDamage, piece.pool.max);
  const isMegaDamageBeing = bodyScale(victim) === "md";
  locationDamage.leak += isMegaDamageBeing ? Math.floor(through / 2) : through;
  if (!through) return;
  const data = { who: who(victim), points: points(locationDamage.leak, isMegaDamageBeing ? "md" : "sdc") };
  play.show({ key: "Line.Leak", data, privateTo: victim.id });
  if (locationDamage.damage.penetrated === through) play.conclude("Outcome.Penetrated");
}

export const armorRules: RuleSet = {
  id: "armor",
  options: [armorRating, penetration, penetrationByRound, warheadPotential],
  damage: [{ id: "potential", stage: "amount", when: penetration.of, run: setPotential }],
  protection: [
    { id: "armorRating", stage: "rating", when: armorRating.of, run: testArmorRating },
    { id: "penetration", stage: "armor", before: "armor", when: penetration.of, run: penetrate },
    { id: "armor", stage: "armor", run: hitArmor },
    { id: "hide", stage: "armor", after: "armor", when: armorRating.of, run: testNaturalArmor },
  ],
};
