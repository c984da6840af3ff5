import { addCondition, helplessCondition, removeCondition } from "../character/conditions.ts";
import { rowsOf } from "../effects/active.ts";
import type { Command } from "../engine/command.ts";
import { numberOption } from "../engine/options.ts";
import type { Play } from "../engine/play.ts";
import type { Rulebook } from "../engine/rule-set.ts";
import type { World } from "../engine/world.ts";
import { RuleError } from "../errors.ts";
import { phrase, who } from "../message.ts";
import { statOf, type ActorData, type Fighter } from "../fighter.ts";
import { spendActions } from "../round/actions.ts";
import { wastesAction } from "../machines/control.ts";
import { gripOn, type Grip } from "./grips.ts";

declare module "../fighter.ts" {
  interface Derived {
    /** @internal It has somebody in its grip. */
    hasCaptive?: boolean;
  }
}

/** What it takes to get out of a grip that a power keeps up, where there is nobody to roll against. */
export const escapeNumber = numberOption({ id: "lf-escapeNumber", group: "powers", ours: true }, 25, 1, 1000);

/** A grip counts only while both sides agree, and the holder is able to act. */
export function isGripping(book: Rulebook, holder: ActorData | undefined, captive: ActorData | undefined): boolean {
  if (!holder || !captive || holder.system.holding !== captive.id || captive.system.heldBy !== holder.id) return false;
  return gripOn(book, captive) !== undefined && !helplessCondition(book, holder);
}

/** A grip that was put on by hand or by a power has no holder, and stays. */
export function hasGripLapsed(book: Rulebook, captive: ActorData, find: World["actor"]): boolean {
  return captive.system.heldBy !== "" && !isGripping(book, find(captive.system.heldBy), captive);
}

/** Clears this fighter's side of any grip that no longer counts, so that it cannot come back. */
export function endLapsedHold(play: Play, fighter: Fighter): void {
  const { system } = fighter;
  if (!isGripping(play.book, fighter, play.find(system.holding))) system.holding = "";
  if (hasGripLapsed(play.book, fighter, (id) => play.find(id))) setFree(play, fighter);
}

/** Ends whatever grip a fighter is in, on both sides. */
export function setFree(play: Play, fighter: Fighter): void {
  const [holder, grip] = [play.find(fighter.system.heldBy), gripOn(play.book, fighter)];
  if (holder?.system.holding === fighter.id) holder.system.holding = "";
  if (grip) removeCondition(play, fighter, grip);
  fighter.system.heldBy = "";
}

/** Frees the holder's captive, whose condition may already have been removed by hand. */
export function letGo(play: Play, holder: Fighter): void {
  const captive = play.find(holder.system.holding);
  holder.system.holding = "";
  if (captive?.system.heldBy === holder.id) setFree(play, captive);
}

/** A holder can attack the captive, and lets go to attack anyone or anything else. */
export function letGoToAttack(play: Play, holder: Fighter, targets: readonly { id: string }[]): void {
  const captive = play.find(holder.system.holding);
  if (!captive || (targets.length && targets.every(({ id }) => id === captive.id))) return;
  if (isGripping(play.book, holder, captive)) play.conclude("Outcome.LetsGo", { who: who(captive) });
  letGo(play, holder);
}

/** Holds or entangles a captive. A fighter can grip only one at a time, so any earlier captive goes free. */
export function seize(play: Play, holder: Fighter | undefined, captive: Fighter, grip: Grip): void {
  if (holder) letGo(play, holder);
  setFree(play, captive);
  addCondition(play, captive, grip);
  captive.system.heldBy = holder?.id ?? "";
  if (holder) holder.system.holding = captive.id;
  play.conclude(grip === "held" ? "Outcome.Held" : "Outcome.Entangled");
}

/** Letting go takes no action. */
export function release(play: Play, command: Command): undefined {
  const holder = play.fighter(command.actor);
  const captive = play.find(holder.system.holding);
  if (!captive || !isGripping(play.book, holder, captive))
    throw new RuleError("Refusal.NotHolding", { who: who(holder) });
  letGo(play, holder);
  play.conclude("Outcome.LetsGo", { who: who(captive) });
}

/** A hold is broken by strength, an entanglement by agility. The one who grips wins ties. */
export function escape(play: Play, command: Command): undefined {
  const fighter = play.fighter(command.actor);
  // The token may still show a grip that has lapsed, and leaving that takes no action.
  const grip = gripOn(play.book, play.world.actor(fighter.id) ?? fighter);
  if (!grip) throw new RuleError("Refusal.NotGripped", { who: who(fighter) });
  if (gripOn(play.book, fighter)) spendActions(play, fighter, 1);
  if (wastesAction(play, fighter)) return undefined;
  const holder = play.find(fighter.system.heldBy);
  const attribute = grip === "held" ? "ps" : "pp";
  const rollAttribute = (purpose: string, by: Fighter) =>
    play.check(purpose, by, [{ label: phrase(`Stat.${attribute}`), value: statOf(by, attribute) }]).total;
  const breaksFree = () => {
    if (holder && isGripping(play.book, holder, fighter))
      return rollAttribute("escape", fighter) > rollAttribute("grip", holder);
    if (!rowsOf(fighter, "condition").some(({ row }) => row.condition === grip)) return true;
    const needs = escapeNumber.of(play.book.options);
    play.say("Line.EscapeNeeds", { needs });
    return rollAttribute("escape", fighter) >= needs;
  };
  const free = breaksFree();
  if (free) setFree(play, fighter);
  play.conclude(free ? "Outcome.Escapes" : "Outcome.StillGripped");
}
