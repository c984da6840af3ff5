import { distanceReader } from "../attack/attack.ts";
import type { Attack } from "../attack/attack-context.ts";
import type { Landing } from "../attack/landing-context.ts";
import { hasTag } from "../attack/tags.ts";
import { isBeyondReach } from "../close-combat/reach.ts";
import { numberOption, toggleOption } from "../engine/options.ts";
import type { RuleSet } from "../engine/rule-set.ts";
import { REACH } from "../engine/world.ts";
import { RuleError } from "../errors.ts";
import { phrase, term, who } from "../message.ts";
import { isItem, itemsOf, statOf, type ActorData, type ItemData, type ItemSystem } from "../fighter.ts";
import type { Upkeep } from "../round/upkeep.ts";
import { soak, type Damage, type LocationDamage } from "./damage.ts";
import { meetRowsOf } from "./immunities.ts";

type Forcefield = ItemSystem<"forcefield">;

export const forcefieldFaults = toggleOption({ id: "fieldFaults", group: "forcefields" });
export const slowStrikes = toggleOption({ id: "slowStrikes", group: "forcefields" });
const forcefieldDownDie = numberOption(
  { id: "fieldDownDie", group: "forcefields", ours: true, shown: forcefieldFaults.of },
  4,
  1,
  100,
);

const SLOW_STRIKE_BONUS = 3;

/** `bears` is the percent of its maximum that a forcefield takes safely; `deflects` is the widest miss it turns. */
const TECH = {
  low: { bears: 10, deflects: 4 },
  medium: { bears: 20, deflects: 2 },
  high: { bears: Infinity, deflects: 0 },
};

export function raisedForcefield(actor: ActorData): ItemData<"forcefield"> | undefined {
  return itemsOf(actor, "forcefield").find(
    ({ system }) => system.equipped && system.capacity.value > 0 && !system.downFor,
  );
}

/** The thickness in feet of the zone in which a forcefield catches shots. */
export function detectionZone({ tech, capacity }: Forcefield): number {
  if (tech === "high") return 0;
  return tech === "low" ? (capacity.max * 5) / 100 : capacity.value / 100;
}

function failureChance(damage: number, { tech, capacity }: Forcefield): number {
  if (tech === "high") return 0;
  return Math.max(0, damage - Math.floor((capacity.max * TECH[tech].bears) / 100));
}

function hitForcefield(locationDamage: LocationDamage): void {
  const { play, victim, damage } = locationDamage;
  const forcefield = hasTag(damage, "bypassField") ? undefined : raisedForcefield(victim);
  if (forcefield) meetRowsOf(locationDamage, forcefield.id);
  if (!forcefield || !locationDamage.amount) return;
  const { capacity, scale } = forcefield.system;
  const lost = soak(locationDamage, capacity, scale);
  play.show({
    key: "Line.FieldTakes",
    data: { name: forcefield.name, lost, left: capacity.value },
    privateTo: victim.id,
  });
  if (capacity.value === 0) return play.conclude("Outcome.FieldDrained");
  if (lost && !play.report.outcome.some(({ key }) => key === "Outcome.FieldHolds")) play.conclude("Outcome.FieldHolds");
}

/** A field is tested once, on all that it took of a hit, however many locations that was spread over. */
function testForcefield({ play, victim, losses }: Damage): void {
  const forcefield = raisedForcefield(victim);
  const lost = forcefield && losses.get(forcefield.system.capacity);
  if (!forcefield || !lost) return;
  if (!play.chance("fieldFailure", victim, failureChance(lost, forcefield.system))) return;
  forcefield.system.downFor = play.die("fieldDown", victim, forcefieldDownDie.of(play.book.options));
  play.conclude("Outcome.FieldFails", { count: forcefield.system.downFor });
}

function deflectNearMiss({ play, blow, target, onTarget, total }: Landing): void {
  const forcefield = target && blow.ranged && !onTarget && !blow.foiled ? raisedForcefield(target) : undefined;
  const by = blow.needs - total;
  if (!forcefield || by < 1 || by > TECH[forcefield.system.tech].deflects) return;
  play.say("Line.Deflected", { by });
  play.show({ key: "Line.FieldZone", data: { zone: detectionZone(forcefield.system) }, privateTo: blow.target });
  play.conclude("Outcome.Deflected");
}

/** A muzzle, or a weapon that harms by touch, can be eased through the forcefield of someone who is not moving. */
function strikeSlowly(attack: Attack): void {
  const { play, attacker, item, blow, aims } = attack;
  const able = isItem(item, "weapon") ? item.system.contact && !blow.ranged : attack.shot?.mode.kind === "single";
  const [aim] = aims;
  const target = able && aim && aims.length === 1 ? play.find(aim.id) : undefined;
  if (!aim || !target || !raisedForcefield(target) || isBeyondReach(aim, item)) return;
  const moving = play.book.conditions.some(({ id, family }) => family === "movement" && target.conditions.includes(id));
  if (moving || !play.form.toggle("slowStrike")) return;
  attack.aims = [{ feet: REACH, ...aim }];
  const feet = distanceReader(attack)(aim);
  if (isBeyondReach({ feet })) throw new RuleError("Refusal.SlowStrikeTooFar", { feet });
  attack.actions += 1;
  blow.terms.push(term("Term.SlowStrike", SLOW_STRIKE_BONUS));
  const [roll, prowess] = [play.die("slowStrike", attacker, 20), statOf(attacker, "pp")];
  play.say(roll <= prowess ? "Line.SlowStrikePasses" : "Line.SlowStrikeFails", { roll, prowess });
  if (roll <= prowess) blow.tags.push("bypassField");
}

/** Runs each melee. When the fight ends, a failed forcefield comes back at once, and one that recharges fills up. */
function rechargeForcefields({ play, fighter }: Upkeep): void {
  for (const { name, system } of itemsOf(fighter, "forcefield")) {
    const wasDown = system.downFor > 0;
    system.downFor = fighter.melee ? Math.max(0, system.downFor - 1) : 0;
    if (wasDown && !system.downFor) play.say("Line.FieldReturns", { who: who(fighter), name });
    const missing = system.capacity.max - system.capacity.value;
    const gained = fighter.melee || !system.recharge ? Math.min(system.recharge, missing) : missing;
    if (gained <= 0) continue;
    system.capacity.value += gained;
    play.show({ ...phrase("Line.FieldRecharges", { who: who(fighter), name, gained }), privateTo: fighter.id });
  }
}

export const forcefieldRules: RuleSet = {
  id: "forcefields",
  options: [forcefieldFaults, forcefieldDownDie, slowStrikes],
  attack: [{ id: "slowStrike", stage: "aim", when: slowStrikes.of, run: strikeSlowly }],
  landing: [{ id: "deflection", stage: "effects", always: true, when: forcefieldFaults.of, run: deflectNearMiss }],
  damage: [{ id: "lf-fieldFailure", stage: "absorb", when: forcefieldFaults.of, run: testForcefield }],
  protection: [{ id: "forcefield", stage: "field", run: hitForcefield }],
  upkeep: [{ id: "forcefields", stage: "equipment", run: rechargeForcefields }],
};
