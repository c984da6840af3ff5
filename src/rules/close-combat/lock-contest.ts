import type { Attack } from "../attack/attack-context.ts";
import { blankStrike, type Strike } from "../attack/strike.ts";
import { landStrike } from "../attack/landing.ts";
import type { Landing } from "../attack/landing-context.ts";
import { hasTag } from "../attack/tags.ts";
import type { Command, TargetedHit } from "../engine/command.ts";
import type { Play } from "../engine/play.ts";
import { RuleError } from "../errors.ts";
import { term, who } from "../message.ts";
import { isItem, itemById, statOf, type Fighter } from "../fighter.ts";
import { actionsLeft, loseActions } from "../round/actions.ts";
import { armStrike } from "./arming.ts";
import { endLock, isFreshLock, lockedWith } from "./lock-state.ts";

const BREAK_OFF_DODGE = -6;

interface ForceAttempt {
  by: string;
  weapon: string;
}

/** Each side has one try a melee, to force the lock or to break it off. */
export function spendLockTry(fighter: Fighter): void {
  if (isFreshLock(fighter)) throw new RuleError("Refusal.FreshLock");
  if (fighter.melee && fighter.system.lock.tried) throw new RuleError("Refusal.LockTried", { who: who(fighter) });
  fighter.system.lock.tried = true;
}

function strengthMargin(play: Play, purpose: string, fighter: Fighter): number {
  const [strength, roll] = [statOf(fighter, "ps"), play.die(purpose, fighter, 20)];
  play.say("Line.LockMargin", { who: who(fighter), strength, roll, margin: strength - roll });
  return strength - roll;
}

/** The loser of a lock loses an action next melee. In a duel this melee also ends; in a group the fight goes on. */
function applyLockOutcome(play: Play, winner: Fighter, loser: Fighter): void {
  const pass = winner.melee?.pass ?? 0;
  for (const fighter of [winner, loser]) {
    if (fighter.melee?.duel) loseActions(fighter, actionsLeft(fighter));
    else if (fighter.melee) fighter.melee.now.spent = Math.max(fighter.melee.now.spent, pass);
  }
  if (loser.melee) loser.melee.next.lost += 1;
  play.say("Line.LockLoser", { who: who(loser) });
}

export function openForceLock(play: Play, command: Command): TargetedHit<ForceAttempt>[] {
  const fighter = play.fighter(command.actor);
  const partner = lockedWith(fighter);
  if (!partner) throw new RuleError("Refusal.NotLocked", { who: who(fighter) });
  spendLockTry(fighter);
  return [{ target: partner, data: { by: fighter.id, weapon: fighter.system.lock.item } }];
}

export function landForceLock(play: Play, { target, data }: TargetedHit<ForceAttempt>): void {
  const [fighter, partner] = [play.fighter(data.by), play.fighter(target)];
  if (lockedWith(fighter) !== target) return play.conclude("Outcome.LockOver");
  const weapon = itemById(fighter, data.weapon);
  const margin = strengthMargin(play, "press", fighter);
  const forced = margin >= 0 && margin > strengthMargin(play, "resist", partner);
  if (!forced || !isItem(weapon, "weapon")) return play.conclude("Outcome.LockHolds");
  endLock(play, fighter);
  play.conclude("Outcome.LockForced");
  const blow: Strike = { ...blankStrike(fighter.id), target, mode: "press", tags: ["certain", "noDefence"] };
  armStrike(blow, fighter, weapon);
  landStrike(play, blow);
  applyLockOutcome(play, fighter, partner);
}

/** An attack made from a lock breaks the lock off. Outside a lock, an armed attacker may ask for one. */
export function breakOrSeekLock(attack: Attack): void {
  const { play, attacker, blow } = attack;
  const partner = play.find(lockedWith(attacker) ?? "");
  if (!lockedWith(attacker)) {
    const armed = blow.mode === "strike" && !attack.counter;
    if (armed && play.form.toggle("seekLock", false, { fold: "more" })) blow.tags.push("seeksLock");
    return;
  }
  spendLockTry(attacker);
  if (blow.item === attacker.system.lock.item) throw new RuleError("Refusal.WeaponLocked", { name: blow.name });
  if (partner) attack.aims = [attack.aims.find(({ id }) => id === partner.id) ?? { id: partner.id, feet: 0 }];
  blow.tags.push("noParry", "breaksLock");
  blow.dodgeTerms.push(term("Term.BreakingOff", BREAK_OFF_DODGE));
  endLock(play, attacker);
  play.conclude("Outcome.BreaksOff");
}

export function afterBreakOff({ play, blow, attacker, target, stopped }: Landing): void {
  if (hasTag(blow, "breaksLock") && !stopped && attacker && target) applyLockOutcome(play, attacker, target);
}
