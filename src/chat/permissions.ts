import type { Exchange, Part } from "../data/exchange.ts";
import { controls } from "../documents/world.ts";
import { applyMode, playersCorrect } from "../platform/settings.ts";

type User = User.Implementation;

// Cards use these checks to decide which buttons to draw. The referee repeats them, and its result is what counts.

export function mayAnswer(user: User, { question }: Part): boolean {
  return question !== undefined && controls(user, question.by);
}

/** Where the GM confirms damage, only the GM applies it. */
export function mayApply(user: User, { target, stage }: Part): boolean {
  return user.isGM || (applyMode() !== "confirmed" && controls(user, target) && (stage !== "undone" || mayAmend(user)));
}

export function mayAmend(user: User): boolean {
  return user.isGM || playersCorrect();
}

/** A player may undo a part that changed only their own actors, since they could edit those by hand anyway. */
export function mayUndo(user: User, { command }: Exchange, { target, receipt }: Part): boolean {
  return (
    mayAmend(user) && controls(user, target || command.actor) && receipt.every(({ actor }) => controls(user, actor))
  );
}

export function mayUndoAll(user: User, exchange: Exchange): boolean {
  return exchange.parts.every((part) => mayUndo(user, exchange, part));
}

export function isCorrectable({ stage, report }: Part): boolean {
  return (stage === "applied" || stage === "ready") && report.harmful && !report.uncorrectable;
}

export function mayCorrect(user: User, exchange: Exchange, part: Part): boolean {
  return part.target !== "" && mayApply(user, part) && mayUndo(user, exchange, part);
}

/** A strike with no target can be given one by its attacker, or by a player who names their own actor. */
export function mayExtend(user: User, { command }: Exchange, target: string): boolean {
  return controls(user, command.actor) || controls(user, target);
}
