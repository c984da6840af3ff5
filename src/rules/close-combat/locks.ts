import type { DefenceRule } from "../attack/defence.ts";
import type { Landing } from "../attack/landing-context.ts";
import { hasTag } from "../attack/tags.ts";
import { addCondition, helplessCondition } from "../character/conditions.ts";
import { toggleOption } from "../engine/options.ts";
import type { Play } from "../engine/play.ts";
import type { RuleSet } from "../engine/rule-set.ts";
import { phrase, who } from "../message.ts";
import { hasCondition, isItem, itemById, type Fighter } from "../fighter.ts";
import type { Upkeep } from "../round/upkeep.ts";
import { parryOffer, isPlainStrike, runBlock, weaponsAgainst } from "./defences.ts";
import { gripOn } from "./grips.ts";
import { afterBreakOff, breakOrSeekLock, landForceLock, openForceLock } from "./lock-contest.ts";
import { endLapsedLock, endLock, hasLockLapsed, lockedWith } from "./lock-state.ts";
import { whyUnusable } from "./wielding.ts";

export const locks = toggleOption({ id: "locks", group: "closeCombat" });

const MOST_MELEES = 3;

function canLock({ blow, attacker }: Landing): boolean {
  return attacker !== undefined && blow.mode === "strike" && !hasCondition(attacker, "locked");
}

const blockAndLock: DefenceRule = {
  id: "lock",
  offers(landing, defender) {
    if (!isPlainStrike(landing) || !canLock(landing)) return [];
    const { options } = landing.play.book;
    return weaponsAgainst(landing, defender).map((weapon) => ({
      ...parryOffer("lock", defender, weapon, options),
      worth: 0,
      minor: weapon.system.kind !== "held",
    }));
  },
  run: runBlock,
};

/** Starts a lock that either side asked for, if the block worked and both weapons survived it. */
function beginLock(landing: Landing): void {
  const { play, blow, attacker, target, defence, defendedBy } = landing;
  const declared = defence?.rule === "lock" || (defence?.rule === "block" && hasTag(blow, "seeksLock"));
  if (!declared || defendedBy === undefined || !attacker || !target || !canLock(landing)) return;
  const sides = [
    { fighter: attacker, partner: target, weapon: itemById(attacker, blow.item) },
    { fighter: target, partner: attacker, weapon: itemById(target, defence.item) },
  ];
  if (!sides.every(({ weapon }) => isItem(weapon, "weapon") && !whyUnusable(weapon))) return;
  for (const { fighter, partner, weapon } of sides) {
    addCondition(play, fighter, "locked");
    fighter.system.lock = { with: partner.id, item: weapon?.id ?? "", melees: 0, tried: false };
  }
  play.conclude("Outcome.Locked");
}

function advanceLock({ play, fighter }: Upkeep): void {
  if (endLapsedLock(play, fighter)) return play.say("Line.LockLapses", { who: who(fighter) });
  if (!lockedWith(fighter)) return;
  Object.assign(fighter.system.lock, { melees: fighter.system.lock.melees + 1, tried: false });
  if (fighter.melee && fighter.system.lock.melees <= MOST_MELEES) return;
  endLock(play, fighter);
  play.say("Line.LockLapses", { who: who(fighter) });
}

/** A third party can end a lock by felling, gripping or disarming either side. */
function endIfBroken(play: Play, fighter: Fighter | undefined): void {
  if (!fighter || !lockedWith(fighter)) return;
  const weapon = itemById(fighter, fighter.system.lock.item);
  const armed = isItem(weapon, "weapon") && !whyUnusable(weapon);
  const felled = helplessCondition(play.book, fighter) ?? gripOn(play.book, fighter) ?? hasCondition(fighter, "prone");
  if (felled || !armed) endLock(play, fighter);
}

export const lockRules: RuleSet = {
  id: "locks",
  when: locks.of,
  options: [locks],
  conditions: [
    {
      id: "locked",
      icon: "crossed-swords",
      detail: (fighter) =>
        lockedWith(fighter) ? phrase("Line.LockedWith", { who: who({ id: fighter.system.lock.with }) }) : undefined,
      hasLapsed: hasLockLapsed,
      onEnd: ({ system }) => void (system.lock = { with: "", item: "", melees: 0, tried: false }),
    },
  ],
  defences: [blockAndLock],
  attack: [{ id: "breakOff", stage: "aim", run: breakOrSeekLock }],
  landing: [
    { id: "beginLock", stage: "effects", always: true, run: beginLock },
    { id: "afterBreakOff", stage: "effects", always: true, run: afterBreakOff },
    { id: "partedLock", stage: "effects", run: ({ play, target }) => endIfBroken(play, target) },
  ],
  damage: [{ id: "felledInLock", stage: "effects", run: ({ play, victim }) => endIfBroken(play, victim) }],
  upkeep: [{ id: "locks", stage: "timers", run: advanceLock }],
  commands: [
    {
      id: "pressLock",
      icon: "fa-solid fa-down-left-and-up-right-to-center",
      quick: true,
      offered: (fighter, item) => !item && lockedWith(fighter) !== undefined,
      open: openForceLock,
      land: landForceLock,
    },
  ],
};
