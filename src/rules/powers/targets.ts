import { aimAtSpot } from "../attack/spot.ts";
import { isBeyondReach } from "../close-combat/reach.ts";
import type { Row } from "../effects/fields.ts";
import type { Command } from "../engine/command.ts";
import { toggleOption } from "../engine/options.ts";
import type { Target } from "../engine/world.ts";
import { phrase, who } from "../message.ts";
import { hasTrait, type Fighter } from "../fighter.ts";
import { refuseIfShutIn, stopAtHulls, hullAround, withRiders } from "../machines/sealed.ts";
import { wornArmor } from "../protection/armor.ts";
import type { Power } from "./caster.ts";
import type { Boost } from "./ley-lines.ts";
import type { PowerUse } from "./casting-time.ts";

export const sealedArmor = toggleOption({ id: "sealedArmor", group: "powers" });

export function isAimed({ system }: Power): boolean {
  return system.effect === "damage" && system.aimed && !system.selfOnly;
}

export function rowsForTarget({ system }: Pick<Power, "system">): Row[] {
  return Object.values(system.effects).filter(({ when }) => when === "target");
}

/** Whether a power is one that nobody would resist. With no target, such a power falls on the caster. */
export function isHelpful({ system }: Power): boolean {
  if (system.effect !== "none") return system.effect !== "damage";
  const rows = rowsForTarget({ system });
  return rows.some(({ kind }) => kind === "layer") || (system.save === "none" && rows.length > 0);
}

function isInSealedArmor(fighter: Fighter): boolean {
  const suit = wornArmor(fighter)?.system;
  const breached = suit !== undefined && suit.locations.body.max > 0 && suit.locations.body.value === 0;
  return hasTrait(fighter, "sealedIn") || (suit?.sealed === true && !breached);
}

/** Within a closed hull, a power still reaches the others who are aboard. */
function isBlockedByHull({ play, caster }: PowerUse, targets: readonly Target[]): boolean {
  const hull = hullAround(play, caster.id);
  return hull !== undefined && (!targets.length || targets.some(({ id }) => hullAround(play, id) !== hull));
}

function refuseIfSealedIn(use: PowerUse, targets: readonly Target[]): void {
  const { play, caster, refuse } = use;
  // A device is held outside the armour.
  if (use.power.standIn?.device && !isBlockedByHull(use, targets)) return;
  if (!sealedArmor.of(play.book.options) || !(isInSealedArmor(caster) || isBlockedByHull(use, targets))) return;
  if (play.form.toggle("unsealed", false, { remember: true })) play.say("Line.Unsealed", { who: who(caster) });
  else refuse("Refusal.SealedIn", { who: who(caster) });
}

function rangeOf({ system }: Power, boost: Boost): number {
  return Math.floor(system.range * boost.reach);
}

function refuseIfOutOfRange({ power, refuse }: PowerUse, feet: number, boost: Boost): void {
  const range = rangeOf(power, boost);
  if (Math.floor(feet) <= range || !isBeyondReach({ feet })) return;
  const rangeLabel = range ? phrase("Powers.Feet", { feet: range }) : phrase("Powers.Touch");
  refuse("Refusal.PowerRange", { name: power.name, range: rangeLabel, feet: Math.round(feet) });
}

/** Whom a power is aimed at. Refuses what the caster cannot reach. */
export function aimPower(use: PowerUse, command: Command, boost: Boost): Target[] {
  const { play, caster, power, refuse } = use;
  const { selfOnly, targets: most, radius } = power.system;
  const outward = command.targets.some(({ id }) => id !== caster.id);
  const inward = isHelpful(power) ? !outward || play.form.toggle("onSelf") : !outward && command.targets.length > 0;
  const harms = power.system.effect === "damage";
  if (harms && (radius || !selfOnly)) refuseIfShutIn(play, caster.id, radius ? [] : command.targets);
  if (selfOnly || inward) {
    if (radius) refuseIfSealedIn(use, []);
    return [{ id: caster.id, ...(command.origin && { at: command.origin }) }];
  }
  refuseIfSealedIn(use, radius ? [] : command.targets);
  const targets = harms ? stopAtHulls(play, command.targets, "id", caster.id) : command.targets;
  if (!radius && most && targets.length > most) {
    refuse("Refusal.TooManyTargets", { name: power.name, count: most });
  }
  for (const { feet = 0 } of radius ? targets.slice(0, 1) : targets) refuseIfOutOfRange(use, feet, boost);
  return targets;
}

/** Everyone whom a power with a radius catches, around a spot or its first target. Off the scene, those targeted. */
export function targetsInRadius(use: PowerUse, command: Command, targets: Target[], boost: Boost): Target[] {
  const { play, caster, power } = use;
  const { radius, selfOnly } = power.system;
  if (!radius) return targets;
  const spot = selfOnly ? undefined : aimAtSpot(play, command);
  if (spot) refuseIfOutOfRange(use, spot.feet, boost);
  const at = spot?.at ?? targets[0]?.at;
  if (at) play.report.areas.push({ at, radius });
  const caught =
    (at && play.world.within?.(at, radius)) ?? withRiders(play, selfOnly ? [...targets, ...command.targets] : targets);
  // A power that bursts from the caster spares them, unless it is one that they would want.
  return selfOnly && !isHelpful(power) ? caught.filter(({ id }) => id !== caster.id) : caught;
}
