import { addCondition, helplessCondition, removeCondition } from "../character/conditions.ts";
import type { Command } from "../engine/command.ts";
import type { Play } from "../engine/play.ts";
import { RuleError } from "../errors.ts";
import { phrase, who } from "../message.ts";
import { statOf, type Fighter } from "../fighter.ts";
import { spendActions } from "../round/actions.ts";
import { gripOn, type Grip } from "./grips.ts";

/** Ends whatever grip a fighter is in, on both sides. */
export function setFree(play: Play, fighter: Fighter): void {
  const [holder, grip] = [play.find(fighter.system.heldBy), gripOn(play.book, fighter)];
  if (holder?.system.holding === fighter.id) holder.system.holding = "";
  if (grip) removeCondition(play, fighter, grip);
}

/** Frees and returns the holder's captive, whose condition may already have been removed by hand. */
export function letGo(play: Play, holder: Fighter): Fighter | undefined {
  const captive = play.find(holder.system.holding);
  holder.system.holding = "";
  if (captive?.system.heldBy === holder.id) setFree(play, captive);
  return captive;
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
  if (!holder.system.holding) throw new RuleError("Refusal.NotHolding", { who: who(holder) });
  const captive = letGo(play, holder);
  play.conclude("Outcome.LetsGo", { who: captive ? who(captive) : phrase("Outcome.Nobody") });
}

/** A hold is broken by strength, an entanglement by agility. The one who grips wins ties. */
export function escape(play: Play, command: Command): undefined {
  const fighter = play.fighter(command.actor);
  const grip = gripOn(play.book, fighter);
  if (!grip) throw new RuleError("Refusal.NotGripped", { who: who(fighter) });
  spendActions(play, fighter, 1);
  const holder = play.find(fighter.system.heldBy);
  const attribute = grip === "held" ? "ps" : "pp";
  const rollAttribute = (purpose: string, by: Fighter) =>
    play.check(purpose, by, [{ label: phrase(`Stat.${attribute}`), value: statOf(by, attribute) }]).total;
  const free =
    !holder || helplessCondition(play.book, holder) || rollAttribute("escape", fighter) > rollAttribute("grip", holder);
  if (free) setFree(play, fighter);
  play.conclude(free ? "Outcome.Escapes" : "Outcome.StillGripped");
}
