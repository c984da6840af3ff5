/** Riders: rows that a weapon puts on whoever it hits, or on everyone near, unless they save. */
import type { Attack } from "../attack/attack-context.ts";
import type { Landing } from "../attack/landing-context.ts";
import { blankStrike, isOnTarget, type Strike } from "../attack/strike.ts";
import { hasTag } from "../attack/tags.ts";
import type { Derivation } from "../engine/derive.ts";
import type { Play } from "../engine/play.ts";
import type { RuleSet } from "../engine/rule-set.ts";
import { whereIs, type Point } from "../engine/world.ts";
import { hasCondition, itemById, type Fighter, type ItemData } from "../fighter.ts";
import { hullBetween } from "../machines/sealed.ts";
import { phrase } from "../message.ts";
import { describeSave, offerSave, saveNamed, type RequiredSave } from "../saves/saves.ts";
import { blastCentre } from "../shooting/explosives.ts";
import { MELEES_IN } from "../time.ts";
import { bestow, rollRows, type Bestowal } from "./bestow.ts";

/** A rider on its way to one victim. It is stored on the card, so it is plain JSON. */
interface Rider extends Bestowal {
  demand?: RequiredSave;
}

declare module "../attack/tags.ts" {
  interface Notes {
    /** @internal What follows if the strike does harm. */
    rider?: Rider;
    /** @internal It is no strike at all: its target is only near one, and meets this. */
    nearby?: Rider;
  }
}

/** As much of an attack as a rider needs, since a power may make its strikes without one. */
type Striking = Pick<Attack, "play" | "command" | "attacker" | "blows">;

export function hasRider({ system }: ItemData, level = Infinity): boolean {
  return Object.values(system.effects).some((row) => row.when === "hit" && row.level <= level);
}

/** Its dice are rolled once, for all its victims. */
function rollRider(play: Play, user: Fighter, { id, name, system }: ItemData, level: number): Rider {
  const { save, needs, duration } = system.rider;
  const effects = rollRows(play, user, system.effects, "hit", level);
  const rolled = duration.amount ? play.roll("duration", user, duration.amount).value : undefined;
  const melees = rolled === undefined ? 0 : Math.max(1, rolled * MELEES_IN[duration.unit]);
  const demand = save.trim() ? { ...saveNamed(save.trim()), ...(needs > 0 && { needs }) } : undefined;
  return { name, by: user.id, item: id, melees, effects, ...(demand && { demand }) };
}

/** Those within the radius of the user, or of where each strike lands. With no scene they are the attack's targets. */
function caughtBy(attack: Striking, { system: { rider } }: ItemData, blows: Strike[]): string[] {
  const { play, command, attacker } = attack;
  const placeOf = (id: string) => command.targets.find((aim) => aim.id === id)?.at ?? whereIs(play.world, id);
  const centres: (Point | undefined)[] =
    rider.around === "user"
      ? [command.origin ?? placeOf(attacker.id)]
      : blows.map((blow) => blastCentre(blow) ?? placeOf(blow.target));
  const near = centres.flatMap((at) => {
    const found = at && play.world.within?.(at, rider.radius);
    if (!found) return command.targets.length ? command.targets.map(({ id }) => id) : [""];
    if (!play.report.areas.some((area) => area.at.x === at.x && area.at.y === at.y && area.radius === rider.radius))
      play.report.areas.push({ at, radius: rider.radius });
    return found.map(({ id }) => id);
  });
  // A blast is no respecter of whoever threw it.
  const source = rider.around === "target" && blows.some((blow) => hasTag(blow, "blast")) ? "" : attacker.id;
  return [...new Set(near)].filter((id) => {
    const person = play.find(id);
    if (!person) return !id;
    return (
      id !== source && person.type !== "machine" && !hasCondition(person, "dead") && !hullBetween(play, id, source)
    );
  });
}

/** Gives an item's rider to its strikes, or adds a part for each of those who are near. */
export function addRider(
  attack: Striking,
  item: ItemData,
  strikes: Strike[],
  level = attack.attacker.system.level,
): void {
  const { play, attacker } = attack;
  if (!hasRider(item, level)) return;
  const { radius, around } = item.system.rider;
  const blows = radius && around === "user" ? strikes : strikes.filter(isOnTarget);
  if (!blows.length) return;
  const rider = rollRider(play, attacker, item, level);
  if (!radius) return blows.forEach((blow) => (blow.notes.rider = rider));
  play.say(`Line.Rider.${around}`, { name: item.name, radius });
  const ranged = blows.some((blow) => blow.ranged);
  for (const target of caughtBy(attack, item, blows)) {
    const blank = blankStrike(attacker.id, "", item.name);
    attack.blows.push({ ...blank, target, ranged, tags: ["area"], notes: { nearby: rider } });
  }
}

/** Paired weapons each have their own. A gun that is used as a club has none, and a power adds its own. */
function addRiders(attack: Attack): void {
  const { attacker, item, blow, blows } = attack;
  if (!item || !blow.dice || blow.mode === "club" || hasTag(blow, "power")) return;
  const second = itemById(attacker, blow.notes.paired ?? "");
  for (const weapon of second && second.id !== item.id ? [item, second] : [item]) {
    const own = blows.filter((each) => each.item === weapon.id);
    addRider(attack, weapon, own);
  }
}

function landRider(play: Play, target: Fighter | undefined, { demand, ...bestowal }: Rider): void {
  if (!target) return void play.report.outcome.push(demand ? describeSave(demand) : phrase("Outcome.Affected"));
  if (hasCondition(target, "dead") || (demand && offerSave(play, target, demand))) return;
  const told = play.report.outcome.length;
  bestow(play, target, bestowal);
  if (play.report.outcome.length === told) play.conclude("Outcome.Affected");
}

function reachNearby(landing: Landing): void {
  const { play, blow, target } = landing;
  if (!blow.notes.nearby) return;
  landing.stopped = true;
  landRider(play, target, blow.notes.nearby);
  if (!play.report.outcome.length) play.conclude("Outcome.Harmless");
}

function followHit({ play, blow, target, damage }: Landing): void {
  if (hasTag(blow, "saved")) return;
  if (blow.notes.rider && !damage?.harmless && damage?.amount !== 0) landRider(play, target, blow.notes.rider);
}

const DEAFENED = "lf-deafened";
/** These figures are our own. */
const DEAFNESS = [["initiative", -4], ["perception", -4], ["parry", -2], ["dodge", -2]] as const; // prettier-ignore

function applyDeafness({ fighter, add }: Derivation): void {
  if (!hasCondition(fighter, DEAFENED)) return;
  for (const [stat, penalty] of DEAFNESS) add(stat, phrase("Condition.lf-deafened"), penalty);
}

export const riderRules: RuleSet = {
  id: "lf-riders",
  conditions: [{ id: DEAFENED, icon: "hearing-disabled", altersFigures: true }],
  derive: [{ id: DEAFENED, stage: "conditions", run: applyDeafness }],
  attack: [{ id: "lf-riders", stage: "heat", run: addRiders }],
  landing: [
    { id: "lf-nearby", stage: "hit", before: "hitTest", run: reachNearby },
    { id: "lf-rider", stage: "effects", run: followHit },
  ],
};
