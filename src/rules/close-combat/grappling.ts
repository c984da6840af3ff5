import type { Attack } from "../attack/attack-context.ts";
import { rollDefence } from "../attack/defence.ts";
import { stop } from "../attack/landing.ts";
import type { Landing } from "../attack/landing-context.ts";
import { hasTag } from "../attack/tags.ts";
import { helplessCondition, removeCondition, sprawl, REELING } from "../character/conditions.ts";
import { isAloft } from "../character/flight.ts";
import type { Derivation } from "../engine/derive.ts";
import type { RuleSet } from "../engine/rule-set.ts";
import { phrase, who } from "../message.ts";
import { hasCondition, type Fighter } from "../fighter.ts";
import { isMachine, operatorOf } from "../machines/crew.ts";
import { rollPilotingIfTripped } from "../machines/piloting.ts";
import { knockDown } from "../protection/knockdown.ts";
import { parryWeaponsOf, parryTerms } from "./defences.ts";
import { backflip, disengage, backflipCommand } from "./flips.ts";
import { gripOn, refuseIfGripped } from "./grips.ts";
import { endLapsedHold, escape, hasGripLapsed, isGripping, letGo, letGoToAttack, release, seize } from "./holds.ts";
import { specialMoves } from "./manoeuvres.ts";
import { isGrapple, isPureGrapple, whyTooBig } from "./weight.ts";
import { drop, inHand, isNatural } from "./wielding.ts";
import { facing } from "../attack/situational.ts";

/** A held or entangled fighter cannot attack. Closing with a target who has disengaged costs one more action. */
function checkGripAndDistance(attack: Attack): void {
  const { play, attacker, blow } = attack;
  refuseIfGripped(play, attacker);
  letGoToAttack(play, attacker, attack.aims);
  if (attacker.derived.operator) letGoToAttack(play, operatorOf(play, attacker), attack.aims);
  removeCondition(play, attacker, "disengaged");
  if (hasTag(blow, "drop")) sprawl(play, attacker);
  if (blow.ranged) return;
  const disengaged = attack.aims
    .flatMap(({ id }) => play.find(id) ?? [])
    .filter((each) => hasCondition(each, "disengaged"));
  if (!disengaged.length) return;
  attack.actions += 1;
  play.say("Line.ClosesIn");
  for (const target of disengaged) removeCondition(play, target, "disengaged");
}

/** The dialog refuses such a move, but a card can be given another target afterwards. */
function stopIfTooBig(landing: Landing): void {
  const { blow, attacker, target } = landing;
  if (target && isPureGrapple(blow.mode, blow.dice, blow.tags) && whyTooBig(attacker, target))
    stop(landing, phrase("Outcome.TooHeavy"));
}

function resistOpposedMove(landing: Landing): void {
  const { play, blow, target } = landing;
  if (!target || !hasTag(blow, "opposed") || hasTag(blow, "noDefence")) return;
  if (helplessCondition(play.book, target) || hasCondition(target, "held")) return;
  const terms = parryTerms(facing(play, target, blow), parryWeaponsOf(target)[0], play.book.options);
  if (rollDefence(landing, target, "resist", terms)) stop(landing, phrase("Outcome.Resisted"));
}

/** With several things in the target's hands, the attacker picks. */
function disarm({ play, attacker }: Landing, target: Fighter): void {
  const held = inHand(target).filter((item) => !isNatural(item));
  const [first] = held;
  if (!first) return play.conclude("Outcome.NothingToDrop");
  const choices = held.map(({ id, name }) => ({ id, label: name }));
  const question = {
    purpose: "disarm",
    prompt: phrase("Prompt.Disarm", { who: who(target) }),
    choices,
    fallback: first.id,
  };
  const asks = attacker && held.length > 1 && !attacker.system.autoDefend;
  const picked = asks ? play.choose({ ...question, by: attacker.id }) : first.id;
  drop(play, target, held.find(({ id }) => id === picked) ?? first);
}

function applyMoveEffects(landing: Landing): void {
  const { play, blow, attacker, target } = landing;
  if (!target || hasCondition(target, "dead")) return;
  if (hasTag(blow, "disarm")) disarm(landing, target);
  if (!isGrapple(blow.tags)) return;
  if (whyTooBig(attacker, target)) return play.conclude("Outcome.TooHeavy");
  if (hasTag(blow, "trip")) {
    if (isMachine(target)) rollPilotingIfTripped(play, target);
    else if (blow.mode !== "bodyFlip" && isAloft(play.book, target)) play.conclude("Outcome.Aloft");
    else knockDown(play, target);
  }
  if (hasTag(blow, "hold")) seize(play, attacker, target, "held");
  if (hasTag(blow, "entangle")) seize(play, attacker, target, "entangled");
}

function noteCaptive({ book, world, fighter }: Derivation): void {
  const { holding } = fighter.system;
  if (holding) fighter.derived.hasCaptive = isGripping(book, fighter, world.actor(holding));
}

const GRIP = {
  family: "grip",
  detail: ({ system }: Fighter) =>
    system.heldBy ? phrase("Line.HeldBy", { who: who({ id: system.heldBy }) }) : undefined,
  hasLapsed: hasGripLapsed,
  onEnd: ({ system }: Fighter) => void (system.heldBy = ""),
};

export const grapplingRules: RuleSet = {
  id: "grappling",
  when: specialMoves.of,
  traits: [
    { id: "backflipDefence", group: "moves" },
    { id: "backflipEscape", group: "moves" },
  ],
  conditions: [
    { id: "held", icon: "grab", ...GRIP },
    { id: "entangled", icon: "lasso", ...GRIP },
    { id: "disengaged", icon: "acrobatic", brief: true },
  ],
  derive: [{ id: "lf-captive", stage: "conditions", run: noteCaptive }],
  upkeep: [{ id: "lf-holds", stage: "timers", run: ({ play, fighter }) => endLapsedHold(play, fighter) }],
  defences: [backflip],
  attack: [{ id: "reach", stage: "aim", run: checkGripAndDistance }],
  landing: [
    { id: "lf-tooHeavy", stage: "hit", run: stopIfTooBig },
    { id: "opposedMove", stage: "defence", run: resistOpposedMove },
    { id: "moveEffects", stage: "effects", run: applyMoveEffects },
    {
      id: "cartwheel",
      stage: "effects",
      always: true,
      run({ play, blow, attacker }) {
        if (attacker && hasTag(blow, "disengage") && !helplessCondition(play.book, attacker)) disengage(play, attacker);
      },
    },
  ],
  damage: [
    {
      id: "felledHolder",
      stage: "effects",
      run({ play, victim }) {
        if (helplessCondition(play.book, victim) || hasCondition(victim, REELING)) letGo(play, victim);
      },
    },
  ],
  commands: [
    {
      id: "letGo",
      icon: "fa-solid fa-hands",
      quick: true,
      offered: (fighter, item) => !item && fighter.derived.hasCaptive === true,
      open: release,
    },
    {
      id: "escape",
      icon: "fa-solid fa-link-slash",
      quick: true,
      offered: (fighter, item, book) => !item && gripOn(book, fighter) !== undefined,
      open: escape,
    },
    backflipCommand,
  ],
};
